// What the server makes of a custom resource between decoding and validating it.

import { applyEdits } from '../../object/edit.js';
import type { FieldPath } from '../../object/field-path.js';
import { isObject, type Json, type JsonObject, stringAt } from '../../object/json.js';
import { groupBy } from '../../object/maps.js';
import { generatedName } from '../../object/names.js';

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
