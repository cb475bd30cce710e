// A default must be a value that its own schema accepts as it stands: the server does not fill in the defaults within it.
import type { FieldPath } from '../../../../object/field-path.js';
import type { Finding, RuleFinding } from '../../../../object/finding.js';
import { isObject, type Json, type JsonObject, objectAt } from '../../../../object/json.js';
import type { Release } from '../../../../release/release.js';
import { Catalog } from '../../../../schema/built-in/catalog.js';
import { metadataDecoder } from '../../../../schema/built-in/decode.js';
import { Correlation } from '../../../../schema/custom/correlation.js';
import { Structural } from '../../../../schema/custom/structural.js';
import { findUnknownFields } from '../../../../schema/custom/unknown-fields.js';
import { cel } from '../../cel.js';
import { validateRules } from '../../custom/cel/validate.js';
import { checkEmbeddedResource } from '../../custom/embedded.js';
import { validateValue } from '../../custom/openapi.js';
import { unknownField } from '../../decoding.js';
import { isResource, resourceFieldAround, type SchemaNode } from './nodes.js';

/** The root of a schema counts as a resource, so a default is judged as this field of one. */
const HOLDER_FIELD = 'default';

export function checkDefault(node: SchemaNode): void {
  if (node.schema.default === undefined || isInMap(node)) return;
  const faults = faultsOf(node.schema.default, node);
  node.site.adopt(faults.map((fault) => ({ ...fault, message: `the default does not fit: ${fault.message}` })));
}

function faultsOf(value: Json, node: SchemaNode): Finding[] {
  const { release } = node.site;
  const holder = { [HOLDER_FIELD]: value };
  const own = { ...node.schema, 'x-kubernetes-embedded-resource': isResource(node) };
  const written = { type: 'object', properties: { [HOLDER_FIELD]: own as Json } };
  const schema = new Structural(written);

  const field = resourceFieldAround(node);
  const ofForm = field
    ? faultsAsResourceField(value, node, field)
    : findUnknownFields(holder, schema, (metadata, path) => metadataFaults(metadata, path, release));
  if (ofForm.length > 0) return ofForm;
  const ofValue = validateValue(holder, new Structural(loosened(written)), { release, isDefault: true });
  return ofValue.length > 0 || !schema.hasValidations ? ofValue : brokenRules(holder, schema, release);
}

/** The rules must hold both in a new object and in an update that keeps the default. */
function brokenRules(holder: JsonObject, schema: Structural, release: Release): Finding[] {
  const brokenGiven = (old?: Correlation): Finding[] =>
    validateRules(holder, schema, old, release).filter(({ rule }) => rule === cel.id);
  const whenNew = brokenGiven();
  return whenNew.length > 0 ? whenNew : brokenGiven(new Correlation(holder, holder, schema));
}

/** The server never looks at the defaults below additionalProperties. */
function isInMap(node: SchemaNode | undefined): boolean {
  return node !== undefined && (node.via === 'additionalProperties' || isInMap(node.parent));
}

/** In a default, the server checks neither x-kubernetes-int-or-string nor that the items of a list differ. */
function loosened(schema: Json | undefined): Json | undefined {
  if (!isObject(schema)) return schema;
  const properties = Object.entries(objectAt(schema, 'properties')).map(([name, inner]) => [name, loosened(inner)]);
  return {
    ...schema,
    'x-kubernetes-int-or-string': false,
    'x-kubernetes-list-type': '',
    properties: Object.fromEntries(properties),
    items: loosened(schema.items),
    additionalProperties: loosened(schema.additionalProperties),
  };
}

/** Judges the smallest resource that has the default in its place. */
function faultsAsResourceField(value: Json, node: SchemaNode, field: SchemaNode): Finding[] {
  let whole = value;
  for (let inner = node; inner !== field.parent && inner.parent; inner = inner.parent)
    whole = inner.name === undefined ? [whole] : { [inner.name]: whole };
  const resource: JsonObject = { apiVersion: 'v1', kind: 'Example', ...(isObject(whole) && whole) };
  const undecodable = metadataFaults(resource.metadata, [], node.site.release);
  const faults = undecodable.length > 0 ? undecodable : checkEmbeddedResource(resource, []);
  return faults.map((fault) => ({ ...fault, field: [HOLDER_FIELD] }));
}

/** Unknown fields of metadata are dropped without a word. */
function metadataFaults(metadata: Json | undefined, path: FieldPath, release: Release): RuleFinding[] {
  return metadataDecoder(new Catalog(release))(metadata, path).filter(({ rule }) => rule !== unknownField.id);
}
