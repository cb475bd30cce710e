import type { KindChecks } from '../checks/index.js';
import { disruptionBudget } from './disruption-budget.js';

export const WORKLOADS_KINDS: KindChecks = {
  'policy/v1 PodDisruptionBudget': disruptionBudget,
};
