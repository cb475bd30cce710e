// What the server makes of a custom resource before it validates it, defaults aside.

import { applyEdits } from '../../object/edit.js';
import type { FieldPath } from '../../object/field-path.js';
import type { KubeObject } from '../../object/identity.js';
import { isInt64, isNumeric, isObject, type Json, type JsonObject, objectAt, stringAt } from '../../object/json.js';
import { groupBy } from '../../object/maps.js';
import { generatedName } from '../../object/names.js';
import { isTime, isZeroTime } from '../../object/time.js';

const TIMES = ['creationTimestamp', 'deletionTimestamp'];
const INTEGERS = ['generation', 'deletionGracePeriodSeconds'];

/** The merge takes any scalar for a time and any number for an integer; the misfit then goes, as a zero time does. */
export function withoutMalformedMetadata(written: KubeObject): KubeObject {
  const entries = Object.entries(objectAt(written, 'metadata'));
  const kept = entries.filter(([field, value]) => {
    if (TIMES.includes(field))
      return typeof value === 'object' || (typeof value === 'string' && isTime(value) && !isZeroTime(value));
    return !INTEGERS.includes(field) || !isNumeric(value) || isInt64(value);
  });
  return kept.length === entries.length ? written : { ...written, metadata: Object.fromEntries(kept) };
}

export function withGeneratedName(object: JsonObject): JsonObject {
  const prefix = stringAt(object, 'metadata', 'generateName');
  if (prefix === '' || stringAt(object, 'metadata', 'name') !== '') return object;
  return applyEdits(object, [{ path: ['metadata', 'name'], value: generatedName(prefix) }]);
}

/** Copies only what is on the way to those fields. */
export function withoutFields(value: Json, paths: readonly FieldPath[], depth = 0): Json {
  if (paths.length === 0) return value;
  const byMember = groupBy(paths, (path) => path[depth]);
  if (Array.isArray(value))
    return value.map((item, index) => withoutFields(item, byMember.get(index) ?? [], depth + 1));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member = null]) => {
      const inner = byMember.get(key) ?? [];
      return inner.some((path) => path.length === depth + 1) ? [] : [[key, withoutFields(member, inner, depth + 1)]];
    }),
  );
}
