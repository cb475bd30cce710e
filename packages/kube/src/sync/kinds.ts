// What a sync knows of particular kinds: in which order they go, and which hold data.
import { CRD, groupKind, groupKindOf, type Identity } from '@keelguard/core/object/identity';
import type { apps } from '@keelguard/core/release/types';
import { asKind, controllerOf, nameOf } from '../client/objects.js';
import { type LiveObject, namespacedResource } from '../client/resource.js';

export const NAMESPACE = 'Namespace';
export const CLAIM = 'PersistentVolumeClaim';
export const VOLUME = 'PersistentVolume';
/** What a pod mounts or reads. */
export const POD_DATA = ['ConfigMap', 'Secret'];

const STATEFUL_SETS = namespacedResource<LiveObject<apps.StatefulSet>>('apps/v1', 'StatefulSet', 'statefulsets');

const rbac = (kind: string): string => `${kind}.rbac.authorization.k8s.io`;
const admission = (kind: string): string => `${kind}.admissionregistration.k8s.io`;
const ANY_OTHER = '*';

/** Each stage may need those before it, if only to pass admission. */
const STAGES: string[][] = [
  [CRD],
  [NAMESPACE],
  [
    'ServiceAccount',
    rbac('Role'),
    rbac('ClusterRole'),
    'ResourceQuota',
    'LimitRange',
    'NetworkPolicy.networking.k8s.io',
    'IngressClass.networking.k8s.io',
    'PriorityClass.scheduling.k8s.io',
    'RuntimeClass.node.k8s.io',
    'StorageClass.storage.k8s.io',
  ],
  [rbac('RoleBinding'), rbac('ClusterRoleBinding')],
  [...POD_DATA, VOLUME, CLAIM, 'Service'],
  [ANY_OTHER],
  // These would judge the rest before their own servers and parameters are there.
  [
    'MutatingWebhookConfiguration',
    'ValidatingWebhookConfiguration',
    'MutatingAdmissionPolicyBinding',
    'ValidatingAdmissionPolicyBinding',
  ].map(admission),
];
const STAGE_OF = new Map(STAGES.flatMap((kinds, stage) => kinds.map((kind) => [kind, stage])));

/** In the order of applying. */
export function inStages<Item extends { id: Identity }>(items: readonly Item[]): Item[][] {
  const stageOf = ({ id }: Item): number | undefined => STAGE_OF.get(groupKind(id)) ?? STAGE_OF.get(ANY_OTHER);
  return STAGES.map((_, stage) => items.filter((item) => stageOf(item) === stage)).filter((stage) => stage.length > 0);
}

/** Deleting one of these deletes other objects. */
export function isContainer(id: Identity): boolean {
  return groupKind(id) === NAMESPACE || groupKind(id) === CRD;
}

export function isStateful(id: Identity, live: LiveObject): boolean {
  const kind = groupKind(id);
  const takesItsClaims =
    asKind(STATEFUL_SETS, live)?.spec?.persistentVolumeClaimRetentionPolicy?.whenDeleted === 'Delete';
  return isContainer(id) || takesItsClaims || kind === VOLUME || kind === CLAIM;
}

/** The claim of a generic ephemeral volume, which is lost whenever its pod is replaced. */
export function isEphemeralClaim(live: LiveObject): boolean {
  const owner = controllerOf(live);
  return groupKindOf(live) === CLAIM && owner?.kind === 'Pod' && nameOf(live).startsWith(`${owner.name}-`);
}

export function isNamespace(id: Identity, name: string): boolean {
  return groupKind(id) === NAMESPACE && id.name === name;
}
