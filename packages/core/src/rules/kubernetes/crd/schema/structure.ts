// What makes a schema structural: every field has one type, which is stated outside allOf, anyOf, oneOf and not.
import { formatPath } from '../../../../object/field-path.js';
import { listed, show } from '../../../../object/show.js';
import { type Check, forbidden, ifFeature, type Site, shape } from '../../checks/index.js';
import {
  COMBINATIONS,
  isResource,
  itemsOf,
  keywordsOf,
  pathInSchema,
  propertyOf,
  type Schema,
  type SchemaNode,
} from './nodes.js';

const RESOURCE_FIELD_TYPES = Object.entries({ apiVersion: 'string', kind: 'string', metadata: 'object' });
const IN_COMBINATION = 'within allOf, anyOf, oneOf or not, which may only narrow the values';

const notInCombination: Check<unknown> = forbidden(IN_COMBINATION);

const constraint: Check<Schema> = shape({
  type: notInCombination,
  title: notInCombination,
  description: notInCombination,
  nullable: notInCombination,
  default: (_, site) => notInCombination(true, site),
  additionalProperties: ifFeature(
    'allowsNoAdditionalPropertiesInCombinations',
    (values, site) => values && notInCombination(values, site),
    notInCombination,
  ),
  properties: (properties, site) => {
    if (properties.metadata) site.at({ key: 'metadata' }).forbidden(`"metadata" cannot be described ${IN_COMBINATION}`);
  },
  'x-kubernetes-preserve-unknown-fields': notInCombination,
  'x-kubernetes-embedded-resource': notInCombination,
  'x-kubernetes-int-or-string': notInCombination,
  'x-kubernetes-list-type': notInCombination,
  'x-kubernetes-list-map-keys': notInCombination,
  'x-kubernetes-map-type': notInCombination,
  'x-kubernetes-validations': notInCombination,
});

export function checkStructure(node: SchemaNode): void {
  const { schema, site } = node;
  if (node.isConstraint) {
    if (!isIntOrStringChoice(node)) constraint(schema, site);
    return;
  }
  const isIntOrString = schema['x-kubernetes-int-or-string'];
  const preservesUnknown = schema['x-kubernetes-preserve-unknown-fields'];
  if (schema['x-kubernetes-embedded-resource']) checkEmbedded(schema, site);
  else if (!schema.type && !isIntOrString && !preservesUnknown)
    site
      .at('type')
      .required('this schema needs a type; to allow any value, set x-kubernetes-preserve-unknown-fields: true');
  else if (!node.parent && schema.type) expectType(schema, site, 'object', 'the root of the schema');
  else if (schema.type === 'array' && !itemsOf(schema))
    site.at('items').required('an array needs a schema for its items');

  if (isIntOrString) {
    for (const keyword of ['x-kubernetes-preserve-unknown-fields', 'x-kubernetes-embedded-resource'] as const)
      if (schema[keyword])
        site.at(keyword).invalid(`${keyword} and x-kubernetes-int-or-string exclude each other; keep one`);
  }
  if (isResource(node)) checkResource(node);
  if (!node.parent) checkRoot(schema, site);
}

export function expectType({ type }: Schema, site: Site, expected: string, subject: string): void {
  if (!type) site.at('type').required(`${subject} needs type: ${expected}`);
  else if (type !== expected)
    site.at('type').invalid(`the type is ${show(type)}, but ${subject} needs type: ${expected}`);
}

function checkEmbedded(schema: Schema, site: Site): void {
  expectType(schema, site, 'object', 'an embedded resource');
  if (!schema.properties && !schema['x-kubernetes-preserve-unknown-fields'])
    site
      .at('properties')
      .required('an embedded resource needs properties, or x-kubernetes-preserve-unknown-fields: true');
}

function checkResource({ schema, site, parent }: SchemaNode): void {
  if (schema.additionalProperties !== undefined) {
    const subject = parent ? 'an embedded resource' : 'the root of the schema';
    site.at('additionalProperties').forbidden(`${subject} cannot be a map; use x-kubernetes-preserve-unknown-fields`);
  }
  for (const [key, type] of RESOURCE_FIELD_TYPES) {
    const field = propertyOf(schema, key);
    if (field) expectType(field, site.at('properties', { key }), type, `a resource's ${key}`);
  }
}

function checkRoot(root: Schema, site: Site): void {
  const metadata = propertyOf(root, 'metadata') ?? {};
  const surplus = [
    ...keywordsOf(metadata, site.release).filter((keyword) => !['type', 'default', 'properties'].includes(keyword)),
    ...Object.keys(metadata.properties ?? {}).filter((name) => name !== 'name' && name !== 'generateName'),
  ];
  if (surplus.length > 0)
    site
      .at('properties', { key: 'metadata' })
      .forbidden(`the schema of metadata may only restrict name and generateName; remove ${listed(surplus.map(show))}`);
  checkCombinationsDeclared(root, site, root, site);
}

/** The server asks this only of the combinations at the root. */
function checkCombinationsDeclared(narrowing: Schema, site: Site, declared: Schema, declaredSite: Site): void {
  for (const keyword of COMBINATIONS)
    for (const [index, inner] of (narrowing[keyword] ?? []).entries())
      checkDeclared(inner, site.at(keyword, index), declared, declaredSite);
  if (narrowing.not) checkDeclared(narrowing.not, site.at('not'), declared, declaredSite);
}

function checkDeclared(narrowing: Schema, site: Site, declared: Schema | undefined, declaredSite: Site): void {
  if (!declared) {
    declaredSite.required(`${formatPath(pathInSchema(site))} restricts this, so it must be declared here too`);
    return;
  }
  checkCombinationsDeclared(narrowing, site, declared, declaredSite);
  const items = itemsOf(narrowing);
  if (items) checkDeclared(items, site.at('items'), itemsOf(declared), declaredSite.at('items'));
  for (const [key, inner] of Object.entries(narrowing.properties ?? {}))
    checkDeclared(
      inner,
      site.at('properties', { key }),
      propertyOf(declared, key),
      declaredSite.at('properties', { key }),
    );
}

/** The one place where a combination may state types: `anyOf: [{type: integer}, {type: string}]`, also first in allOf. */
function isIntOrStringChoice({ via, parent, site }: SchemaNode): boolean {
  if (via !== 'anyOf' || !parent) return false;
  const outer = parent.parent;
  const isFirstOfAll = outer && !outer.isConstraint && outer.schema.allOf?.[0] === parent.schema;
  if (parent.isConstraint && !isFirstOfAll) return false;
  const choices = parent.schema.anyOf ?? [];
  if (choices.length !== 2 || choices[0]?.type !== 'integer' || choices[1]?.type !== 'string') return false;
  return choices.every((choice) => keywordsOf(choice, site.release).length === 1);
}
