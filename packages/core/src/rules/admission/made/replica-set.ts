// Deployments, the ReplicaSets that they make, and ReplicationControllers.
import type { FieldPath } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import { LAST_APPLIED } from '../../../object/live.js';
import type { Place } from '../../../object/relay.js';
import type { apps, core } from '../../../release/types.js';
import {
  annotation,
  findLongName,
  HASH,
  IDENTITY_PLACES,
  label,
  MAX_NAME,
  type Made,
  type Maker,
  NAME,
  nameOf,
  OWNER_UID,
  ownedBy,
} from './made.js';
import { POD_PLACES, POD_UNKNOWNS, podFrom, TEMPLATE, WHEN_RESUMED, whenScaled } from './pod.js';

const HASH_LABEL = 'pod-template-hash';
const REVISION = 'deployment.kubernetes.io/revision';
const DESIRED = 'deployment.kubernetes.io/desired-replicas';
const MOST = 'deployment.kubernetes.io/max-replicas';

export const REPLICA_SET_PLACES: readonly Place[] = [
  ...IDENTITY_PLACES,
  [
    ['metadata', 'labels'],
    [...TEMPLATE, 'metadata', 'labels'],
  ],
  [[], []],
];

export function unknownsOfReplicaSet(hashLabel: string): FieldPath[] {
  const inSelector = ['spec', 'selector', 'matchLabels', { key: hashLabel }];
  return [NAME, OWNER_UID, label(hashLabel), inSelector, [...TEMPLATE, ...label(hashLabel)]];
}

const UNKNOWNS = [...unknownsOfReplicaSet(HASH_LABEL), ...[REVISION, DESIRED, MOST].map(annotation)];

/** The ReplicaSet of one revision. */
export function replicaSetOf(deployment: apps.Deployment, name: string, hashLabel: string): apps.ReplicaSet {
  const { replicas, minReadySeconds, selector, template } = deployment.spec;
  const hashed = (labels: Record<string, string> | undefined): Record<string, string> => {
    const copy: Record<string, string> = Object.assign({}, labels);
    copy[hashLabel] = HASH;
    return copy;
  };
  const labels = hashed(template.metadata.labels);
  const spec: apps.ReplicaSetSpec = {
    replicas,
    selector: Object.assign({}, selector, { matchLabels: hashed(selector?.matchLabels) }),
    template: { metadata: Object.assign({}, template.metadata, { labels }), spec: template.spec },
  };
  if (minReadySeconds) spec.minReadySeconds = minReadySeconds;
  const { namespace } = deployment.metadata;
  const metadata = { name: `${name}-${HASH}`, namespace, labels, ownerReferences: ownedBy(deployment) };
  return { apiVersion: 'apps/v1', kind: 'ReplicaSet', metadata, spec, status: {} };
}

export const fromDeployment: Maker<apps.Deployment> = (deployment, { release }) => {
  const whole = nameOf(deployment);
  const name = release.has('shortensReplicaSetNames') ? whole.slice(0, MAX_NAME - 1 - HASH.length) : whole;
  const replicaSet = replicaSetOf(deployment, name, HASH_LABEL);
  const { replicas = 1, paused } = deployment.spec;
  const annotations: Record<string, string> = { [REVISION]: '1', [DESIRED]: `${replicas}`, [MOST]: `${replicas}` };
  for (const [key, value] of Object.entries(deployment.metadata.annotations ?? {}))
    if (key !== LAST_APPLIED && !key.startsWith('deployment.kubernetes.io/')) annotations[key] = value;
  replicaSet.metadata.annotations = annotations;
  const made: Made = {
    object: replicaSet as KubeObject,
    places: REPLICA_SET_PLACES,
    count: paused ? 0 : 1,
    unknownFields: UNKNOWNS,
    isCovered: true,
    faults: findLongName(name, MAX_NAME, NAME, 'the name of a ReplicaSet'),
    condition: paused ? WHEN_RESUMED : undefined,
  };
  return [made];
};

export const fromReplicaSet: Maker<apps.ReplicaSet | core.ReplicationController> = (set, workshop) => {
  const { template, replicas = 1 } = set.spec;
  if (!template) return [];
  const { object, isCovered } = podFrom(set, template, {}, workshop);
  const condition = whenScaled(replicas);
  return [{ object, places: POD_PLACES, count: replicas, unknownFields: POD_UNKNOWNS, isCovered, condition }];
};
