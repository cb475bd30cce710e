import type { KindChecks } from '../checks/index.js';
import { flowSchema } from './flow-schema.js';
import { betaPriorityLevel, priorityLevel } from './priority-level.js';

export const FLOW_CONTROL_KINDS: KindChecks = {
  'flowcontrol.apiserver.k8s.io/v1 FlowSchema': flowSchema,
  'flowcontrol.apiserver.k8s.io/v1 PriorityLevelConfiguration': priorityLevel,
  'flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema': flowSchema,
  'flowcontrol.apiserver.k8s.io/v1beta3 PriorityLevelConfiguration': betaPriorityLevel,
};
