import type { resource } from '../../../release/types.js';
import { type Defaulter, type Defaults, dropBefore, fill, inTurn } from './defaulter.js';

const allocation: Defaulter<resource.ExactDeviceRequest> = (request) => {
  request.allocationMode ??= 'ExactCount';
  if (request.allocationMode === 'ExactCount') request.count ??= 1;
};

// A request's tolerations and a constraint's distinctAttribute are alpha too, but the server keeps and checks them.
const request: Defaulter<resource.ExactDeviceRequest> = inTurn(allocation, dropBefore(Infinity, 'capacity'));

export const DEVICES_DEFAULTS: Defaults = {
  'resource.v1.Device': dropBefore(
    Infinity,
    'allNodes',
    'allowMultipleAllocations',
    'bindingConditions',
    'bindingFailureConditions',
    'bindsToNode',
    'consumesCounters',
    'nodeName',
    'nodeSelector',
    'taints',
  ),
  'resource.v1.DeviceCapacity': inTurn(fill({ value: '0' }), dropBefore(Infinity, 'requestPolicy')),
  'resource.v1.DeviceClassSpec': dropBefore(Infinity, 'extendedResourceName'),
  'resource.v1.DeviceSubRequest': request,
  'resource.v1.DeviceToleration': fill({ operator: 'Equal' }),
  'resource.v1.ExactDeviceRequest': request,
  'resource.v1.ResourceSliceSpec': dropBefore(Infinity, 'perDeviceNodeSelection', 'sharedCounters'),
};
