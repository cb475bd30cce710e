import { about, type KindChecks, shape } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { claim, claimTemplate } from './claim.js';
import { configurations } from './configuration.js';
import { selectors } from './selectors.js';
import { slice } from './slice.js';

export const DEVICES_KINDS: KindChecks = {
  'resource.k8s.io/v1 DeviceClass': about(
    subjects.devices,
    shape({ spec: shape({ selectors, config: configurations }) }),
  ),
  'resource.k8s.io/v1 ResourceClaim': about(subjects.devices, claim),
  'resource.k8s.io/v1 ResourceClaimTemplate': about(subjects.devices, claimTemplate),
  'resource.k8s.io/v1 ResourceSlice': about(subjects.devices, slice),
};
