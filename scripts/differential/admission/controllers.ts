// Lets kube-controller-manager make the pods of a workload, and reads how far it got.
import type { KubeObject } from '../../../packages/core/src/object/identity.js';
import { type JsonObject, listAt, objectAt, stringAt, valueAt } from '../../../packages/core/src/object/json.js';
import { type Answer, collectionOf, PASSING, type Stage, until } from './stage.js';

/** No other, so that nothing taints the Node, and a namespace costs few writes. */
const CONTROLLERS = [
  'deployment',
  'replicaset',
  'replicationcontroller',
  'statefulset',
  'daemonset',
  'job',
  'cronjob',
  'resourcequota',
  'ephemeral-volume',
  'serviceaccount',
];

export const ADMISSION_PLANE = { controllers: CONTROLLERS, serviceAccounts: true };

const FAILURES = ['FailedCreate', 'ReplicaSetCreateError', 'FailedBinding'];
const OWNED: Record<string, KubeObject> = {
  Deployment: { apiVersion: 'apps/v1', kind: 'ReplicaSet' },
  CronJob: { apiVersion: 'batch/v1', kind: 'Job' },
};
const LAST_RUN_MS_AGO = 90_000;
/** A DaemonSet's controller stores a revision before any pod, and records no event if that is refused. */
const REVISION_LIMIT_MS = 10_000;

/** The workload must be the only one in its namespace. */
export async function runWorkload(stage: Stage, workload: KubeObject): Promise<Answer> {
  const stored = await stage.create(workload, { isDryRun: false });
  if (stored.outcome !== 'accepted') return stored;
  const { api } = stage;
  const [namespace = '', name] = ['namespace', 'name'].map((field) => stringAt(workload, 'metadata', field));
  const path = `${collectionOf(workload, namespace)}/${name}`;
  if (workload.kind === 'CronJob')
    await api.patch(`${path}/status`, { status: { lastScheduleTime: new Date(Date.now() - LAST_RUN_MS_AGO) } });

  const patientUntil = Date.now() + REVISION_LIMIT_MS;
  const answer = await until(`the pods of ${JSON.stringify(workload)}`, async () => {
    const progress = await progressOf(stage, workload, namespace);
    if (progress || workload.kind !== 'DaemonSet' || Date.now() < patientUntil) return progress;
    const revisions = await stage.list({ apiVersion: 'apps/v1', kind: 'ControllerRevision' }, namespace);
    return revisions.length > 0
      ? undefined
      : ({ outcome: 'refused', message: 'it got no ControllerRevision' } as const);
  });
  // A controller that was refused would go on trying.
  await api.request('DELETE', `${path}?propagationPolicy=Background`);
  const owned = OWNED[workload.kind];
  if (owned) await api.request('DELETE', `${collectionOf(owned, namespace)}?propagationPolicy=Background`);
  return { ...answer, warnings: stored.warnings, isByController: true };
}

async function progressOf(
  stage: Stage,
  workload: KubeObject,
  namespace: string,
): Promise<Omit<Answer, 'warnings'> | undefined> {
  const list = (kind: string): Promise<JsonObject[]> => stage.list({ apiVersion: 'v1', kind }, namespace);
  const isOwned = (object: JsonObject): boolean => listAt(object, 'metadata', 'ownerReferences').length > 0;
  // The events come first, so that every pod from before a failure is seen.
  const failure = (await list('Event')).find(
    (event) => FAILURES.includes(stringAt(event, 'reason')) && !PASSING.test(stringAt(event, 'message')),
  );
  const pods = (await list('Pod')).filter(isOwned);
  if (failure) return { outcome: pods.length > 0 ? 'partial' : 'refused', message: stringAt(failure, 'message') };
  if (pods.length < podsWantedBy(workload)) {
    if (workload.kind === 'StatefulSet') await Promise.all(pods.map((pod) => markReady(stage, pod, namespace)));
    return undefined;
  }
  const wantedClaims = pods.flatMap((pod) => listAt(pod, 'spec', 'volumes')).filter((one) => valueAt(one, 'ephemeral'));
  if (wantedClaims.length > 0 && (await list('PersistentVolumeClaim')).filter(isOwned).length < wantedClaims.length)
    return undefined;
  return { outcome: 'accepted', message: '' };
}

function podsWantedBy(workload: KubeObject): number {
  const spec =
    workload.kind === 'CronJob' ? objectAt(workload, 'spec', 'jobTemplate', 'spec') : objectAt(workload, 'spec');
  return Math.min(Number(spec.replicas ?? spec.parallelism ?? 1), Number(spec.completions ?? Infinity));
}

/** A StatefulSet makes the next pod once this one is ready, and there is no kubelet to say so. */
async function markReady({ api }: Stage, pod: JsonObject, namespace: string): Promise<void> {
  if (stringAt(pod, 'status', 'phase') === 'Running') return;
  const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };
  await api.request('PATCH', `/api/v1/namespaces/${namespace}/pods/${stringAt(pod, 'metadata', 'name')}/status`, {
    status,
  });
}
