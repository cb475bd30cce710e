// What the server's default plugins add to a new object before any policy sees it. A patch may count on it, as one that
// appends a toleration does. It is taken out again afterwards, since no manifest holds it and nothing is wrong with it.
import { applyEdits, type Edit } from '../../../object/edit.js';
import type { FieldPath } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import {
  canonicalJson,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  stringAt,
  valueAt,
} from '../../../object/json.js';

export interface Addition {
  object: KubeObject;
  /** The fields that the plugins set by other objects. */
  unknownFields: FieldPath[];
  /** What a policy has changed of it stays. */
  takeOut(mutated: KubeObject): KubeObject;
}

const TOKEN_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';
const TOKEN_MOUNT: JsonObject = { name: 'kube-api-access-xxxxx', mountPath: TOKEN_PATH, readOnly: true };
const TOKEN_VOLUME: JsonObject = {
  name: TOKEN_MOUNT.name,
  projected: { defaultMode: 420, sources: [{ serviceAccountToken: { expirationSeconds: 3607, path: 'token' } }] },
};
const TAINTS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];
const CONTAINER_LISTS = ['initContainers', 'containers'];
const PROTECTIONS: Readonly<Record<string, string>> = {
  PersistentVolumeClaim: 'kubernetes.io/pvc-protection',
  PersistentVolume: 'kubernetes.io/pv-protection',
};

export function withEarlyPlugins(object: KubeObject): Addition {
  const kind = object.apiVersion === 'v1' ? object.kind : '';
  if (kind === 'Pod') return forPod(object);
  const path = ['metadata', 'finalizers'];
  const finalizer = PROTECTIONS[kind];
  const added = finalizer && !listAt(object, ...path).includes(finalizer) ? [finalizer] : [];
  return {
    object: withItems(object, path, added),
    unknownFields: [],
    takeOut: (one) => withoutItems(one, path, added),
  };
}

function forPod(pod: KubeObject): Addition {
  const hasClass = stringAt(pod, 'spec', 'priorityClassName') !== '';
  const priority = { priority: 0, preemptionPolicy: 'PreemptLowerPriority' };
  const fields: Edit[] = Object.entries({
    serviceAccountName: 'default',
    serviceAccount: 'default',
    ...(!hasClass && priority),
  })
    .map(([field, value]) => ({ path: ['spec', field], value }))
    .filter(({ path }) => valueAt(pod, ...path) === undefined);
  const tolerations = TAINTS.filter((taint) => !tolerates(pod, taint)).map((key) => ({
    key,
    operator: 'Exists',
    effect: 'NoExecute',
    tolerationSeconds: 300,
  }));
  const wantsToken = valueAt(pod, 'spec', 'automountServiceAccountToken') !== false;
  const lacksMount = (container: Json): boolean =>
    wantsToken && !listAt(container, 'volumeMounts').some((mount) => stringAt(mount, 'mountPath') === TOKEN_PATH);
  const volumes = CONTAINER_LISTS.some((list) => listAt(pod, 'spec', list).some(lacksMount)) ? [TOKEN_VOLUME] : [];

  const mounted = withContainers(pod, (one) => withItems(one, ['volumeMounts'], lacksMount(one) ? [TOKEN_MOUNT] : []));
  const tolerant = withItems(applyEdits(mounted, fields), ['spec', 'tolerations'], tolerations);
  return {
    object: withItems(tolerant, ['spec', 'volumes'], volumes),
    unknownFields: hasClass ? Object.keys(priority).map((field) => ['spec', field]) : [],
    takeOut(mutated) {
      const kept = fields
        .filter(({ path, value }) => valueAt(mutated, ...path) === value)
        .map(({ path }) => ({ path }));
      const plain = withoutItems(applyEdits(mutated, kept), ['spec', 'tolerations'], tolerations);
      const unmounted = withContainers(plain, (one) => withoutItems(one, ['volumeMounts'], [TOKEN_MOUNT]));
      // A policy may have mounted the token elsewhere.
      const isInUse = CONTAINER_LISTS.flatMap((list) => listAt(unmounted, 'spec', list))
        .flatMap((one) => listAt(one, 'volumeMounts'))
        .some((mount) => valueAt(mount, 'name') === TOKEN_MOUNT.name);
      return isInUse ? unmounted : withoutItems(unmounted, ['spec', 'volumes'], volumes);
    },
  };
}

function tolerates(pod: KubeObject, taint: string): boolean {
  return listAt(pod, 'spec', 'tolerations').some(
    (one) => ['', taint].includes(stringAt(one, 'key')) && ['', 'NoExecute'].includes(stringAt(one, 'effect')),
  );
}

function withContainers(pod: KubeObject, change: (container: JsonObject) => JsonObject): KubeObject {
  const edits = CONTAINER_LISTS.map((list) => ({
    path: ['spec', list],
    value: listAt(pod, 'spec', list).map((one) => (isObject(one) ? change(one) : one)),
  }));
  return applyEdits(
    pod,
    edits.filter(({ value }) => value.length > 0),
  );
}

function withItems<Target extends JsonObject>(target: Target, path: string[], items: readonly Json[]): Target {
  return items.length > 0 ? applyEdits(target, [{ path, value: [...listAt(target, ...path), ...items] }]) : target;
}

function withoutItems<Target extends JsonObject>(target: Target, path: string[], items: readonly Json[]): Target {
  const added = items.map(canonicalJson);
  const all = listAt(target, ...path);
  const rest = all.filter((item) => !added.includes(canonicalJson(item)));
  return rest.length === all.length
    ? target
    : applyEdits(target, [{ path, value: rest.length > 0 ? rest : undefined }]);
}
