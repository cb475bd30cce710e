// The fields that the server would prune, which strict validation refuses.

import type { FieldPath, PathSegment } from '../../object/field-path.js';
import { invalid, type RuleFinding } from '../../object/finding.js';
import { isObject, type Json, type JsonObject } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { faultOf } from '../faults/rule-ids.js';
import { describeUnknownField } from '../faults/unknown-field.js';
import { memberSchema, Structural } from './structural.js';

const RESOURCE_FIELDS = ['apiVersion', 'kind', 'metadata'];
const NO_FIELDS = new Structural({});

/** Checks the metadata of the object itself or of an embedded one, which no CRD describes. */
export type MetadataDecoder = (metadata: Json | undefined, path: FieldPath) => RuleFinding[];

export function findUnknownFields(value: Json, root: Structural, decodeMetadata?: MetadataDecoder): RuleFinding[] {
  const findings: RuleFinding[] = [];
  const path: PathSegment[] = [];

  function visit(
    current: Json | undefined,
    schema: Structural,
    parent: Structural | undefined,
    isPreserved: boolean,
  ): void {
    const keepsUnknown = isPreserved || schema.preserveUnknownFields;
    if (isObject(current)) visitObject(current, schema, parent, keepsUnknown);
    else if (Array.isArray(current)) {
      for (let index = 0; index < current.length; index++) {
        path.push(index);
        visit(current[index], schema.items ?? NO_FIELDS, parent, keepsUnknown);
        path.pop();
      }
    }
  }

  function visitObject(
    object: JsonObject,
    schema: Structural,
    parent: Structural | undefined,
    keepsUnknown: boolean,
  ): void {
    const isResource = decodeMetadata && (schema === root || schema.embeddedResource);
    for (const key in object) {
      path.push(key);
      const member = memberSchema(schema, key) ?? (schema.additionalProperties === undefined ? undefined : NO_FIELDS);
      if (isResource && RESOURCE_FIELDS.includes(key)) {
        if (key === 'metadata') for (const finding of decodeMetadata(object[key], path)) findings.push(finding);
      } else if (member) visit(object[key], member, schema, false);
      else if (!keepsUnknown)
        findings.push(faultOf('unknown-field', invalid(path, describe(key, schema, parent, isResource))));
      path.pop();
    }
  }

  visit(value, root, undefined, false);
  return findings;
}

function describe(key: string, schema: Structural, parent: Structural | undefined, isResource = false): string {
  return describeUnknownField(key, {
    siblings: siblingsIn(schema, isResource),
    inParent: parent?.properties.has(key) ?? false,
    holders: getOrCreate(knownHolders, schema, () => holdersIn(schema)).get(key) ?? [],
  });
}

function* siblingsIn({ properties }: Structural, isResource: boolean): Iterable<string> {
  yield* properties.keys();
  if (isResource) yield* RESOURCE_FIELDS;
}

/** Kept for each schema, since it may have many fields, and an object many unknown ones. */
const knownHolders = new WeakMap<Structural, Map<string, string[]>>();

/** For each field one level down, the fields that have it. */
function holdersIn(schema: Structural): Map<string, string[]> {
  const holders = new Map<string, string[]>();
  for (const [name, inner] of schema.properties)
    for (const key of (inner.items ?? inner).properties.keys()) getOrCreate(holders, key, () => []).push(name);
  return holders;
}
