import { isObject, type Json, type JsonObject, setOwn } from '../../object/json.js';
import { memberSchema, type Structural } from './structural.js';

/** Fills in defaults, and drops the nulls that the schema does not allow. Copies only what changes. */
export function withDefaults(value: Json, schema: Structural): Json {
  if (isObject(value)) return objectWithDefaults(value, schema);
  const { items } = schema;
  if (!Array.isArray(value) || !items) return value;
  const filled = value.map((item) =>
    withDefaults(item === null && !items.nullable ? (items.default ?? null) : item, items),
  );
  return filled.every((item, index) => item === value[index]) ? value : filled;
}

function objectWithDefaults(object: JsonObject, schema: Structural): JsonObject {
  let result = object;
  const change = (key: string, value: Json | undefined): void => {
    if (result === object) result = { ...object };
    if (value === undefined) delete result[key];
    else setOwn(result, key, value);
  };

  for (const key of Object.keys(object)) {
    const member = memberSchema(schema, key);
    if (!member) continue;
    const written = object[key];
    const present = written === null && !member.nullable ? member.default : written;
    const filled = present === undefined ? undefined : withDefaults(present, member);
    if (filled !== written) change(key, filled);
  }
  for (const [key, property] of schema.properties) {
    if (property.default !== undefined && !Object.hasOwn(object, key))
      change(key, withDefaults(property.default, property));
  }
  return result;
}
