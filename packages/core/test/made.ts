// Builders for the tests of what controllers make.
import { boundPolicy } from '@keelguard/testkit';
import { findingsOf } from './support.js';

export const main = (fields = {}) => ({ name: 'main', image: 'app:1', ...fields });

const TYPES = {
  ReplicationController: 'v1',
  Job: 'batch/v1',
  CronJob: 'batch/v1',
  Rollout: 'argoproj.io/v1alpha1',
  DeploymentConfig: 'apps.openshift.io/v1',
  CloneSet: 'apps.kruise.io/v1alpha1',
};

/** `pod` adds to the template's spec, `metadata` to the template's metadata, and the rest to the workload's spec. */
export function workloadOf(kind, { name = 'web', apiVersion, pod = {}, metadata = {}, job = {}, ...spec } = {}) {
  const labels = { app: name.slice(0, 40).replace(/\W+$/, '') };
  const head = { apiVersion: apiVersion ?? TYPES[kind] ?? 'apps/v1', kind, metadata: { name, namespace: 'shop' } };
  const restartPolicy = kind.endsWith('Job') ? 'Never' : undefined;
  const template = {
    metadata: { ...metadata, labels: { ...labels, ...metadata.labels } },
    spec: { containers: [main()], restartPolicy, ...pod },
  };
  if (kind === 'Job') return { ...head, spec: { template, ...spec } };
  if (kind === 'CronJob')
    return {
      ...head,
      spec: { schedule: '0 0 * * *', jobTemplate: { ...job, spec: { template, ...job.spec } }, ...spec },
    };
  const selector = ['ReplicationController', 'DeploymentConfig'].includes(kind) ? labels : { matchLabels: labels };
  return { ...head, spec: { selector, template, ...spec } };
}

export const claimTemplate = (name, metadata = {}, spec = {}) => ({
  metadata: { name, ...metadata },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, ...spec },
});

export const ephemeralVolume = (name, metadata = {}) => ({
  name,
  ephemeral: { volumeClaimTemplate: { metadata, spec: claimTemplate(name).spec } },
});

export const policyOn = (resources, expression, parts = {}) =>
  boundPolicy('p', { expression, message: 'denied' }, { ...parts, on: { apiGroups: ['*'], resources } });

const isOfAdmission = ({ rule }) =>
  /^(?:admission|policy|kubernetes)\//.test(rule) && rule !== 'kubernetes/unknown-kind';

export const admissionFindingsOf = (objects, options) =>
  findingsOf(objects, options).filter((finding) => isOfAdmission(finding) && finding.rule !== 'kubernetes/dubious');

/** `SEVERITY RULE FIELD` of each. */
export const gradesOf = (objects, options) =>
  admissionFindingsOf(objects, options).map(({ severity, rule, field }) => `${severity} ${rule} ${field}`.trim());

export const messagesOf = (objects, options) => admissionFindingsOf(objects, options).map(({ message }) => message);
