// A version's schema as a whole.

import { getOrCreate } from '../../../../object/maps.js';
import { show } from '../../../../object/show.js';
import type { apiextensions } from '../../../../release/types.js';
import { type Check, firstOf, forbidden, isSame, ratcheted, type Site, shape } from '../../checks/index.js';
import { collections } from './collections.js';
import { checkDefault } from './default-values.js';
import { checkExpressions, type Exemptions } from './expressions.js';
import { checkKeywords } from './keywords.js';
import { nodesOf, type Schema, type SchemaNode } from './nodes.js';
import { ruleFields } from './rule-fields.js';
import { definitionAt, storedDefinitionAt } from './stored.js';
import { checkStructure } from './structure.js';
import { warningsOf } from './warnings.js';

type Version = apiextensions.CustomResourceDefinitionVersion;

/** What an update needs of the stored CRD. It is gathered once, and not for each version. */
interface StoredSchemas {
  byName: Map<string | undefined, Version['schema']>;
  expressions: Exemptions['expressions'];
  warningTopics: Set<string>;
  /** The first of the new versions, if they all have its schema. */
  sharedBy: Version | undefined;
}

const storedSchemas = new WeakMap<Site['walk'], StoredSchemas>();

/** Refuses a keyword even if it is an empty list. */
const notWithStatus: Check<unknown> = (_, site) =>
  site.forbidden(
    `${show(site.name)} cannot be set at the root of a version that has the status subresource; remove it`,
  );

/** The status is validated by itself, so nothing at the root may tie it to the other fields. */
const rootWithStatus: Check<Schema> = shape({
  default: notWithStatus,
  enum: notWithStatus,
  minProperties: notWithStatus,
  maxProperties: notWithStatus,
  allOf: notWithStatus,
  anyOf: notWithStatus,
  oneOf: notWithStatus,
  not: notWithStatus,
  'x-kubernetes-embedded-resource': notWithStatus,
  'x-kubernetes-int-or-string': notWithStatus,
  'x-kubernetes-map-type': notWithStatus,
});

const anyRoot: Check<Schema> = shape({ nullable: forbidden('at the root of the schema') });

function nodeCheck(structural: Check<SchemaNode>): Check<SchemaNode> {
  return firstOf(checkKeywords, structural, ({ schema, site }) => {
    collections(schema, site);
    ruleFields(schema, site);
  });
}

const strictNode = nodeCheck(checkStructure);
const legacyNode = nodeCheck(ratcheted(checkStructure));

export const versionSchema: Check<Version> = (version, versionSite) => {
  const root = version.schema?.openAPIV3Schema;
  if (!root) return;
  const site = versionSite.at('schema', 'openAPIV3Schema');
  const { findings } = site.walk;
  const before = findings.length;
  const nodes = nodesOf(root, site);

  anyRoot(root, site);
  if (version.subresources?.status) rootWithStatus(root, site);
  const check = mayStayUnstructured(nodes, site) ? legacyNode : strictNode;
  for (const node of nodes) check(node, node.site);
  // Defaults and expressions only have a meaning in a sound schema.
  if (findings.length === before) checkExpressions(nodes, site, exemptionsOf(version, site));
  if (findings.length === before) for (const node of nodes) checkDefault(node);
  for (const node of nodes) warn(node);
};

function mayStayUnstructured(nodes: SchemaNode[], site: Site): boolean {
  if (!definitionAt(site).spec.preserveUnknownFields) return false;
  const needsStructure = (keyword: string): boolean => /^x-kubernetes-(?!map-type)/.test(keyword);
  return !nodes.some(({ schema }) => Object.keys(schema).some(needsStructure));
}

function exemptionsOf(version: Version, site: Site): Exemptions {
  const stored = storedSchemasAt(site);
  if (!stored) return { expressions: new Set(), isSchemaUnchanged: false };
  // A schema that all versions share is judged once, as that of the first.
  const { name } = stored.sharedBy ?? version;
  return { expressions: stored.expressions, isSchemaUnchanged: isSame(version.schema, stored.byName.get(name)) };
}

function storedSchemasAt(site: Site): StoredSchemas | undefined {
  const stored = storedDefinitionAt(site)?.spec.versions;
  if (!stored) return undefined;
  return getOrCreate(storedSchemas, site.walk, () => {
    const nodes = stored.flatMap(({ schema }) => nodesOf(schema?.openAPIV3Schema ?? {}, site));
    const validations = nodes.flatMap(({ schema }) => schema['x-kubernetes-validations'] ?? []);
    const [first, ...others] = definitionAt(site).spec.versions ?? [];
    return {
      byName: new Map(stored.toReversed().map(({ name, schema }) => [name, schema])),
      expressions: new Set(validations.flatMap(({ rule, messageExpression }) => [rule, messageExpression])),
      warningTopics: new Set(nodes.flatMap(warningsOf).map(({ topic }) => topic)),
      sharedBy: others.every(({ schema }) => isSame(schema, first?.schema)) ? first : undefined,
    };
  });
}

function warn(node: SchemaNode): void {
  for (const { keyword, topic, message } of warningsOf(node))
    if (!storedSchemasAt(node.site)?.warningTopics.has(topic)) node.site.at(keyword).dubious(message);
}
