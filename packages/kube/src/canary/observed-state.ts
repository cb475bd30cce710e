// What one reconciliation of a CanaryWatch reads from the cluster: as it is now, and not as a watch has it.

import { annotationOn } from '@keelguard/core/object/metadata';
import type { Client } from '../client/client.js';
import { listObjects, namespaceOf } from '../client/objects.js';
import { type Deployment, REPLICA_SETS, type ReplicaSet } from '../client/resource.js';
import { type CanaryWatch, type DeploymentRefs, refsOf, statusOf } from './canary-watch.js';
import {
  type Candidate,
  type DeploymentRecord,
  deploymentRecord,
  isCurrentFor,
  isSameCandidate,
  readDeployment,
  replicaSetRecord,
} from './records.js';
import { missingOptIn, type SkipReason } from './updates.js';

const REVISION = 'deployment.kubernetes.io/revision';

export interface Canary extends DeploymentRecord {
  object: Deployment;
  /** As `kubectl rollout history` counts. Undefined until the cluster has given its template one. */
  revision: string | undefined;
}

export interface ObservedState {
  refs: DeploymentRefs;
  canary: Canary | undefined;
  stable: Deployment | undefined;
  /** Why the controller may change neither Deployment. */
  missingOptIn: SkipReason | undefined;
}

/** @throws ClusterError */
export async function readObservedState(client: Client, watch: CanaryWatch): Promise<ObservedState> {
  const [namespace, refs] = [namespaceOf(watch), refsOf(watch)];
  const [canary, stable, missing] = await Promise.all([
    readCanary(client, watch),
    refs.stable ? readDeployment(client, namespace, refs.stable) : undefined,
    refs.noUpdate ? undefined : missingOptIn(client, namespace, refs),
  ]);
  return { refs, canary, stable, missingOptIn: missing };
}

async function readCanary(client: Client, watch: CanaryWatch): Promise<Canary | undefined> {
  const object = await readDeployment(client, namespaceOf(watch), refsOf(watch).canary);
  if (!object) return undefined;
  const record = deploymentRecord(object);
  const revision = annotationOn(object, REVISION);
  const isOnRecord = isSameCandidate(statusOf(watch).canary, record.candidate) && revision === watch.status?.revision;
  // A Deployment keeps the revision of its last template for a moment, or while it is paused. A ReplicaSet has only one template.
  const hasRevision = (replicaSet: ReplicaSet): boolean => annotationOn(replicaSet, REVISION) === revision;
  const isOfTemplate =
    revision && (isOnRecord || (await replicaSetsOf(client, object, record.candidate)).some(hasRevision));
  return { ...record, object, revision: isOfTemplate ? revision : undefined };
}

/** @throws ClusterError */
export async function replicaSetsOf(
  client: Client,
  deployment: Deployment,
  candidate: Candidate,
): Promise<ReplicaSet[]> {
  const labels = Object.entries(deployment.spec.selector?.matchLabels ?? {});
  const replicaSets = await listObjects(client, REPLICA_SETS, {
    namespace: namespaceOf(deployment),
    labelSelector: labels.map(([key, value]) => `${key}=${value}`).join(','),
  });
  return replicaSets.filter((replicaSet) => isCurrentFor(replicaSetRecord(replicaSet), candidate));
}
