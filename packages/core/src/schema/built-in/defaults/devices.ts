import type { resource } from '../../../release/types.js';
import { type Defaulter, type Defaults, dropUnless, fill, inTurn } from './defaulter.js';

const allocation: Defaulter<resource.ExactDeviceRequest> = (request) => {
  request.allocationMode ??= 'ExactCount';
  if (request.allocationMode === 'ExactCount') request.count ??= 1;
};

// A request's tolerations and a constraint's distinctAttribute are alpha too, but the server keeps and checks them.
const request: Defaulter<resource.ExactDeviceRequest> = inTurn(
  allocation,
  dropUnless('DRAConsumableCapacity', 'capacity'),
);

export const DEVICES_DEFAULTS: Defaults = {
  'resource.v1.Device': inTurn(
    dropUnless('DRAPartitionableDevices', 'allNodes', 'consumesCounters', 'nodeName', 'nodeSelector'),
    dropUnless('DRAConsumableCapacity', 'allowMultipleAllocations'),
    dropUnless('DRADeviceBindingConditions', 'bindingConditions', 'bindingFailureConditions', 'bindsToNode'),
    dropUnless('DRADeviceTaints', 'taints'),
  ),
  'resource.v1.DeviceCapacity': inTurn(fill({ value: '0' }), dropUnless('DRAConsumableCapacity', 'requestPolicy')),
  'resource.v1.DeviceClassSpec': dropUnless('DRAExtendedResource', 'extendedResourceName'),
  'resource.v1.DeviceSubRequest': request,
  'resource.v1.DeviceToleration': fill({ operator: 'Equal' }),
  'resource.v1.ExactDeviceRequest': request,
  'resource.v1.ResourceSliceSpec': dropUnless('DRAPartitionableDevices', 'perDeviceNodeSelection', 'sharedCounters'),
};
