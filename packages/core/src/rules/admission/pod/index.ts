import type { Rule } from '../../../object/rule.js';
import { WORKLOADS } from '../../references/kinds.js';

/** `engine/made.ts` reports under it what `findMadeFaults` finds. */
export const madePod: Rule = {
  id: 'admission/pod',
  severity: 'error',
  description:
    'A workload would be stored, but the API server would refuse its pods, or the Jobs, ReplicaSets or claims that they need. A template is held to fewer rules than a Pod.',
  remedy: 'Change the template, or shorten the name, as the message says.',
  checks: WORKLOADS,
};
