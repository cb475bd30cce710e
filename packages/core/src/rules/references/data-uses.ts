// The places where an object needs a ConfigMap or a Secret.
import { type Identity, identityOf, type KubeObject } from '../../object/identity.js';
import { objectAt, stringAt, valueAt } from '../../object/json.js';
import { asksForCertificates } from './made.js';
import { containersOf, Part, podSpecOf, volumesOf } from './pod-spec.js';
import { isKnowable, type Path } from './reference.js';

/** The field holds the key if there is one, and else the name. */
export type Use = { name: string; key: string | null; field: Path };

/** By the type of a volume: the way to its reference, and the field there that has the name. */
const SECRETS_OF_VOLUMES = new Map<string, [way: string[], nameField: string]>([
  ['secret', [[], 'secretName']],
  ['azureFile', [[], 'secretName']],
  ['csi', [['nodePublishSecretRef'], 'name']],
  ...['cephfs', 'cinder', 'flexVolume', 'iscsi', 'rbd', 'scaleIO', 'storageos'].map(
    (type): [string, [string[], string]] => [type, [['secretRef'], 'name']],
  ),
]);

/** Every ConfigMap and Secret that a pod refers to, even as optional. */
export function dataNamedBy(pod: KubeObject): Identity[] {
  const { namespace } = identityOf(pod);
  const uses = { ConfigMap: configMapUses(pod, new Uses(true)), Secret: secretUses(pod, new Uses(true)) };
  return Object.entries(uses).flatMap(([kind, found]) =>
    found.filter(({ key }) => key === null).map(({ name }) => ({ group: '', kind, namespace, name })),
  );
}

export function configMapUses(workload: KubeObject, uses = new Uses(false)): Use[] {
  const spec = podSpecOf(workload);
  uses.addEnvironment(spec, 'configMapRef', 'configMapKeyRef');
  for (const volume of volumesOf(workload, spec)) {
    uses.add(volume.at('configMap'));
    uses.addProjected(volume, 'configMap');
  }
  return uses.found;
}

export function secretUses(object: KubeObject, uses = new Uses(false)): Use[] {
  if (object.kind === 'Ingress') {
    if (asksForCertificates(object)) return [];
    for (const tls of new Part(object).items('spec', 'tls')) uses.add(tls, 'secretName');
    return uses.found;
  }
  const spec = object.kind === 'ServiceAccount' ? new Part(object) : podSpecOf(object);
  if (object.kind !== 'ServiceAccount') {
    uses.addEnvironment(spec, 'secretRef', 'secretKeyRef');
    for (const volume of volumesOf(object, spec)) {
      for (const type of Object.keys(objectAt(volume.value))) {
        const place = SECRETS_OF_VOLUMES.get(type);
        if (place) uses.add(volume.at(type, ...place[0]), place[1]);
      }
      uses.addProjected(volume, 'secret');
    }
  }
  for (const secret of spec.items('imagePullSecrets')) uses.add(secret);
  return uses.found;
}

class Uses {
  readonly found: Use[] = [];

  constructor(private readonly withOptional: boolean) {}

  addEnvironment(spec: Part, wholeField: string, keyField: string): void {
    for (const container of containersOf(spec)) {
      for (const source of container.items('envFrom')) this.add(source.at(wholeField));
      for (const variable of container.items('env')) this.add(variable.at('valueFrom', keyField));
    }
  }

  addProjected(volume: Part, type: string): void {
    for (const source of volume.items('projected', 'sources')) this.add(source.at(type));
  }

  /** For a reference with a name, and perhaps `optional`, a `key`, or `items` with keys. */
  add(reference: Part | undefined, nameField = 'name'): void {
    if (!reference) return;
    const name = stringAt(reference.value, nameField);
    if (!isKnowable(name) || (!this.withOptional && valueAt(reference.value, 'optional') === true)) return;
    this.found.push({ name, key: null, field: reference.path.concat(nameField) });
    for (const holder of [reference].concat(reference.items('items'))) {
      const key = stringAt(holder.value, 'key');
      if (isKnowable(key)) this.found.push({ name, key, field: holder.path.concat('key') });
    }
  }
}
