import type { policy } from '../../../release/types.js';
import { about, atMostOneOf, type Check, countOrShare, oneOf, ratchetedLabelSelector, shape } from '../checks/index.js';
import { subjects } from '../subjects.js';

const spec: Check<policy.PodDisruptionBudgetSpec> = shape(
  {
    minAvailable: countOrShare,
    maxUnavailable: countOrShare,
    selector: ratchetedLabelSelector,
    unhealthyPodEvictionPolicy: oneOf('IfHealthyBudget', 'AlwaysAllow'),
  },
  atMostOneOf('minAvailable', 'maxUnavailable'),
);

export const disruptionBudget: Check<policy.PodDisruptionBudget> = about(subjects.disruptionBudget, shape({ spec }));
