// The CEL types of a CRD's schema, with the largest size that a value of each can have.

import { MAX_REQUEST_BYTES } from '../../object/sizes.js';
import type { Release } from '../../release/release.js';
import type { apiextensions } from '../../release/types.js';
import {
  BOOL,
  BYTES,
  type CelType,
  DOUBLE,
  DURATION,
  DYN,
  INT,
  listOf,
  mapOf,
  objectNamed,
  optionalOf,
  STRING,
  TIMESTAMP,
} from '../declarations/types.js';
import type { Environment } from './checked.js';
import { escapeProperty } from './escape.js';

type Schema = apiextensions.JSONSchemaProps;

/** How large a value and its members can be. */
export interface Extent {
  /** In bytes, items or entries. The server counts 0 for what has no size. */
  readonly maxSize: number;
  readonly element?: Extent;
  readonly key?: Extent;
  /** By escaped name. */
  fields?(): ReadonlyMap<string, SchemaType>;
}

export interface SchemaType extends Extent {
  readonly type: CelType;
  /** The least that a value takes up in JSON, which bounds how many fit in a request. */
  readonly minBytes: number;
}

/** A whole request, less the quotes or brackets around the value. */
const MAX_CONTENT_BYTES = MAX_REQUEST_BYTES - 2;
const MAX_BYTES_PER_CHARACTER = 4;
const MAX_NAME_LENGTH = 253;
const TEXT: Schema = { type: 'string' };
const SCALARS = new Map<string | undefined, SchemaType>([
  ['boolean', { type: BOOL, maxSize: 0, minBytes: 4 }],
  ['integer', { type: INT, maxSize: 0, minBytes: 1 }],
  ['number', { type: DOUBLE, maxSize: 0, minBytes: 1 }],
]);
const TIMES = new Map<string | undefined, SchemaType>([
  ['duration', { type: DURATION, maxSize: 32, minBytes: 3 }],
  ['date', { type: TIMESTAMP, maxSize: 12, minBytes: 12 }],
  ['date-time', { type: TIMESTAMP, maxSize: 32, minBytes: 21 }],
]);

/** An object's type is named after its place, so two objects of the same shape differ, as they do on the server. */
export class SchemaTypes {
  readonly #objects = new Map<string, () => ReadonlyMap<string, SchemaType>>();
  readonly #fieldTypes = new Map<string, ReadonlyMap<string, CelType>>();

  constructor(private readonly release: Release) {}

  /** Undefined for what an expression cannot see: a value of no stated type, or a list or map of such. */
  of(schema: Schema, name: string, isResource = schema['x-kubernetes-embedded-resource']): SchemaType | undefined {
    if (schema['x-kubernetes-int-or-string']) {
      const maxSize =
        (this.release.has('celEstimatesIntOrStringSizes') ? maxBytesOf(schema) : undefined) ?? MAX_CONTENT_BYTES;
      return { type: DYN, maxSize, minBytes: 1 };
    }
    if (schema.type === 'string') return stringOf(schema);
    if (schema.type === 'array') return this.#list(schema, name);
    if (schema.type !== 'object') return SCALARS.get(schema.type);
    const values = schema.additionalProperties;
    if (typeof values === 'object') return this.#map(schema, values, name);
    return this.#object(
      schema,
      isResource ? withResourceFields(schema, this.release) : (schema.properties ?? {}),
      name,
    );
  }

  /** What a rule on a value of this type can refer to. */
  declarationsFor(self: CelType, hasOptionalOldSelf = false): Pick<Environment, 'variables' | 'fieldsOf'> {
    const variables = new Map(Object.entries({ self, oldSelf: hasOptionalOldSelf ? optionalOf(self) : self }));
    return { variables, fieldsOf: this.fieldsOf };
  }

  readonly fieldsOf = (typeName: string): ReadonlyMap<string, CelType> | undefined => {
    const fields = this.#objects.get(typeName);
    if (fields && !this.#fieldTypes.has(typeName))
      this.#fieldTypes.set(typeName, new Map([...fields()].map(([name, { type }]) => [name, type])));
    return this.#fieldTypes.get(typeName);
  };

  #list({ items, maxItems }: Schema, name: string): SchemaType | undefined {
    const element = items && !Array.isArray(items) ? this.of(items, `${name}[*]`) : undefined;
    if (!element) return undefined;
    const maxSize = limitOf(maxItems) ?? Math.floor(MAX_CONTENT_BYTES / (element.minBytes + 1));
    return { type: listOf(element.type), element, maxSize, minBytes: 2 };
  }

  #map({ maxProperties }: Schema, values: Schema, name: string): SchemaType | undefined {
    const element = this.of(values, `${name}[*]`);
    if (!element) return undefined;
    const maxSize = limitOf(maxProperties) ?? Math.floor(MAX_CONTENT_BYTES / (element.minBytes + 6));
    return { type: mapOf(STRING, element.type), key: { maxSize: 0 }, element, maxSize, minBytes: 2 };
  }

  /** Most fields are never mentioned, so they are only looked at on demand. */
  #object({ required }: Schema, properties: Record<string, Schema>, name: string): SchemaType {
    const typeOfField = (key: string): SchemaType | undefined =>
      this.of(properties[key] as Schema, `${name}.${escapeProperty(key) ?? JSON.stringify(key)}`);
    let minBytes = 2;
    for (const key of new Set(required)) {
      const field = Object.hasOwn(properties, key) && properties[key]?.default === undefined && typeOfField(key);
      if (field) minBytes += Buffer.byteLength(key) + field.minBytes + 4;
    }
    let known: Map<string, SchemaType> | undefined;
    const fields = (): ReadonlyMap<string, SchemaType> => {
      known ??= new Map(
        Object.keys(properties).flatMap((key) => {
          const [escaped, field] = [escapeProperty(key), typeOfField(key)];
          return escaped && field ? [[escaped, field]] : [];
        }),
      );
      return known;
    };
    this.#objects.set(name, fields);
    return { type: objectNamed(name), fields, maxSize: 0, minBytes };
  }
}

export function limitOf(limit: number | bigint | undefined): number | undefined {
  return limit === undefined ? undefined : Math.max(0, Number(limit));
}

function maxBytesOf({ maxLength }: Schema): number | undefined {
  const characters = limitOf(maxLength);
  return characters && characters * MAX_BYTES_PER_CHARACTER;
}

function stringOf(schema: Schema): SchemaType {
  if (schema.format === 'byte')
    return { type: BYTES, maxSize: limitOf(schema.maxLength) ?? MAX_CONTENT_BYTES, minBytes: 2 };
  const longestChoice = schema.enum?.length
    ? schema.enum.reduce<number>(
        (most, choice) => Math.max(most, typeof choice === 'string' ? Buffer.byteLength(choice) : 0),
        0,
      )
    : undefined;
  const maxSize = maxBytesOf(schema) ?? longestChoice ?? MAX_CONTENT_BYTES;
  return TIMES.get(schema.format) ?? { type: STRING, maxSize, minBytes: 2 };
}

/** Unless the schema declares all of these itself, the server's own declarations replace whatever it says of them. */
function withResourceFields({ properties = {} }: Schema, release: Release): Record<string, Schema> {
  const { apiVersion, kind, metadata } = properties;
  const declared = [apiVersion, kind, metadata?.properties?.name, metadata?.properties?.generateName];
  if (declared.every((field) => field?.type === 'string')) return properties;
  const bounded = (field: string, limit: number): Schema =>
    release.has('celEstimatesNameSizes')
      ? { ...TEXT, maxLength: Math.min(limitOf(metadata?.properties?.[field]?.maxLength) ?? limit, limit) }
      : TEXT;
  const names = { name: bounded('name', MAX_NAME_LENGTH), generateName: bounded('generateName', MAX_NAME_LENGTH - 1) };
  return {
    ...properties,
    apiVersion: TEXT,
    kind: TEXT,
    metadata: { type: 'object', properties: names },
  };
}
