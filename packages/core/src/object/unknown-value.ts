// Marks the values of an object that are filled in later, for the rules that can reason without them.
import { type FieldPath, stepOf } from './field-path.js';
import { isObject, type Json, type JsonObject } from './json.js';

/** Told from an empty map by its identity. */
export const UNKNOWN_VALUE: JsonObject = Object.freeze({});

/** Copies only what is on the way to those fields. A list with an unknown item is unknown, since any search of it is. */
export function veiled<Value extends Json>(value: Value, fields: readonly FieldPath[] = []): Value {
  return fields.reduce<Json>(withUnknownAt, value) as Value;
}

function withUnknownAt(value: Json, [first, ...rest]: FieldPath): Json {
  if (first === undefined) return UNKNOWN_VALUE;
  const key = stepOf(first);
  if (Array.isArray(value))
    return rest.length === 0 ? UNKNOWN_VALUE : value.map((item, at) => (at === key ? withUnknownAt(item, rest) : item));
  if (!isObject(value) || value === UNKNOWN_VALUE) return value;
  return { ...value, [key]: withUnknownAt(Object.hasOwn(value, key) ? (value[key] ?? null) : null, rest) };
}
