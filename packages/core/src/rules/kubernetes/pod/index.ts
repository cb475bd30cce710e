import { type KindChecks, shape } from '../checks/index.js';
import { pod } from './pod.js';
import { podTemplate } from './template.js';

export const POD_KINDS: KindChecks = {
  'v1 Pod': pod,
  'v1 PodTemplate': shape({ template: podTemplate }),
};
