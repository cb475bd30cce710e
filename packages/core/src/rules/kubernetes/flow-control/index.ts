import { about, type KindChecks } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { flowSchema } from './flow-schema.js';
import { betaPriorityLevel, priorityLevel } from './priority-level.js';

export const FLOW_CONTROL_KINDS: KindChecks = {
  'flowcontrol.apiserver.k8s.io/v1 FlowSchema': about(subjects.flowControl, flowSchema),
  'flowcontrol.apiserver.k8s.io/v1 PriorityLevelConfiguration': about(subjects.flowControl, priorityLevel),
  'flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema': about(subjects.flowControl, flowSchema),
  'flowcontrol.apiserver.k8s.io/v1beta3 PriorityLevelConfiguration': about(subjects.flowControl, betaPriorityLevel),
};
