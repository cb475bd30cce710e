// The little that is kept of a Deployment, a ReplicaSet and a Pod.
import { createHash } from 'node:crypto';
import { applyEdits } from '@keelguard/core/object/edit';
import type { KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson, type JsonObject, listAt, objectAt, stringAt, valueAt } from '@keelguard/core/object/json';
import { controllerOf, isTerminating } from '@keelguard/core/object/metadata';
import type { Client } from '../client/client.js';
import { getObject, nameOf, uidOf } from '../client/objects.js';
import { DEPLOYMENTS } from '../client/resource.js';
import { conditionOf } from '../reconcile/status.js';

/** A ReplicaSet adds the label, and only some versions of the server print the empty time. */
const NOT_OF_THE_TEMPLATE = [
  { path: ['metadata', 'labels', 'pod-template-hash'] },
  { path: ['metadata', 'creationTimestamp'] },
];

/** One pod template of one Deployment: what a verdict is about. */
export interface Candidate extends JsonObject {
  name: string;
  uid: string;
  templateHash: string;
}

interface Labelled {
  metadata: { name: string; labels: JsonObject };
}

export interface DeploymentRecord extends Labelled {
  candidate: Candidate;
  replicas: number;
  isPaused: boolean;
}

export interface ReplicaSetRecord {
  uid: string;
  owner: string;
  templateHash: string;
}

export interface PodRecord extends Labelled {
  uid: string;
  owner: string;
  isReady: boolean;
  /** By its node's clock, so it is only ever compared with itself. */
  readyTransition: string;
  /** Of all its containers, init containers and sidecars too. */
  restarts: number;
  /** It is being deleted or has ended, and so is no replica any more. */
  isLeaving: boolean;
  /** The cluster is ending it: a drain, a preemption, or a node that is short of something or gone. */
  isEvicted: boolean;
}

/** One that is being deleted counts as gone. */
export async function readDeployment(client: Client, namespace: string, name: string): Promise<KubeObject | undefined> {
  const deployment = await getObject(client, { resource: DEPLOYMENTS, namespace, name });
  return deployment && !isTerminating(deployment) ? deployment : undefined;
}

export function deploymentRecord(deployment: KubeObject): DeploymentRecord {
  return {
    metadata: metadataOf(deployment),
    candidate: { name: nameOf(deployment), uid: uidOf(deployment), templateHash: templateHashOf(deployment) },
    replicas: Number(valueAt(deployment, 'spec', 'replicas') ?? 1),
    isPaused: valueAt(deployment, 'spec', 'paused') === true,
  };
}

export function replicaSetRecord(replicaSet: KubeObject): ReplicaSetRecord {
  return { uid: uidOf(replicaSet), owner: ownerOf(replicaSet), templateHash: templateHashOf(replicaSet) };
}

export function podRecord(pod: KubeObject): PodRecord {
  const ready = conditionOf(pod, 'Ready');
  const containers = ['initContainerStatuses', 'containerStatuses'].flatMap((list) => listAt(pod, 'status', list));
  return {
    metadata: metadataOf(pod),
    uid: uidOf(pod),
    owner: ownerOf(pod),
    isReady: ready?.status === 'True',
    readyTransition: stringAt(ready, 'lastTransitionTime'),
    restarts: containers.reduce((sum: number, container) => sum + Number(valueAt(container, 'restartCount') ?? 0), 0),
    isLeaving: isTerminating(pod) || ['Failed', 'Succeeded'].includes(stringAt(pod, 'status', 'phase')),
    isEvicted:
      conditionOf(pod, 'DisruptionTarget')?.status === 'True' || stringAt(pod, 'status', 'reason') === 'Evicted',
  };
}

export function isSameCandidate(one: Candidate | undefined, other: Candidate): boolean {
  return one?.uid === other.uid && one.templateHash === other.templateHash;
}

export function isCurrentFor({ owner, templateHash }: ReplicaSetRecord, candidate: Candidate): boolean {
  return owner === candidate.uid && templateHash === candidate.templateHash;
}

function metadataOf(object: KubeObject): Labelled['metadata'] {
  return { name: nameOf(object), labels: objectAt(object, 'metadata', 'labels') };
}

export function templateHashOf(workload: KubeObject): string {
  const template = applyEdits(objectAt(workload, 'spec', 'template'), NOT_OF_THE_TEMPLATE);
  return createHash('sha256').update(canonicalJson(template)).digest('hex').slice(0, 32);
}

function ownerOf(object: KubeObject): string {
  return stringAt(controllerOf(object), 'uid');
}
