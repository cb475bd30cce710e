// Create drops a null that a CRD does not allow. Server-side apply keeps it, and validation then refuses it.
import type { PathSegment } from '../../../object/field-path.js';
import { type Finding, typeInvalid } from '../../../object/finding.js';
import { isObject, type Json } from '../../../object/json.js';
import { memberSchema, type Structural } from '../../../schema/custom/structural.js';

const MESSAGE =
  'the schema allows no null here, which server-side apply makes of an empty value or an emptied map; leave the field out';

export function findStrayNulls(object: Json, root: Structural): Finding[] {
  const found: Finding[] = [];
  const path: PathSegment[] = [];

  function visit(segment: PathSegment, value: Json | undefined, schema: Structural | undefined): void {
    if (!schema || typeof value !== 'object') return;
    path.push(segment);
    if (value !== null) visitMembers(value, schema);
    else if (typeof segment === 'string' && refusesNull(schema)) found.push(typeInvalid(path, MESSAGE));
    path.pop();
  }

  function visitMembers(value: Json, schema: Structural): void {
    if (Array.isArray(value))
      for (let index = 0; index < value.length; index++) visit(index, value[index], schema.items);
    if (!isObject(value)) return;
    for (const key in value) {
      if (typeof value[key] !== 'object') continue;
      const isIgnored =
        key === 'metadata' ? schema === root || schema.embeddedResource : key === 'status' && schema === root;
      if (!isIgnored) visit(key, value[key], memberSchema(schema, key));
    }
  }

  visitMembers(object, root);
  return found;
}

function refusesNull({ nullable, default: fallback, type, intOrString }: Structural): boolean {
  return !nullable && fallback === undefined && (type !== '' || intOrString);
}
