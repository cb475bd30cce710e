// Turns a server's OpenAPI documents into the names and types that decoding needs.
import { type Json, type JsonObject, listAt, objectAt, stringAt } from '../object/json.js';
import type { KindData, TypeExpression } from './data-format.js';

/** A kind that can be created, as discovery lists it. */
export interface DiscoveredKind extends Omit<KindData, 'type'> {
  apiVersion: string;
  kind: string;
}

interface OpenApiSchema {
  $ref?: string;
  allOf?: OpenApiSchema[];
  type?: string;
  format?: string;
  default?: unknown;
  items?: OpenApiSchema;
  properties?: Record<string, OpenApiSchema>;
  additionalProperties?: OpenApiSchema;
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-patch-strategy'?: string;
  'x-kubernetes-patch-merge-key'?: string;
}

type Definitions = Record<string, OpenApiSchema>;

/** Go types with a decoder of their own, which OpenAPI describes loosely or not at all. */
const SELF_DECODING: Record<string, TypeExpression> = {
  'resource.Quantity': 'quantity',
  'intstr.IntOrString': 'intOrString',
  'meta.v1.Time': 'time',
  'meta.v1.MicroTime': 'microTime',
  'meta.v1.FieldsV1': 'any',
  'runtime.RawExtension': 'any',
  'apiextensions.v1.JSON': 'any',
  'apiextensions.v1.JSONSchemaPropsOrArray': 'schemaOrSchemas',
  'apiextensions.v1.JSONSchemaPropsOrBool': 'schemaOrBoolean',
  'apiextensions.v1.JSONSchemaPropsOrStringArray': 'schemaOrStrings',
};

/** A definition is named after its Go package, or after its CRD's group. */
const BUILT_IN_DEFINITION = /^io\.k8s\.(?:api|apiextensions-apiserver|kube-aggregator)\./;

/** The kinds and types of one server. */
export class ServerSchema {
  /** By `APIVERSION KIND`. */
  readonly kinds = new Map<string, KindData>();
  readonly types = new Map<string, Record<string, TypeExpression>>();
  readonly atomic = new Set<string>();
  /** What no type expression describes. Such a field takes any value. */
  readonly undescribed: string[] = [];

  /** Adds the kind and every type that it reaches. False if the document, that of its API version, has no such built-in kind. */
  add({ apiVersion, kind, plural, namespaced }: DiscoveredKind, document: JsonObject): boolean {
    const definitions = objectAt(document, 'components', 'schemas');
    const reference = Object.keys(definitions).find(
      (name) => BUILT_IN_DEFINITION.test(name) && describesKind(definitions[name], apiVersion, kind),
    );
    if (reference === undefined) return false;
    this.kinds.set(`${apiVersion} ${kind}`, {
      type: this.#named(reference, definitions as Definitions),
      plural,
      namespaced,
    });
    return true;
  }

  #expressionOf(schema: OpenApiSchema, definitions: Definitions): TypeExpression {
    const nested = (inner: OpenApiSchema): TypeExpression => this.#expressionOf(inner, definitions);
    const reference = referenceOf(schema);
    if (reference) return this.#named(reference, definitions);
    if (schema.type === 'array' && schema.items) return `[${mergeKeysOf(schema, definitions)}]${nested(schema.items)}`;
    if (schema.type === 'object' && schema.additionalProperties)
      return `{${schema['x-kubernetes-map-type'] === 'atomic' ? '=' : ''}}${nested(schema.additionalProperties)}`;
    if (schema.type === 'integer' && (schema.format === 'int32' || schema.format === 'int64')) return schema.format;
    if (schema.type === 'string') return schema.format === 'byte' ? 'bytes' : 'string';
    if (schema.type === 'boolean' || schema.type === 'number') return schema.type;
    this.undescribed.push(JSON.stringify(schema));
    return 'any';
  }

  #named(reference: string, definitions: Definitions): TypeExpression {
    const name = /(?:\w+\.)(?:v\d\w*\.)?\w+$/.exec(reference)?.[0] ?? reference;
    if (SELF_DECODING[name]) return SELF_DECODING[name];
    if (this.types.has(name)) return name;
    const definition = definitions[reference];
    if (definition?.type !== 'object') {
      this.undescribed.push(reference);
      return 'any';
    }
    if (definition['x-kubernetes-map-type'] === 'atomic') this.atomic.add(name);
    const fields: Record<string, TypeExpression> = {};
    this.types.set(name, fields);
    for (const [field, inner] of Object.entries(definition.properties ?? {})) {
      const expression = this.#expressionOf(inner, definitions);
      fields[field] = inner.default && this.types.has(expression) ? `${expression}!` : expression;
    }
    return name;
  }
}

/** Whether a definition in an OpenAPI document is that of the kind. */
export function describesKind(definition: Json | undefined, apiVersion: string, kind: string): boolean {
  return listAt(definition, 'x-kubernetes-group-version-kind').some(
    (type) =>
      stringAt(type, 'kind') === kind &&
      [stringAt(type, 'group'), stringAt(type, 'version')].filter(Boolean).join('/') === apiVersion,
  );
}

function referenceOf(schema: OpenApiSchema | undefined): string | undefined {
  return (schema?.allOf?.[0] ?? schema)?.$ref?.replace('#/components/schemas/', '');
}

/** Where a list has no list type, the server goes by its strategy for patches. */
function mergeKeysOf(list: OpenApiSchema, definitions: Definitions): string {
  const patchKey = list['x-kubernetes-patch-merge-key'];
  const byPatchStrategy = list['x-kubernetes-patch-strategy']?.includes('merge')
    ? patchKey
      ? 'map'
      : 'set'
    : 'atomic';
  const listType = list['x-kubernetes-list-type'] ?? byPatchStrategy;
  if (listType !== 'map') return listType === 'set' ? '=' : '';
  const fields = definitions[referenceOf(list.items) ?? '']?.properties;
  return (list['x-kubernetes-list-map-keys'] ?? [patchKey ?? ''])
    .map((key) => (fields?.[key]?.default === undefined ? key : `${key}=${JSON.stringify(fields[key].default)}`))
    .join(',');
}
