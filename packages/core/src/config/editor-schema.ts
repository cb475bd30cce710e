// keelguard.schema.json: the config's shape in plain JSON Schema, which editors read.
import { isObject, type Json, type JsonObject } from '../object/json.js';
import { CONFIG_SCHEMA } from './shape.js';

export function editorSchema(): JsonObject {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'keelguard.yaml',
    description: "Keelguard's config. Every key is optional, and paths are relative to this file.",
    // An empty file is a config too.
    ...toJsonSchema({ ...CONFIG_SCHEMA, nullable: true }),
  };
}

/** JSON Schema has no `nullable`, and allows unknown keys unless it is told not to. */
function toJsonSchema({ nullable, required, ...schema }: JsonObject): JsonObject {
  const { type, properties, items, additionalProperties } = schema;
  if (nullable && type) schema.type = [type, 'null'];
  if (isObject(items)) schema.items = toJsonSchema(items);
  if (isObject(additionalProperties)) schema.additionalProperties = toJsonSchema(additionalProperties);
  if (isObject(properties)) {
    const convert = (part: Json | undefined): Json | undefined => (isObject(part) ? toJsonSchema(part) : part);
    schema.properties = Object.fromEntries(Object.entries(properties).map(([key, part]) => [key, convert(part)]));
    schema.additionalProperties ??= false;
  }
  if (Array.isArray(required) && required.length > 0) schema.required = required;
  return schema;
}
