import type { policy } from '../../../release/types.js';
import { atMostOneOf, type Check, countOrShare, oneOf, ratchetedLabelSelector, shape } from '../checks/index.js';

const spec: Check<policy.PodDisruptionBudgetSpec> = shape(
  {
    minAvailable: countOrShare,
    maxUnavailable: countOrShare,
    selector: ratchetedLabelSelector,
    unhealthyPodEvictionPolicy: oneOf('IfHealthyBudget', 'AlwaysAllow'),
  },
  atMostOneOf('minAvailable', 'maxUnavailable'),
);

export const disruptionBudget: Check<policy.PodDisruptionBudget> = shape({ spec });
