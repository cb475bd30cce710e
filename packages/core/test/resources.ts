// Objects for the tests of LimitRanges and quotas, all in the namespace "shop".
import { toReport } from '../src/report/json.js';
import { checkFiles } from '../src/workflows/check/check-files.js';
import { toFiles, toInput } from '../src/workflows/library-input.js';

export const object = (apiVersion, kind, name, rest = {}, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop', ...metadata },
  ...rest,
});
export const withMetadata = (one, metadata) => ({ ...one, metadata: { ...one.metadata, ...metadata } });

export const limitRange = (limits, name = 'bounds') =>
  object('v1', 'LimitRange', name, { spec: { limits: [limits].flat().map((one) => ({ type: 'Container', ...one })) } });
export const quota = (hard, spec = {}, name = 'team') =>
  object('v1', 'ResourceQuota', name, { spec: { hard, ...spec } });

export const cpu = (request, limit) => ({ requests: request && { cpu: request }, limits: limit && { cpu: limit } });
export const container = (resources, name = 'app', rest = {}) => ({ name, image: 'app', resources, ...rest });
export const podSpec = (resources, rest = {}) => ({ containers: [container(resources)], ...rest });
export const pod = (name, resources, rest) => object('v1', 'Pod', name, { spec: podSpec(resources, rest) });

const workload = (kind) => (name, replicas, resources, spec, ofPod) =>
  object('apps/v1', kind, name, {
    spec: {
      replicas,
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name } }, spec: podSpec(resources, ofPod) },
      ...spec,
    },
  });
export const rolling = workload('Deployment');
export const deployment = (name, replicas, resources, ofPod) =>
  rolling(name, replicas, resources, { strategy: { type: 'Recreate' } }, ofPod);
export const statefulSet = workload('StatefulSet');
export const replicaSet = workload('ReplicaSet');
export const daemonSet = (name, resources, ofPod) => workload('DaemonSet')(name, undefined, resources, {}, ofPod);

const jobSpec = (resources, rest) => ({ template: { spec: podSpec(resources, { restartPolicy: 'Never' }) }, ...rest });
export const job = (name, resources, rest) => object('batch/v1', 'Job', name, { spec: jobSpec(resources, rest) });
export const cronJob = (name, resources) =>
  object('batch/v1', 'CronJob', name, { spec: { schedule: '0 0 1 1 *', jobTemplate: { spec: jobSpec(resources) } } });

export const claimSpec = (storage, rest) => ({
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage } },
  ...rest,
});
export const claim = (name, storage, rest) =>
  object('v1', 'PersistentVolumeClaim', name, { spec: claimSpec(storage, rest) });
export const service = (name, spec) => object('v1', 'Service', name, { spec: { ports: [{ port: 80 }], ...spec } });

/** As the cluster gives it. */
export const stored = (one, status) => ({ ...withMetadata(one, { uid: `uid-${one.metadata.name}` }), status });

const PLACEHOLDERS = { isPlaceholder: () => true };

/** The findings of the server's rules and of admission, with the name of each one's object. */
export function admissionFindings(
  objects,
  { existing, base, live, judgesUpdates, unreadKinds, hasPlaceholders, unknownsOf, ...options } = {},
) {
  const input = toInput([objects].flat(), options);
  const marked = (files) =>
    files.map((file) => ({ ...file, unknowns: hasPlaceholders ? PLACEHOLDERS : unknownsOf?.(file) }));
  const result = checkFiles({
    ...input,
    files: marked(input.files),
    base: base && marked(toFiles(base, 'input')),
    existing: existing && toFiles(existing, 'existing'),
    live: live && { objects: JSON.parse(JSON.stringify(live)), judgesUpdates, unreadKinds },
    kubernetesVersions: options.kubernetesVersion && [options.kubernetesVersion],
  });
  if (result.notices.some((notice) => notice.includes('admission/'))) throw new Error(result.notices.join('\n'));
  return toReport(result)
    .objects.flatMap(({ name, findings }) => findings.map((finding) => ({ name, ...finding })))
    .filter(({ rule }) => /^(admission|kubernetes)\//.test(rule) && rule !== 'kubernetes/unknown-kind');
}
