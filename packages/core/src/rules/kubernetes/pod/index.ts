import { type KindChecks, shape } from '../checks/index.js';
import { claim } from '../storage/claim.js';
import { pod } from './pod.js';
import { podTemplate } from './template.js';

/** Pods, and the claims that they mount. */
export const POD_KINDS: KindChecks = {
  'v1 PersistentVolumeClaim': claim,
  'v1 Pod': pod,
  'v1 PodTemplate': shape({ template: podTemplate }),
};
