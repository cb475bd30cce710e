// The places where an object needs a ConfigMap or a Secret.
import type { KubeObject } from '../../object/identity.js';
import { stringAt, valueAt } from '../../object/json.js';
import { asksForCertificates } from './made.js';
import { containersOf, itemsOf, type Part, podSpecOf, volumesOf } from './pod-spec.js';
import { isKnowable, type Path } from './reference.js';

/** The field holds the key if there is one, and else the name. */
export type Use = { name: string; key: string | null; field: Path };

const VOLUMES_WITH_SECRET_REF = ['cephfs', 'cinder', 'flexVolume', 'iscsi', 'rbd', 'scaleIO', 'storageos'];

export function configMapUses(workload: KubeObject): Use[] {
  return [
    ...environmentUses(workload, 'configMapRef', 'configMapKeyRef'),
    ...volumesOf(workload).flatMap((volume) => [
      ...usesAt(volume, ['configMap']),
      ...projectedUses(volume, 'configMap'),
    ]),
  ];
}

export function secretUses(object: KubeObject): Use[] {
  const whole: Part = { value: object, path: [] };
  if (object.kind === 'Ingress') return asksForCertificates(object) ? [] : certificateUses(whole);
  if (object.kind === 'ServiceAccount') return pullSecretUses(whole);
  return [
    ...environmentUses(object, 'secretRef', 'secretKeyRef'),
    ...volumesOf(object).flatMap(volumeSecretUses),
    ...pullSecretUses(podSpecOf(object)),
  ];
}

function environmentUses(workload: KubeObject, wholeField: string, keyField: string): Use[] {
  return containersOf(workload).flatMap((container) => [
    ...itemsOf(container, 'envFrom').flatMap((source) => usesAt(source, [wholeField])),
    ...itemsOf(container, 'env').flatMap((variable) => usesAt(variable, ['valueFrom', keyField])),
  ]);
}

function volumeSecretUses(volume: Part): Use[] {
  return [
    ...usesAt(volume, ['secret'], 'secretName'),
    ...projectedUses(volume, 'secret'),
    ...usesAt(volume, ['azureFile'], 'secretName'),
    ...usesAt(volume, ['csi', 'nodePublishSecretRef']),
    ...VOLUMES_WITH_SECRET_REF.flatMap((type) => usesAt(volume, [type, 'secretRef'])),
  ];
}

function projectedUses(volume: Part, type: string): Use[] {
  return itemsOf(volume, 'projected', 'sources').flatMap((source) => usesAt(source, [type]));
}

function certificateUses(ingress: Part): Use[] {
  return itemsOf(ingress, 'spec', 'tls').flatMap((tls) => usesAt(tls, [], 'secretName'));
}

function pullSecretUses(holder: Part): Use[] {
  return itemsOf(holder, 'imagePullSecrets').flatMap((secret) => usesAt(secret, []));
}

/** For a reference with a name, and perhaps `optional`, a `key`, or `items` with keys. */
function usesAt(parent: Part, way: string[], nameField = 'name'): Use[] {
  const value = valueAt(parent.value, ...way);
  if (value === undefined) return [];
  const name = stringAt(value, nameField);
  if (!isKnowable(name) || valueAt(value, 'optional') === true) return [];
  const reference: Part = { value, path: parent.path.concat(way) };
  const keyUses = [reference, ...itemsOf(reference, 'items')].flatMap((holder) => {
    const key = stringAt(holder.value, 'key');
    return isKnowable(key) ? [{ name, key, field: holder.path.concat('key') }] : [];
  });
  return [{ name, key: null, field: reference.path.concat(nameField) }, ...keyUses];
}
