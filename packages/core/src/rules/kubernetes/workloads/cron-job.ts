import type { batch } from '../../../release/types.js';
import {
  about,
  type Check,
  forbidden,
  ifChanged,
  nonNegative,
  oneOf,
  required,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import { subjects } from '../subjects.js';
import { jobSpec } from './job-spec.js';
import { scheduleProblem } from './schedule.js';
import { namesPods } from './template.js';
import { timeZoneProblem } from './time-zone.js';

const wellFormed = syntax(scheduleProblem);
const generated = forbidden('in a CronJob, since each of its Jobs gets a selector of its own');

const schedule: Check<batch.CronJobSpec> = ({ schedule: text = '', timeZone }, spec, old) => {
  const site = spec.at('schedule');
  if (!text.includes('TZ')) return text === '' ? undefined : wellFormed(text, site);
  if (!old?.schedule?.includes('TZ') || timeZone !== undefined)
    return site.invalid('the schedule cannot name a time zone with TZ or CRON_TZ; set "timeZone" instead');
  site.deprecated('TZ and CRON_TZ in a schedule are only kept for existing objects; set "timeZone" instead');
  wellFormed(text.replace(/^(?:CRON_)?TZ=\S* /, '').trim(), site);
};

const spec: Check<batch.CronJobSpec> = shape(
  {
    schedule: required(),
    timeZone: ifChanged(syntax(timeZoneProblem)),
    startingDeadlineSeconds: nonNegative,
    concurrencyPolicy: oneOf('Allow', 'Forbid', 'Replace'),
    successfulJobsHistoryLimit: nonNegative,
    failedJobsHistoryLimit: nonNegative,
    jobTemplate: shape({
      spec: shape(
        {
          selector: about(subjects.selector, generated),
          manualSelector: about(
            subjects.selector,
            when((manual) => manual, generated),
          ),
        },
        jobSpec,
      ),
    }),
  },
  schedule,
);

export const cronJob: Check<batch.CronJob> = shape({ metadata: namesPods, spec });
