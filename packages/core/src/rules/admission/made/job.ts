// CronJobs, and the Jobs that they make.
import type { FieldPath } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import { show } from '../../../object/show.js';
import type { batch, core } from '../../../release/types.js';
import { defaultJob } from '../../../schema/built-in/defaults/workloads.js';
import {
  annotation,
  GENERATE_NAME,
  IDENTITY_PLACES,
  label,
  type Made,
  type Maker,
  NAME,
  named,
  nameOf,
  OWNER_UID,
  ownedBy,
  UID,
} from './made.js';
import { setsJobIdentity } from './plain.js';
import { type Additions, POD_PLACES, POD_UNKNOWNS, podFrom, TEMPLATE, WHEN_RESUMED, whenScaled } from './pod.js';

const NAME_LABELS = ['job-name', 'batch.kubernetes.io/job-name'];
const UID_LABELS = ['controller-uid', 'batch.kubernetes.io/controller-uid'];
const INDEX = 'batch.kubernetes.io/job-completion-index';
const FAILURES = 'batch.kubernetes.io/job-index-failure-count';
const SCHEDULED = 'batch.kubernetes.io/cronjob-scheduled-timestamp';
const TRACKING = ['batch.kubernetes.io/job-tracking'];
const OWN_CONTROLLER = 'kubernetes.io/job-controller';
const HOST_NAME = ['spec', 'hostname'];
/** The minutes since 1970, which have eight digits until the year 2160. */
const MINUTE = '30000000';
/** Of the prefix of an Indexed Job's pods. */
const MAX_PREFIX = 58;

const INDEX_VARIABLE: core.EnvVar = {
  name: 'JOB_COMPLETION_INDEX',
  valueFrom: { fieldRef: { apiVersion: 'v1', fieldPath: `metadata.labels['${INDEX}']` } },
};

const PLACES = [...named(...NAME_LABELS.map(label)), ...POD_PLACES];
const INDEXED_PLACES = [...named(HOST_NAME), ...PLACES];
const UNKNOWNS = [...POD_UNKNOWNS, ...UID_LABELS.map(label)];
const BY_INDEX = [GENERATE_NAME, label(INDEX), annotation(INDEX), HOST_NAME];

export const fromJob: Maker<batch.Job> = (job, workshop) => {
  const { template, manualSelector, parallelism = 1, completions = parallelism, suspend, managedBy } = job.spec;
  if (hasEnded(job)) return [];
  const isIndexed = job.spec.completionMode === 'Indexed';
  const labels: Record<string, string> = {};
  if (!manualSelector) {
    for (const key of NAME_LABELS) labels[key] = nameOf(job);
    for (const key of UID_LABELS) labels[key] = job.metadata.uid ?? UID;
  }
  const added = isIndexed ? forFirstIndex(job, labels) : { labels: manualSelector ? undefined : labels };
  const { object, isCovered } = podFrom(job, template, { ...added, finalizers: TRACKING }, workshop);
  const wanted = Math.min(parallelism, completions);
  const unknowns = manualSelector ? POD_UNKNOWNS : UNKNOWNS;
  const isForeign = managedBy !== undefined && managedBy !== OWN_CONTROLLER;
  const made: Made = {
    object,
    places: isIndexed ? INDEXED_PLACES : manualSelector ? POD_PLACES : PLACES,
    count: suspend || isForeign ? 0 : wanted,
    unknownFields: isIndexed ? [...unknowns, ...BY_INDEX] : unknowns,
    isCovered,
    condition: suspend ? WHEN_RESUMED : whenScaled(wanted),
    doubt: isForeign ? `the Job is managed by ${show(managedBy)}, which may run it elsewhere` : undefined,
  };
  return [made];
};

export function hasEnded({ status }: batch.Job): boolean {
  return !!(status.completionTime || status.conditions?.some(isFailure));
}

const isFailure = ({ type, status }: batch.JobCondition): boolean => type === 'Failed' && status === 'True';

function forFirstIndex(job: batch.Job, labels: Record<string, string>): Additions {
  const { template, backoffLimitPerIndex } = job.spec;
  const { containers, initContainers } = template.spec;
  const withIndex = (container: core.Container): core.Container =>
    container.env?.some(({ name }) => name === INDEX_VARIABLE.name)
      ? container
      : { ...container, env: [...(container.env ?? []), INDEX_VARIABLE] };
  const suffix = '-0-';
  return {
    generateName: nameOf(job).slice(0, MAX_PREFIX - suffix.length) + suffix,
    labels: { ...labels, [INDEX]: '0' },
    annotations: { [INDEX]: '0', ...(backoffLimitPerIndex !== undefined && { [FAILURES]: '0' }) },
    spec: {
      hostname: `${nameOf(job)}-0`,
      containers: containers?.map(withIndex),
      initContainers: initContainers?.map(withIndex),
    },
  };
}

/** The server adds these to a Job's template, and selects its pods by one. */
const IDENTITY_LABELS = [...NAME_LABELS, ...UID_LABELS];
const JOB_PLACES: Made['places'] = [...IDENTITY_PLACES, [[], ['spec', 'jobTemplate']]];
const JOB_UNKNOWNS: readonly FieldPath[] = [
  NAME,
  OWNER_UID,
  annotation(SCHEDULED),
  ['spec', 'selector'],
  ...IDENTITY_LABELS.map((key) => [...TEMPLATE, ...label(key)]),
];

export const fromCronJob: Maker<batch.CronJob> = (cronJob) => {
  const { jobTemplate, suspend } = cronJob.spec;
  const { labels, annotations } = jobTemplate.metadata;
  const { template, completionMode } = jobTemplate.spec;
  const job: batch.Job = {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: {
      name: `${nameOf(cronJob)}-${MINUTE}`,
      namespace: cronJob.metadata.namespace,
      labels,
      annotations: Object.assign({}, annotations, { [SCHEDULED]: '2027-01-15T08:00:00Z' }),
      ownerReferences: ownedBy(cronJob),
    },
    spec: Object.assign({}, jobTemplate.spec, {
      template: { metadata: Object.assign({}, template.metadata), spec: template.spec },
    }),
    status: {},
  };
  defaultJob(job, {});
  const inherited = labels || !job.metadata.labels ? [] : IDENTITY_LABELS.map(label);
  const made: Made = {
    object: job as KubeObject,
    places: JOB_PLACES,
    count: suspend ? 0 : 1,
    unknownFields: [...JOB_UNKNOWNS, ...inherited],
    isCovered: completionMode !== 'Indexed' && !setsJobIdentity(template),
    condition: suspend ? WHEN_RESUMED : undefined,
  };
  return [made];
};
