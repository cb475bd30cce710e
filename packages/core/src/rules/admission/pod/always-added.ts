// What every cluster adds to a new Pod, claim or volume before a policy sees it.

import { applyEdits } from '../../../object/edit.js';
import type { FieldPath } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import { listAt } from '../../../object/json.js';
import { ROOT_AUTHORITY } from '../../../object/provided.js';
import type { Surroundings } from '../../../object/surroundings.js';
import type { core, scheduling } from '../../../release/types.js';
import { ADDED_TOKEN, TOKEN_VOLUME, uncoveredTaintsOf } from '../../kubernetes/pod/admitted.js';
import { MIRROR } from '../../kubernetes/pod/annotations.js';
import { SYSTEM_PRIORITIES } from '../../kubernetes/system-priorities.js';
import { SERVICE_ACCOUNT } from '../../references/kinds.js';
import { PRIORITY_CLASS } from '../kinds.js';

const TOKEN_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';
const TOLERATED_SECONDS = 300;

const TOKEN: core.ProjectedVolumeSource = {
  defaultMode: 0o644,
  sources: [
    { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
    { configMap: { name: ROOT_AUTHORITY, items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
    {
      downwardAPI: { items: [{ path: 'namespace', fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' } }] },
    },
  ],
};

interface Added {
  object: KubeObject;
  unknownFields: FieldPath[];
}

export function withAlwaysAdded(object: KubeObject, surroundings: Surroundings): Added {
  if (object.kind === 'Pod') return toPod(object as core.Pod, surroundings);
  const protection = `kubernetes.io/${object.kind === 'PersistentVolume' ? 'pv' : 'pvc'}-protection`;
  const value = [...new Set([...listAt(object, 'metadata', 'finalizers'), protection])];
  return { object: applyEdits(object, [{ path: ['metadata', 'finalizers'], value }]), unknownFields: [] };
}

/** Each step changes the copy of the spec, and gives the fields that it could not tell. */
function toPod(pod: core.Pod, surroundings: Surroundings): Added {
  const spec = { ...pod.spec };
  const isMirror = pod.metadata.annotations?.[MIRROR] !== undefined;
  const unknown = [
    ...(isMirror ? [] : addAccount(spec, pod.metadata.namespace ?? '', surroundings)),
    ...addPriority(spec, surroundings),
    ...addTolerations(spec),
  ];
  return { object: { ...pod, spec } as KubeObject, unknownFields: unknown.map((field) => ['spec', ...field]) };
}

function addAccount(spec: core.PodSpec, namespace: string, surroundings: Surroundings): FieldPath[] {
  const name = spec.serviceAccountName ?? 'default';
  spec.serviceAccountName = spec.serviceAccount = name;
  const account = surroundings.get<core.ServiceAccount>(SERVICE_ACCOUNT, namespace, name)?.object;
  if (account?.imagePullSecrets?.length && !spec.imagePullSecrets?.length)
    spec.imagePullSecrets = account.imagePullSecrets;
  const unknown = !account && name !== 'default' && !spec.imagePullSecrets?.length ? [['imagePullSecrets']] : [];
  const mounts = spec.automountServiceAccountToken ?? account?.automountServiceAccountToken ?? true;
  return mounts ? [...unknown, ...mountToken(spec)] : unknown;
}

function mountToken(spec: core.PodSpec): FieldPath[] {
  const { volumes = [] } = spec;
  const own = volumes.find(({ name }) => name?.startsWith(TOKEN_VOLUME))?.name;
  const mount = { name: own ?? ADDED_TOKEN, readOnly: true, mountPath: TOKEN_PATH };
  const names: FieldPath[] = [];
  for (const list of ['initContainers', 'containers'] as const)
    if (spec[list])
      spec[list] = spec[list].map((container, index) => {
        const { volumeMounts = [] } = container;
        if (volumeMounts.some(({ mountPath }) => mountPath === TOKEN_PATH)) return container;
        names.push([list, index, 'volumeMounts', volumeMounts.length, 'name']);
        return { ...container, volumeMounts: [...volumeMounts, mount] };
      });
  if (own || names.length === 0) return [];
  spec.volumes = [...volumes, { name: ADDED_TOKEN, projected: TOKEN }];
  return [...names, ['volumes', volumes.length, 'name']];
}

/** A class that is at hand has a mutator of its own. */
function addPriority(spec: core.PodSpec, surroundings: Surroundings): FieldPath[] {
  const { priorityClassName: name } = spec;
  const classes = surroundings.list<scheduling.PriorityClass>(PRIORITY_CLASS, '');
  if (classes.some(({ id, object }) => (name ? id.name === name : object.globalDefault))) return [];
  const priority = name ? SYSTEM_PRIORITIES.get(name) : 0;
  if (priority === undefined)
    return (['priority', 'preemptionPolicy'] as const).filter((field) => !(field in spec)).map((field) => [field]);
  spec.priority ??= priority;
  spec.preemptionPolicy ??= 'PreemptLowerPriority';
  return [];
}

/** A flag of the server sets their seconds. */
function addTolerations(spec: core.PodSpec): FieldPath[] {
  const { tolerations = [] } = spec;
  const added = uncoveredTaintsOf(tolerations).map((key) => ({
    key,
    operator: 'Exists',
    effect: 'NoExecute',
    tolerationSeconds: TOLERATED_SECONDS,
  }));
  spec.tolerations = [...tolerations, ...added];
  return added.map((_, index) => ['tolerations', tolerations.length + index, 'tolerationSeconds']);
}
