// Reads one running server's discovery and OpenAPI documents, and keeps what decoding needs.
import type { KindData, TypeExpression } from '../../packages/core/src/release/data-format.js';
import type { Api } from '../../packages/testkit/src/index.js';

export interface ServerSchema {
  kinds: Map<string, KindData>;
  types: Map<string, Record<string, TypeExpression>>;
  atomic: Set<string>;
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
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
}

interface Resource {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs: string[];
}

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

export async function readServerSchema(api: Api): Promise<ServerSchema> {
  const result: ServerSchema = { kinds: new Map(), types: new Map(), atomic: new Set() };
  const { groups } = await api.get<{ groups: { versions: { groupVersion: string }[] }[] }>('/apis');
  const apiVersions = ['v1', ...groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => groupVersion))];

  for (const apiVersion of apiVersions) {
    const path = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
    const { resources } = await api.get<{ resources: Resource[] }>(path);
    const { components } = await api.get<{ components: { schemas: Record<string, OpenApiSchema> } }>(
      `/openapi/v3${path}`,
    );
    for (const { name, kind, namespaced, verbs } of resources) {
      if (name.includes('/') || !verbs.includes('create')) continue;
      const definition = Object.entries(components.schemas).find(([, schema]) => describes(schema, apiVersion, kind));
      if (!definition) throw new Error(`${apiVersion} ${kind} has no OpenAPI schema`);
      const type = expressionOf({ $ref: definition[0] }, components.schemas, result);
      result.kinds.set(`${apiVersion} ${kind}`, { type, plural: name, namespaced });
    }
  }
  return result;
}

function describes(schema: OpenApiSchema, apiVersion: string, kind: string): boolean {
  return (schema['x-kubernetes-group-version-kind'] ?? []).some(
    (entry) => entry.kind === kind && (entry.group ? `${entry.group}/${entry.version}` : entry.version) === apiVersion,
  );
}

/** Also adds every type that the schema reaches to `found`. */
function expressionOf(
  schema: OpenApiSchema,
  definitions: Record<string, OpenApiSchema>,
  found: ServerSchema,
): TypeExpression {
  const nested = (inner: OpenApiSchema): TypeExpression => expressionOf(inner, definitions, found);
  const reference = referenceOf(schema);
  if (reference) {
    const name = /(?:\w+\.)(?:v\d\w*\.)?\w+$/.exec(reference)?.[0] ?? reference;
    if (SELF_DECODING[name]) return SELF_DECODING[name];
    const definition = definitions[reference];
    if (definition?.type !== 'object') throw new Error(`${reference} is no struct: add it to SELF_DECODING`);
    if (definition['x-kubernetes-map-type'] === 'atomic') found.atomic.add(name);
    if (!found.types.has(name)) {
      const fields: Record<string, TypeExpression> = {};
      found.types.set(name, fields);
      for (const [field, inner] of Object.entries(definition.properties ?? {})) {
        const expression = nested(inner);
        fields[field] = inner.default && found.types.has(expression) ? `${expression}!` : expression;
      }
    }
    return name;
  }
  if (schema.type === 'array' && schema.items) return `[${mergeKeysOf(schema, definitions)}]${nested(schema.items)}`;
  if (schema.type === 'object' && schema.additionalProperties)
    return `{${schema['x-kubernetes-map-type'] === 'atomic' ? '=' : ''}}${nested(schema.additionalProperties)}`;
  if (schema.type === 'integer' && (schema.format === 'int32' || schema.format === 'int64')) return schema.format;
  if (schema.type === 'string') return schema.format === 'byte' ? 'bytes' : 'string';
  if (schema.type === 'boolean' || schema.type === 'number') return schema.type;
  throw new Error(`no type expression for ${JSON.stringify(schema)}`);
}

function referenceOf(schema: OpenApiSchema | undefined): string | undefined {
  return (schema?.allOf?.[0] ?? schema)?.$ref?.replace('#/components/schemas/', '');
}

/** Where a list has no list type, the server goes by its strategy for patches. */
function mergeKeysOf(list: OpenApiSchema, definitions: Record<string, OpenApiSchema>): string {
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
