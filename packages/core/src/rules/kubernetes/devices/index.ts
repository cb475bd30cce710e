import type { KindChecks } from '../checks/index.js';
import { claim, claimTemplate } from './claim.js';
import { deviceClass } from './device-class.js';
import { slice } from './slice.js';

export const DEVICES_KINDS: KindChecks = {
  'resource.k8s.io/v1 DeviceClass': deviceClass,
  'resource.k8s.io/v1 ResourceClaim': claim,
  'resource.k8s.io/v1 ResourceClaimTemplate': claimTemplate,
  'resource.k8s.io/v1 ResourceSlice': slice,
};
