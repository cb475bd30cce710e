// What a mutating policy sees. It runs before the server gives a new object its generated name, its uid or an address.

import type { Value } from '../../../cel/runtime/values.js';
import { applyEdits } from '../../../object/edit.js';
import { type FieldPath, valueIn } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import { stringAt } from '../../../object/json.js';
import { isLive } from '../../../object/live.js';
import { generatedName } from '../../../object/names.js';
import { veiled } from '../../../object/unknown-value.js';
import { asSent } from '../as-sent.js';
import type { Attributes } from '../attributes.js';
import { inputsOf } from '../inputs.js';

const MANAGERS: FieldPath = ['metadata', 'managedFields'];
const STORED_FIELDS: FieldPath[] = [
  MANAGERS,
  ...['uid', 'creationTimestamp', 'resourceVersion', 'generation'].map((field) => ['metadata', field]),
];

/** `version` is the one that the policy asks for, if it is not the object's own. */
export function mutationInputs(attributes: Attributes, object: KubeObject, version?: string): Map<string, () => Value> {
  const { id, group, old, request, release } = attributes;
  const isUnnamed = !request && !old && hasGeneratedName(object);
  const seen = (one: KubeObject): Value => {
    const apiVersion = version && group ? `${group}/${version}` : (version ?? one.apiVersion);
    return asSent(veiled({ ...one, apiVersion }, request ? [] : unknownIn(one, old)), release);
  };
  return inputsOf(isUnnamed ? { ...attributes, id: { ...id, name: '' } } : attributes, version)
    .set('object', () => seen(isUnnamed ? applyEdits(object, [{ path: ['metadata', 'name'] }]) : object))
    .set('oldObject', () => (old ? seen(old) : null));
}

function hasGeneratedName(object: KubeObject): boolean {
  const [prefix = '', name] = ['generateName', 'name'].map((field) => stringAt(object, 'metadata', field));
  return prefix !== '' && (name === '' || name === generatedName(prefix));
}

/** An old manifest does not tell what the cluster has added since. */
function unknownIn(object: KubeObject, old: KubeObject | undefined): FieldPath[] {
  if (!old || isLive(old)) return [MANAGERS];
  const isService = object.apiVersion === 'v1' && object.kind === 'Service';
  const addresses = (isService ? ['clusterIP', 'clusterIPs', 'ipFamilies'] : []).map((field) => ['spec', field]);
  return [...STORED_FIELDS, ['status'], ...addresses.filter((path) => valueIn(path, object) === undefined)];
}
