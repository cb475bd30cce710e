import type { policy } from '../../../schema/built-in/types.js';
import {
  about,
  all,
  atMost100Percent,
  atMostOneOf,
  type Check,
  countOrPercent,
  oneOf,
  ratchetedLabelSelector,
  shape,
} from '../checks/index.js';
import * as subjects from '../subjects.js';

const bound: Check<number | string> = all(countOrPercent, atMost100Percent);

const spec: Check<policy.PodDisruptionBudgetSpec> = shape(
  {
    minAvailable: bound,
    maxUnavailable: bound,
    selector: ratchetedLabelSelector,
    unhealthyPodEvictionPolicy: oneOf('IfHealthyBudget', 'AlwaysAllow'),
  },
  atMostOneOf('minAvailable', 'maxUnavailable'),
);

export const disruptionBudget: Check<policy.PodDisruptionBudget> = about(subjects.disruptionBudget, shape({ spec }));
