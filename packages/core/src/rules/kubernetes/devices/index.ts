import { about, type KindChecks } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { claim, claimTemplate } from './claim.js';
import { deviceClass } from './device-class.js';
import { slice } from './slice.js';
import { taintRule } from './taints.js';

export const DEVICES_KINDS: KindChecks = {
  'resource.k8s.io/v1 DeviceClass': about(subjects.devices, deviceClass),
  'resource.k8s.io/v1 DeviceTaintRule': about(subjects.devices, taintRule),
  'resource.k8s.io/v1 ResourceClaim': about(subjects.devices, claim),
  'resource.k8s.io/v1 ResourceClaimTemplate': about(subjects.devices, claimTemplate),
  'resource.k8s.io/v1 ResourceSlice': about(subjects.devices, slice),
};
