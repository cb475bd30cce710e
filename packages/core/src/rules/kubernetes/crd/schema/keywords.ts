// The parts of OpenAPI that a CRD's schema may not use, wherever they stand.

import { isGoPattern } from '../../../../object/go-pattern.js';
import { show } from '../../../../object/show.js';
import { type Check, ifFeature, oneOf, ratcheted, shape, syntax } from '../../checks/index.js';
import { isResource, resourceFieldAround, type Schema, type SchemaNode } from './nodes.js';

function unsupported(advice: string): Check<unknown> {
  return (_, site) => site.forbidden(`the schema of a CRD cannot use ${show(site.name)}; ${advice}`);
}

function regularExpression(allowsAliases: boolean): Check<string> {
  return syntax((pattern) =>
    isGoPattern(pattern, allowsAliases)
      ? undefined
      : "is not a regular expression in Go's syntax (RE2), which has no lookaround or backreferences",
  );
}

const knownType: Check<string> = ratcheted(oneOf('object', 'array', 'string', 'integer', 'number', 'boolean'));

const keywords: Check<Schema> = shape(
  {
    type: (type, site) => {
      if (type === 'null') site.forbidden('the type cannot be "null"; give another type, with nullable: true');
      else knownType(type, site);
    },
    id: unsupported('remove it'),
    $schema: unsupported('remove it'),
    $ref: unsupported('write the schema out in its place'),
    definitions: unsupported('write each schema out where it is used'),
    dependencies: unsupported('use a rule in x-kubernetes-validations'),
    patternProperties: unsupported('use additionalProperties'),
    additionalItems: unsupported('describe all items with "items"'),
    uniqueItems: unsupported('use x-kubernetes-list-type: set'),
    items: (items, site) => {
      if (Array.isArray(items) && items.length > 0)
        site.forbidden('"items" is a list, but must be one schema for all items');
    },
    pattern: ifFeature('allowsUnicodeClassAliases', regularExpression(true), regularExpression(false)),
    'x-kubernetes-preserve-unknown-fields': (preserves, site) => {
      if (!preserves) site.invalid('the value is false, but can only be true; remove it');
    },
  },
  ({ properties, additionalProperties = true }, site) => {
    if (properties && additionalProperties !== true)
      site
        .at('additionalProperties')
        .forbidden('"properties" and "additionalProperties" exclude each other; unknown fields are pruned anyway');
  },
);

export function checkKeywords(node: SchemaNode): void {
  const { schema, site } = node;
  keywords(schema, site);
  const isEmbedded = node.parent && isResource(node);
  const around = (isEmbedded || schema.default !== undefined) && resourceFieldAround(node);
  if (!around) return;
  if (isEmbedded)
    site
      .at('x-kubernetes-embedded-resource')
      .forbidden(`a resource cannot be embedded in the ${around.name} of another`);
  else if (!around.parent?.parent)
    site.at('default').forbidden(`the object's own ${around.name} cannot have defaults; remove it`);
  else if (isInMapBelow(node, around))
    site.at('default').forbidden(`the values of a map in a resource's ${around.name} cannot have defaults; remove it`);
}

function isInMapBelow(node: SchemaNode, top: SchemaNode): boolean {
  return node !== top && (node.via === 'additionalProperties' || isInMapBelow(node.parent ?? top, top));
}
