import { jobOf, jobTemplateOf } from '../workloads.js';

const indexed = (spec) => ({ completionMode: 'Indexed', completions: 5, ...spec });
const failing = (rule, spec = {}) => ({ podFailurePolicy: { rules: [rule] }, ...spec });
const exiting = (onExitCodes) =>
  failing({ action: 'FailJob', onExitCodes: { operator: 'In', values: [1], ...onExitCodes } });
const labelled = (labels, spec = {}) => ({ template: jobTemplateOf({}, labels), ...spec });
const cronJob = (spec, name = 'nightly') => ({
  apiVersion: 'batch/v1',
  kind: 'CronJob',
  metadata: { name },
  spec: { schedule: '@daily', jobTemplate: { spec: jobOf().spec }, ...spec },
});
const RULE = 'job spec.podFailurePolicy.rules[0]';

export const rows = [
  {
    name: "a Job's counts",
    build: jobOf,
    accepts: [
      { completions: 0, parallelism: 0, activeDeadlineSeconds: 0 },
      { completionMode: 'Indexed' },
      indexed({ backoffLimitPerIndex: 1, maxFailedIndexes: 5 }),
    ],
    refuses: {
      'job spec.backoffLimit': [{ backoffLimit: -1 }],
      'job spec.ttlSecondsAfterFinished': [{ ttlSecondsAfterFinished: -1 }],
      'job spec.completionMode': [{ completionMode: '' }],
      'job spec.completions': [{ completionMode: 'Indexed', parallelism: 2 }],
      'job spec.parallelism': [indexed({ parallelism: 100_001 })],
      'job spec.backoffLimitPerIndex': [{ backoffLimitPerIndex: 1 }, indexed({ maxFailedIndexes: 1 })],
      'job spec.maxFailedIndexes': [
        indexed({ backoffLimitPerIndex: 1, maxFailedIndexes: 6 }),
        indexed({ backoffLimitPerIndex: 1, completions: 100_001 }),
        indexed({ backoffLimitPerIndex: 1, completions: 100_001, maxFailedIndexes: 10_001 }),
      ],
      'job spec.template.spec.restartPolicy': [
        { template: jobTemplateOf({ restartPolicy: undefined }) },
        { ...exiting({}), template: jobTemplateOf({ restartPolicy: 'OnFailure' }) },
      ],
    },
    warns: { 'dubious spec': [indexed({ completions: 100_001, parallelism: 10_001 })] },
  },
  {
    name: "a Job's defaults",
    build: jobOf,
    accepts: [{}],
    fills: {
      'spec.completions': 1,
      'spec.parallelism': 1,
      'spec.backoffLimit': 6,
      'spec.template.metadata.labels.job-name': 'work',
      'spec.podReplacementPolicy': 'TerminatingOrFailed',
    },
  },
  {
    name: "an Indexed Job's name",
    build: (name) => jobOf(indexed({ completions: 11 }), name),
    accepts: ['a'.repeat(60)],
    refuses: { 'job metadata.name': ['a'.repeat(61), 'a.b'] },
  },
  {
    name: 'a failure policy',
    build: jobOf,
    accepts: [
      exiting({ containerName: 'web', operator: 'NotIn', values: [0, 3] }),
      failing({ action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget' }] }),
      { podFailurePolicy: {} },
    ],
    refuses: {
      [RULE]: [failing({ action: 'Count' })],
      [`${RULE}.action`]: [failing({ action: 'FailIndex', onPodConditions: [{ type: 'A' }] })],
      [`${RULE}.onPodConditions[0].status`]: [
        failing({ action: 'Count', onPodConditions: [{ type: 'A', status: 'Yes' }] }),
      ],
      [`${RULE}.onExitCodes.containerName`]: [exiting({ containerName: 'db' })],
      [`${RULE}.onExitCodes.values`]: [exiting({ values: [] }), exiting({ values: [2, 1] })],
      [`${RULE}.onExitCodes.values[1]`]: [exiting({ values: [1, 1] }), exiting({ values: [-1, 0] })],
      'job spec.podReplacementPolicy': [{ ...exiting({}), podReplacementPolicy: 'TerminatingOrFailed' }],
    },
  },
  {
    name: 'a success policy',
    since: 31,
    build: (rule) => jobOf(indexed({ successPolicy: { rules: [rule] } })),
    accepts: [{ succeededCount: 5 }, { succeededIndexes: '0,2-4', succeededCount: 4 }, { succeededIndexes: '' }],
    refuses: {
      'job spec.successPolicy.rules[0]': [{}],
      'job spec.successPolicy.rules[0].succeededCount': [
        { succeededCount: 6 },
        { succeededIndexes: '1', succeededCount: 2 },
      ],
      'job spec.successPolicy.rules[0].succeededIndexes': ['5', '2,1', '1-1', '1,', '0-2,2'].map(
        (succeededIndexes) => ({ succeededIndexes }),
      ),
    },
  },
  {
    name: 'the manager of a Job',
    since: 32,
    build: (managedBy) => jobOf({ managedBy }),
    accepts: ['example.com/queue/a'],
    refuses: { 'job spec.managedBy': ['queue', '', 'A.com/b', `a.com/${'b'.repeat(60)}`] },
  },
  {
    name: 'a manager that is ignored',
    since: 30,
    until: 31,
    build: (managedBy) => jobOf({ managedBy }),
    drops: { 'spec.managedBy': ['queue'] },
  },
  {
    name: "a Job's selector",
    build: jobOf,
    accepts: [
      { selector: {} },
      labelled({ 'job-name': 'work' }, { selector: { matchLabels: { 'job-name': 'work' } } }),
      labelled({ app: 'a' }, { manualSelector: true, selector: { matchLabels: { app: 'a' } } }),
    ],
    refuses: {
      'selector spec.selector': [
        { manualSelector: true },
        labelled({ app: 'a' }, { selector: { matchLabels: { app: 'a' } } }),
      ],
      'selector spec.template.metadata.labels[job-name]': [labelled({ 'job-name': 'other' })],
      'selector spec.template.metadata.labels[controller-uid]': [labelled({ 'controller-uid': '1234' })],
      'selector spec.template.metadata.labels': [{ manualSelector: true, selector: { matchLabels: { app: 'a' } } }],
    },
  },
  {
    name: 'an update of a Job',
    old: jobOf({}, 'running'),
    build: (spec) => jobOf(spec, 'running'),
    accepts: [{ parallelism: 2 }, { suspend: true, backoffLimit: 1 }, { manualSelector: true }],
    refuses: {
      'immutable spec.completions': [{ completions: 2 }],
      'immutable spec.completionMode': [{ completionMode: 'Indexed' }],
      'immutable spec.template.spec.nodeSelector': [{ template: jobTemplateOf({ nodeSelector: { a: 'b' } }) }],
      'immutable spec.template.metadata.labels.app': [labelled({ app: 'a' })],
    },
  },
  {
    name: 'an update of a suspended, Indexed Job',
    old: jobOf(indexed({ suspend: true }), 'waiting'),
    build: (spec) => jobOf(indexed({ suspend: true, ...spec }), 'waiting'),
    accepts: [
      { completions: 3, parallelism: 3 },
      { template: jobTemplateOf({ nodeSelector: { a: 'b' } }, { app: 'a' }) },
    ],
    refuses: {
      'immutable spec.completions': [{ completions: 3 }],
      'immutable spec.template.spec.hostNetwork': [{ template: jobTemplateOf({ hostNetwork: true }) }],
    },
  },
  {
    name: 'a schedule',
    build: (schedule) => cronJob({ schedule }),
    accepts: ['*/5 0-23/2 1,15 JAN-dec sun', ' 0  0 ? * 6 ', '+1 1/5 , *-x *', '@every 1h30m', '@midnight'],
    refuses: {
      'job spec.schedule': [
        '',
        '* * * *',
        '0 * * * * *',
        '60 * * * *',
        '* * 0 * *',
        '* * * * 7',
        '5-1 * * * *',
        '*/0 * * * *',
        '* * L * *',
        '@reboot',
        '@every 1d',
        ' @daily',
        'TZ=UTC * * * * *',
      ],
    },
  },
  {
    name: 'a time zone',
    build: (timeZone) => cronJob({ timeZone }),
    accepts: [
      'UTC',
      'Etc/GMT+5',
      'America/Argentina/Buenos_Aires',
      'Asia/Kolkata',
      'Europe/Kyiv',
      'America/Port-au-Prince',
      'CET',
    ],
    refuses: {
      'job spec.timeZone': ['', 'Local', 'utc', 'europe/paris', 'Europe/PARIS', 'Mars/Base', 'PST', '+01:00', '../UTC'],
    },
  },
  {
    name: "a CronJob's other fields",
    build: cronJob,
    accepts: [{ jobTemplate: { spec: jobOf({ manualSelector: false }).spec } }],
    fills: {
      'spec.concurrencyPolicy': 'Allow',
      'spec.failedJobsHistoryLimit': 1,
      'spec.jobTemplate.spec.parallelism': undefined,
    },
    refuses: {
      'job spec.concurrencyPolicy': [{ concurrencyPolicy: 'Never' }],
      'job spec.startingDeadlineSeconds': [{ startingDeadlineSeconds: -1 }],
      'job spec.jobTemplate.spec.completions': [{ jobTemplate: { spec: jobOf({ completionMode: 'Indexed' }).spec } }],
      'selector spec.jobTemplate.spec.selector': [{ jobTemplate: { spec: jobOf({ selector: {} }).spec } }],
      'selector spec.jobTemplate.spec.manualSelector': [
        { jobTemplate: { spec: jobOf({ manualSelector: true }).spec } },
      ],
    },
  },
];
