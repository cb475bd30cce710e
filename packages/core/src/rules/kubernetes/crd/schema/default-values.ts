// A default must be a value that its own schema accepts as it stands: the server does not fill in the defaults within it.
import type { FieldPath } from '../../../../object/field-path.js';
import type { Finding, RuleFinding } from '../../../../object/finding.js';
import { isObject, type Json, type JsonObject } from '../../../../object/json.js';
import { Catalog } from '../../../../schema/built-in/catalog.js';
import { decodeBuiltIn } from '../../../../schema/built-in/decode.js';
import { checkEmbeddedResource } from '../../../../schema/custom/embedded.js';
import { compileStructural, type Structural } from '../../../../schema/custom/structural.js';
import { findUnknownFields } from '../../../../schema/custom/unknown-fields.js';
import { validateValue } from '../../../../schema/custom/validate.js';
import { unknownField } from '../../decoding.js';
import { isResource, resourceFieldAround, type SchemaNode } from './nodes.js';

export function checkDefault(node: SchemaNode): void {
  const value = node.schema.default;
  if (value === undefined || isInMap(node)) return;
  const { site } = node;
  const schema = compileStructural(node.schema as Json);
  schema.embeddedResource = isResource(node);
  loosenAsForDefaults(schema);

  const field = resourceFieldAround(node);
  const formFaults = field ? faultsAsResourceField(value, node, field) : unknownFieldsIn(value, schema, site.minor);
  const faults = formFaults.length > 0 ? formFaults : validateValue(value, schema);
  site
    .at('default')
    .adopt(faults.map((fault) => ({ ...fault, message: `the default does not fit: ${fault.message}` })));
}

/** The server never looks at the defaults below additionalProperties. */
function isInMap(node: SchemaNode | undefined): boolean {
  return node !== undefined && (node.via === 'additionalProperties' || isInMap(node.parent));
}

/** In a default, the server checks neither x-kubernetes-int-or-string nor that the items of a list differ. */
function loosenAsForDefaults(schema: Structural): void {
  schema.intOrString = false;
  schema.listType = '';
  for (const inner of [...schema.properties.values(), schema.items, schema.additionalProperties])
    if (typeof inner === 'object') loosenAsForDefaults(inner);
}

function unknownFieldsIn(value: Json, schema: Structural, minor: number): Finding[] {
  // The root of a schema counts as a resource, so the value is put one level down.
  const holder = { ...compileStructural({}), properties: new Map([['value', schema]]) };
  return findUnknownFields({ value }, holder, (metadata, path) => metadataFaults(metadata, path, minor)).map(
    (fault) => ({
      ...fault,
      field: fault.field.slice(1),
    }),
  );
}

/** Judges the smallest resource that has the default in its place. */
function faultsAsResourceField(value: Json, node: SchemaNode, field: SchemaNode): Finding[] {
  let whole = value;
  for (let inner = node; inner !== field.parent && inner.parent; inner = inner.parent)
    whole = inner.name === undefined ? [whole] : { [inner.name]: whole };
  const resource: JsonObject = { apiVersion: 'v1', kind: 'Example', ...(isObject(whole) && whole) };
  const undecodable = metadataFaults(resource.metadata, [], node.site.minor);
  const faults = undecodable.length > 0 ? undecodable : checkEmbeddedResource(resource, []);
  return faults.map((fault) => ({ ...fault, field: [] }));
}

/** Unknown fields of metadata are dropped without a word. */
function metadataFaults(metadata: Json | undefined, path: FieldPath, minor: number): RuleFinding[] {
  const { findings } = decodeBuiltIn(metadata, 'meta.v1.ObjectMeta', new Catalog(minor), { path });
  return findings.filter(({ rule }) => rule !== unknownField.id);
}
