// When a Job counts as failed, or as done.

import { listed, show } from '../../../object/show.js';
import type { batch } from '../../../release/types.js';
import {
  all,
  atLeastOneOf,
  type Check,
  distinct,
  each,
  exactlyOneOf,
  maxItems,
  maxLength,
  nonNegative,
  oneOf,
  qualifiedName,
  required,
  shape,
} from '../checks/index.js';

const MAX_RULES = 20;

const onExitCodes: Check<batch.PodFailurePolicyOnExitCodesRequirement> = shape(
  { operator: required(oneOf('In', 'NotIn')), values: required(all(maxItems(255), distinct)) },
  ({ operator, values = [] }, site) => {
    if (operator === 'In' && values.includes(0))
      site.at('values', values.indexOf(0)).invalid('the exit code 0 is no failure, so "In" cannot name it');
    if (values.some((code, index) => code < (values[index - 1] ?? code)))
      site.at('values').invalid('the exit codes must be in ascending order');
  },
);

const failureRule: Check<batch.PodFailurePolicyRule> = shape(
  {
    action: required(oneOf('FailJob', 'FailIndex', 'Ignore', 'Count')),
    onExitCodes,
    onPodConditions: all(
      maxItems(20),
      each(shape({ type: required(qualifiedName), status: oneOf('True', 'False', 'Unknown') })),
    ),
  },
  exactlyOneOf('onExitCodes', 'onPodConditions'),
);

export const failurePolicy: Check<batch.JobSpec> = shape(
  { podFailurePolicy: shape({ rules: all(maxItems(MAX_RULES), each(failureRule)) }) },
  ({ podFailurePolicy, backoffLimitPerIndex, template: { spec } }, site) => {
    const names = new Set([...(spec.containers ?? []), ...(spec.initContainers ?? [])].map(({ name }) => name ?? ''));
    for (const [index, { action, onExitCodes: codes }] of (podFailurePolicy?.rules ?? []).entries()) {
      const rule = site.at('podFailurePolicy', 'rules', index);
      if (action === 'FailIndex' && backoffLimitPerIndex === undefined)
        rule.at('action').invalid('"FailIndex" needs the Job to set backoffLimitPerIndex');
      if (codes?.containerName !== undefined && !names.has(codes.containerName)) {
        const message = `the pod has no container ${show(codes.containerName)}, only ${listed([...names].map(show))}`;
        rule.at('onExitCodes', 'containerName').invalid(message);
      }
    }
  },
);

const successRule: Check<batch.SuccessPolicyRule> = shape(
  { succeededIndexes: maxLength(64 * 1024), succeededCount: nonNegative },
  atLeastOneOf('succeededIndexes', 'succeededCount'),
);

export const successPolicy: Check<batch.JobSpec> = shape(
  { successPolicy: shape({ rules: required(all(maxItems(MAX_RULES), each(successRule))) }) },
  ({ successPolicy: policy, completions }, site) => {
    if (completions === undefined) return;
    for (const [index, { succeededIndexes, succeededCount = 0 }] of (policy?.rules ?? []).entries()) {
      const rule = site.at('successPolicy', 'rules', index);
      const available = succeededIndexes === undefined ? completions : countIndexes(succeededIndexes, completions);
      if (available === undefined) {
        const form = `ascending indexes and ranges from 0 to ${completions - 1}, as in "0,2-4"`;
        rule.at('succeededIndexes').invalid(`${show(succeededIndexes)} is not a list of ${form}`);
      } else if (succeededCount > available)
        rule.at('succeededCount').invalid(`the count is ${succeededCount}, but the rule has only ${available} indexes`);
    }
  },
);

/** Undefined if the text is malformed. */
function countIndexes(text: string, completions: number): number | undefined {
  let [count, previous] = [0, -1];
  for (const interval of text === '' ? [] : text.split(',')) {
    const [, from, to] = /^(\+?\d+)(?:-(\+?\d+))?$/.exec(interval) ?? [];
    const [first, last] = [Number(from), Number(to ?? from)];
    if (!(first > previous && last < completions && (to === undefined || first < last))) return undefined;
    count += last - first + 1;
    previous = last;
  }
  return count;
}
