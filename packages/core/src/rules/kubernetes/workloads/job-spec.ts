// What a Job and the template in a CronJob have in common.
import { dnsSubdomainProblem } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import type { batch } from '../../../release/types.js';
import {
  all,
  type Check,
  forbidden,
  maxLength,
  nonNegative,
  oneOf,
  required,
  type Site,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import { podTemplate } from '../pod/template.js';
import { failurePolicy, successPolicy } from './job-policies.js';
import { groupScheduling } from './job-scheduling.js';

const MAX_INDEXES = 100_000;
/** For parallelism and failures, where completions exceed MAX_INDEXES and each index is tracked. */
const MAX_TRACKED = 10_000;

const managedBy: Check<string> = all(
  syntax((text) => {
    const [, domain = ''] = /^([^/]+)\/[\w/.~%!$&'()*+,;=:-]+$/.exec(text) ?? [];
    return dnsSubdomainProblem(domain) && 'is not a domain with a path, such as "example.com/queue"';
  }),
  maxLength(63),
);

function limit(value: number | undefined, max: number, site: Site, circumstance: string): void {
  if (value !== undefined && value > max)
    site.invalid(`the value is ${value}, but must be ${max} or less ${circumstance}`);
}

const indexed: Check<batch.JobSpec> = shape(
  { completions: required(undefined, 'an Indexed Job needs to know its number of indexes') },
  ({ completions = MAX_INDEXES, parallelism, maxFailedIndexes, backoffLimitPerIndex }, site) => {
    const isHuge = completions > MAX_INDEXES;
    if (isHuge && backoffLimitPerIndex !== undefined) {
      const circumstance = `with backoffLimitPerIndex and over ${MAX_INDEXES} completions`;
      if (maxFailedIndexes === undefined)
        site.at('maxFailedIndexes').required(`"maxFailedIndexes" must be set ${circumstance}`);
      limit(parallelism, MAX_TRACKED, site.at('parallelism'), circumstance);
      limit(maxFailedIndexes, MAX_TRACKED, site.at('maxFailedIndexes'), circumstance);
      return;
    }
    limit(parallelism, MAX_INDEXES, site.at('parallelism'), 'in an Indexed Job');
    limit(maxFailedIndexes, Math.min(completions, MAX_INDEXES), site.at('maxFailedIndexes'), 'for these completions');
    if (isHuge && (parallelism ?? 0) > MAX_TRACKED)
      site.dubious(
        `with over ${MAX_INDEXES} completions and over ${MAX_TRACKED} at a time, the Job may lose track of its indexes`,
      );
  },
  successPolicy,
);

const indexedOnly = forbidden('unless completionMode is "Indexed"');

const restartPolicy: Check<batch.JobSpec> = ({ template, podFailurePolicy }, site) => {
  const policy = template.spec.restartPolicy;
  const there = site.at('template', 'spec', 'restartPolicy');
  if (policy === 'Always')
    there.required('the pods of a Job must have "Never" or "OnFailure", and the default is "Always"; set one');
  else if (policy === 'OnFailure' && podFailurePolicy)
    there.invalid(`the value is ${show(policy)}, but must be "Never" in a Job with a podFailurePolicy`);
};

export const jobSpec: Check<batch.JobSpec> = shape(
  {
    parallelism: nonNegative,
    completions: nonNegative,
    activeDeadlineSeconds: nonNegative,
    backoffLimit: nonNegative,
    ttlSecondsAfterFinished: nonNegative,
    backoffLimitPerIndex: nonNegative,
    maxFailedIndexes: nonNegative,
    managedBy,
    completionMode: oneOf('NonIndexed', 'Indexed'),
    template: podTemplate,
  },
  restartPolicy,
  groupScheduling,
  when(
    ({ completionMode }) => completionMode === 'Indexed',
    all(
      indexed,
      when(
        ({ maxFailedIndexes }) => maxFailedIndexes !== undefined,
        shape({ backoffLimitPerIndex: required(undefined, 'maxFailedIndexes depends on it') }),
      ),
    ),
    shape({ backoffLimitPerIndex: indexedOnly, maxFailedIndexes: indexedOnly, successPolicy: indexedOnly }),
  ),
  when(
    ({ podFailurePolicy }) => podFailurePolicy,
    shape({ podReplacementPolicy: oneOf('Failed') }, failurePolicy),
    shape({ podReplacementPolicy: oneOf('TerminatingOrFailed', 'Failed') }),
  ),
);
