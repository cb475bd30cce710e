// The little that is kept of a Deployment, a ReplicaSet and a Pod.
import { createHash } from 'node:crypto';
import { applyEdits } from '@keelguard/core/object/edit';
import { canonicalJson, type JsonObject } from '@keelguard/core/object/json';
import { isTerminating } from '@keelguard/core/object/metadata';
import type { core } from '@keelguard/core/release/types';
import type { Client } from '../client/client.js';
import { controllerOf, getObject, isLeaving, nameOf, uidOf } from '../client/objects.js';
import { DEPLOYMENTS, type Deployment, type LiveObject, type Pod, type ReplicaSet } from '../client/resource.js';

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
  /** When its Ready condition last changed. That is by its node's clock, so it is only ever compared with itself. */
  readyTransition: string;
  /** The sum over all its containers, init containers and sidecars too. */
  restarts: number;
  /** It is being deleted or has ended, and so is no replica any more. */
  isLeaving: boolean;
  /** The cluster is ending it: a drain, a preemption, or a node that is short of something or gone. */
  isEvicted: boolean;
}

/** A Deployment that is being deleted counts as gone. */
export async function readDeployment(client: Client, namespace: string, name: string): Promise<Deployment | undefined> {
  const deployment = await getObject(client, { resource: DEPLOYMENTS, namespace, name });
  return deployment && !isTerminating(deployment) ? deployment : undefined;
}

export function deploymentRecord(deployment: Deployment): DeploymentRecord {
  return {
    metadata: metadataOf(deployment),
    candidate: { name: nameOf(deployment), uid: uidOf(deployment), templateHash: templateHashOf(deployment) },
    replicas: deployment.spec.replicas ?? 1,
    isPaused: deployment.spec.paused === true,
  };
}

export function replicaSetRecord(replicaSet: ReplicaSet): ReplicaSetRecord {
  return {
    uid: uidOf(replicaSet),
    owner: controllerOf(replicaSet)?.uid ?? '',
    templateHash: templateHashOf(replicaSet),
  };
}

export function podRecord(pod: Pod): PodRecord {
  const { status } = pod;
  const condition = (wanted: string): core.PodCondition | undefined =>
    status.conditions?.find(({ type }) => type === wanted);
  const ready = condition('Ready');
  const containers = [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
  return {
    metadata: metadataOf(pod),
    uid: uidOf(pod),
    owner: controllerOf(pod)?.uid ?? '',
    isReady: ready?.status === 'True',
    readyTransition: ready?.lastTransitionTime ?? '',
    restarts: containers.reduce((sum, { restartCount = 0 }) => sum + restartCount, 0),
    isLeaving: isLeaving(pod),
    isEvicted: condition('DisruptionTarget')?.status === 'True' || status.reason === 'Evicted',
  };
}

export function isSameCandidate(one: Candidate | undefined, other: Candidate): boolean {
  return one?.uid === other.uid && one.templateHash === other.templateHash;
}

export function isCurrentFor({ owner, templateHash }: ReplicaSetRecord, candidate: Candidate): boolean {
  return owner === candidate.uid && templateHash === candidate.templateHash;
}

function metadataOf(object: LiveObject): Labelled['metadata'] {
  return { name: nameOf(object), labels: object.metadata.labels ?? {} };
}

export function templateHashOf(workload: Deployment | ReplicaSet): string {
  const template = applyEdits(workload.spec.template ?? {}, NOT_OF_THE_TEMPLATE);
  return createHash('sha256').update(canonicalJson(template)).digest('hex').slice(0, 32);
}
