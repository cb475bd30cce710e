// The schemas within a schema, each with its place.

import type { FieldPath } from '../../../../object/field-path.js';
import { getOrCreate } from '../../../../object/maps.js';
import type { Release } from '../../../../release/release.js';
import type { apiextensions } from '../../../../release/types.js';
import { isSet, type Site } from '../../checks/index.js';

export type Schema = apiextensions.JSONSchemaProps;

export interface SchemaNode {
  schema: Schema;
  site: Site;
  parent?: SchemaNode;
  /** The parent's keyword under which it stands. */
  via?: 'properties' | 'items' | 'additionalProperties' | 'allOf' | 'anyOf' | 'oneOf' | 'not';
  /** Its key, if it stands under `properties`. */
  name?: string;
  /** Within allOf, anyOf, oneOf or not, where a schema may only narrow the values. */
  isConstraint: boolean;
}

export const COMBINATIONS = ['allOf', 'anyOf', 'oneOf'] as const;
const DOCUMENTING = new Set(['example', 'externalDocs']);
const VOID_IF_EMPTY = new Set(['enum', 'items', ...COMBINATIONS]);
const RESOURCE_FIELDS = new Set<string | undefined>(['apiVersion', 'kind', 'metadata']);

/** Parents come before their children. */
export function nodesOf(root: Schema, rootSite: Site): SchemaNode[] {
  const nodes: SchemaNode[] = [];
  function visit(schema: Schema, site: Site, parent?: SchemaNode, via?: SchemaNode['via'], name?: string): void {
    const isCombined = via === 'allOf' || via === 'anyOf' || via === 'oneOf' || via === 'not';
    const node: SchemaNode = {
      schema,
      site,
      parent,
      via,
      name,
      isConstraint: isCombined || parent?.isConstraint === true,
    };
    nodes.push(node);
    if (schema.properties) {
      const here = site.at('properties');
      for (const [key, inner] of Object.entries(schema.properties))
        visit(inner, here.at({ key }), node, 'properties', key);
    }
    const [items, values] = [itemsOf(schema), valuesOf(schema)];
    if (items) visit(items, site.at('items'), node, 'items');
    if (values) visit(values, site.at('additionalProperties'), node, 'additionalProperties');
    for (const keyword of COMBINATIONS)
      schema[keyword]?.forEach((inner, index) => {
        visit(inner, site.at(keyword, index), node, keyword);
      });
    if (schema.not) visit(schema.not, site.at('not'), node, 'not');
  }
  visit(root, rootSite);
  return nodes;
}

/** The part of the path below `spec.versions[0].schema.openAPIV3Schema`. */
export function pathInSchema(site: Site): FieldPath {
  return site.path.slice(5);
}

export function itemsOf({ items }: Schema): Schema | undefined {
  return Array.isArray(items) ? undefined : items;
}

export function valuesOf({ additionalProperties }: Schema): Schema | undefined {
  return typeof additionalProperties === 'object' ? additionalProperties : undefined;
}

export function propertyOf({ properties }: Schema, name: string): Schema | undefined {
  return properties && Object.hasOwn(properties, name) ? properties[name] : undefined;
}

/** The object itself, or one that is embedded in it. */
export function isResource({ parent, schema }: SchemaNode): boolean {
  return !parent || schema['x-kubernetes-embedded-resource'] === true;
}

/** The apiVersion, kind or metadata of a resource that the node is, or is within. */
export function resourceFieldAround(node: SchemaNode): SchemaNode | undefined {
  for (let inner = node; inner.parent; inner = inner.parent)
    if (RESOURCE_FIELDS.has(inner.name) && isResource(inner.parent)) return inner;
  return undefined;
}

/** The keywords that the server counts when it compares structures. It counts some even if their list is empty. */
export function keywordsOf(schema: Schema, release: Release): string[] {
  return Object.entries(schema)
    .filter(([keyword]) => !DOCUMENTING.has(keyword) || release.has('countsExamplesInSchemas'))
    .filter(([keyword, value]) => isSet(value) || !VOID_IF_EMPTY.has(keyword))
    .map(([keyword]) => keyword);
}

const propertyNames = new WeakMap<Schema, string[]>();

/** Remembered, since each of many faults may look for a suggestion among many names. */
export function propertyNamesOf(schema: Schema): readonly string[] {
  return getOrCreate(propertyNames, schema, () => Object.keys(schema.properties ?? {}));
}
