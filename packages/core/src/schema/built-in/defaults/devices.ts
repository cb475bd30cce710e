import type { resource } from '../../../release/types.js';
import { type Defaulter, type Defaults, fill } from './defaulter.js';
import { gatedClaimFields, gatedClassFields, gatedSliceFields } from './device-gates.js';

const allocation: Defaulter<resource.ExactDeviceRequest> = (request) => {
  request.allocationMode ??= 'ExactCount';
  if (request.allocationMode === 'ExactCount') request.count ??= 1;
};

export const DEVICES_DEFAULTS: Defaults = {
  'resource.v1.Counter': fill({ value: '0' }),
  'resource.v1.DeviceCapacity': fill({ value: '0' }),
  'resource.v1.DeviceClass': gatedClassFields,
  'resource.v1.DeviceSubRequest': allocation,
  'resource.v1.DeviceToleration': fill({ operator: 'Equal' }),
  'resource.v1.ExactDeviceRequest': allocation,
  'resource.v1.NodeAllocatableResourceMapping': fill({ allocationMultiplier: '1' }),
  'resource.v1.ResourceClaim': gatedClaimFields('spec'),
  'resource.v1.ResourceClaimTemplate': gatedClaimFields('spec.spec'),
  'resource.v1.ResourceSlice': gatedSliceFields,
};
