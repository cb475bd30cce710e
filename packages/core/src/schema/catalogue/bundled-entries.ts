// Reads what scripts/catalogue/generate.mjs wrote. A schema is parsed when a kind first needs it.

import { groupOf } from '../../object/identity.js';
import type { JsonObject } from '../../object/json.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import type { CatalogueEntry, CatalogueType } from './catalogue.js';
import { schemas, types } from './generated/catalogue.js';

interface Line {
  properties?: Record<string, number>;
  items?: number;
  additionalProperties?: number;
}

const byGroup = groupBy(types, ({ apiVersion }) => groupOf(apiVersion));
const entries = new Map<CatalogueType, CatalogueEntry>();
const parsed = new Map<number, JsonObject>();
let lines: string[] | undefined;

export function bundledEntry(apiVersion: string, kind: string): CatalogueEntry | undefined {
  const type = byGroup.get(groupOf(apiVersion))?.find((one) => one.kind === kind && one.apiVersion === apiVersion);
  if (!type) return undefined;
  const { root, namespaced, isRemoved, formerFields } = type;
  return getOrCreate(entries, type, () => ({
    catalogue: 'the bundled catalogue',
    schema: schemaAt(root),
    namespaced,
    isRemoved,
    formerFields,
  }));
}

/** By API group. */
export function bundledTypes(): ReadonlyMap<string, readonly CatalogueType[]> {
  return byGroup;
}

function schemaAt(number: number): JsonObject {
  return getOrCreate(parsed, number, () => {
    lines ??= schemas.split('\n');
    const { properties, items, additionalProperties, ...rest }: Line = JSON.parse(lines[number] as string);
    const schema: JsonObject = rest;
    if (properties)
      schema.properties = Object.fromEntries(Object.entries(properties).map(([name, at]) => [name, schemaAt(at)]));
    if (items !== undefined) schema.items = schemaAt(items);
    if (additionalProperties !== undefined) schema.additionalProperties = schemaAt(additionalProperties);
    return schema;
  });
}
