// What one pass over a CanaryWatch reads from the cluster: as it is now, and not as a watch has it.

import type { KubeObject } from '@keelguard/core/object/identity';
import { objectAt, stringAt } from '@keelguard/core/object/json';
import { annotationOn } from '@keelguard/core/object/metadata';
import type { Client } from '../client/client.js';
import { listObjects, namespaceOf } from '../client/objects.js';
import {
  type Candidate,
  type DeploymentRecord,
  deploymentRecord,
  isCurrentFor,
  isSameCandidate,
  readDeployment,
  replicaSetRecord,
} from './records.js';
import { statusOf, targetsOf } from './spec.js';
import { missingOptIn, type Restraint } from './updates.js';
import { REPLICA_SETS } from './workloads.js';

const REVISION = 'deployment.kubernetes.io/revision';

export interface Canary extends DeploymentRecord {
  object: KubeObject;
  /** As `kubectl rollout history` counts. Undefined until the cluster has given its template one. */
  revision: string | undefined;
}

export interface Scene {
  canary: Canary | undefined;
  stable: KubeObject | undefined;
  /** Why the controller may change neither of them. */
  missingOptIn: Restraint | undefined;
}

/** @throws ClusterError */
export async function readScene(client: Client, watch: KubeObject): Promise<Scene> {
  const [namespace, targets] = [namespaceOf(watch), targetsOf(watch)];
  const [canary, stable, missing] = await Promise.all([
    readCanary(client, watch),
    targets.stable ? readDeployment(client, namespace, targets.stable) : undefined,
    targets.noUpdate ? undefined : missingOptIn(client, namespace, targets),
  ]);
  return { canary, stable, missingOptIn: missing };
}

async function readCanary(client: Client, watch: KubeObject): Promise<Canary | undefined> {
  const object = await readDeployment(client, namespaceOf(watch), targetsOf(watch).canary);
  if (!object) return undefined;
  const record = deploymentRecord(object);
  const revision = annotationOn(object, REVISION);
  const isOnRecord =
    isSameCandidate(statusOf(watch).canary, record.candidate) && revision === stringAt(watch, 'status', 'revision');
  // A Deployment keeps the revision of its last template for a moment, or while it is paused. A ReplicaSet has only one template.
  const hasRevision = (replicaSet: KubeObject): boolean => annotationOn(replicaSet, REVISION) === revision;
  const isOfTemplate =
    revision && (isOnRecord || (await replicaSetsOf(client, object, record.candidate)).some(hasRevision));
  return { ...record, object, revision: isOfTemplate ? revision : undefined };
}

/** @throws ClusterError */
export async function replicaSetsOf(
  client: Client,
  deployment: KubeObject,
  candidate: Candidate,
): Promise<KubeObject[]> {
  const labels = Object.entries(objectAt(deployment, 'spec', 'selector', 'matchLabels'));
  const replicaSets = await listObjects(client, REPLICA_SETS, {
    namespace: namespaceOf(deployment),
    labelSelector: labels.map(([key, value]) => `${key}=${value}`).join(','),
  });
  return replicaSets.filter((replicaSet) => isCurrentFor(replicaSetRecord(replicaSet), candidate));
}
