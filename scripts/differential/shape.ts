// One view of the server's OpenAPI documents and of CRDs' schemas.
import type { Json } from '../../packages/core/src/object/json.js';

export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  type?: string;
  format?: string;
  description?: string;
  pattern?: string;
  enum?: Json[];
  default?: Json;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  maxProperties?: number;
  required?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-embedded-resource'?: boolean;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-validations'?: { rule: string }[];
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
}

export type Definitions = Record<string, Schema>;

const SCALARS = ['string', 'integer', 'number', 'boolean'] as const;
export type ShapeType = (typeof SCALARS)[number] | 'quantity' | 'intOrString' | 'list' | 'map' | 'struct' | 'any';

export interface Hints {
  words: string[];
  numbers: number[];
}

interface Position {
  /** The field's name. An item has that of its list or map. */
  name: string;
  /** The same wherever the field's struct is used, such as `Probe.httpGet`. */
  id: string;
  /** The id and the field that holds the struct, since rules differ between `livenessProbe` and `readinessProbe`. */
  place: string;
}

export class Shape {
  readonly name: string;
  readonly id: string;
  readonly place: string;
  readonly type: ShapeType;
  readonly schema: Schema;
  readonly #typeName: string;
  #fields: Map<string, Shape> | undefined;
  #item: Shape | undefined;
  #hints: Hints | undefined;

  constructor(
    position: Position,
    schema: Schema,
    private readonly definitions: Definitions,
  ) {
    ({ name: this.name, id: this.id, place: this.place } = position);
    // A nested schema of a CRD may also be a list or a boolean, which OpenAPI cannot say.
    const reference = (schema.allOf?.[0]?.$ref ?? schema.$ref)
      ?.replace('#/components/schemas/', '')
      .replace(/(?<=JSONSchemaProps)Or(Array|Bool)$/, '');
    this.schema = reference ? { ...definitions[reference], ...schema } : schema;
    this.#typeName = reference?.split('.').slice(-3).join('.') ?? this.id;
    this.type = typeOf(this.schema, this.#typeName);
  }

  static root(kind: string, schema: Schema, definitions: Definitions = {}): Shape {
    return new Shape({ name: '', id: kind, place: kind }, schema, definitions);
  }

  /** Made on demand, since a CRD's own schema is recursive. */
  get fields(): Map<string, Shape> {
    this.#fields ??= new Map(
      Object.entries(this.schema.properties ?? {}).map(([name, schema]) => {
        const id = `${this.#typeName}.${name}`;
        return [name, new Shape({ name, id, place: `${this.name}>${id}` }, schema, this.definitions)];
      }),
    );
    return this.#fields;
  }

  /** Of a list's items, a map's values, or whatever is inside a value with no schema. */
  get item(): Shape {
    const inner = this.schema.items ?? this.schema.additionalProperties;
    this.#item ??= new Shape(
      { name: this.name, id: `${this.id}[]`, place: `${this.place}[]` },
      { description: this.schema.description, ...(typeof inner === 'object' && inner) },
      this.definitions,
    );
    return this.#item;
  }

  /** Limits and special values are often stated only in prose or in a CEL rule. */
  get hints(): Hints {
    if (this.#hints) return this.#hints;
    const { description, minimum, maximum, minLength, maxLength, minItems, maxItems, maxProperties } = this.schema;
    const text = [description, ...(this.schema['x-kubernetes-validations'] ?? []).map(({ rule }) => rule)].join(' ');
    const words = text.match(/(?<=["'`])[\w./*:%-]{1,50}(?=["'`])/g) ?? [];
    const stated = (text.match(/(?<![\w.#/-])\d{1,10}(?![\w/]|\.\d)/g) ?? []).map(Number);
    const limits = [minimum, maximum, minLength, maxLength, minItems, maxItems, maxProperties];
    this.#hints = {
      words: [...new Set(words)],
      numbers: [...new Set([...stated, ...limits.filter((limit) => limit !== undefined)])],
    };
    return this.#hints;
  }

  get isItem(): boolean {
    return this.id.endsWith('[]');
  }

  get isComposite(): boolean {
    return this.type === 'struct' || this.type === 'list' || this.type === 'map';
  }

  /** Undefined for a field that the struct does not have. */
  child(key: string | number): Shape | undefined {
    return this.type === 'struct' ? this.fields.get(String(key)) : this.item;
  }
}

function typeOf(schema: Schema, typeName: string): ShapeType {
  if (typeName.endsWith('resource.Quantity')) return 'quantity';
  if (typeName.endsWith('intstr.IntOrString') || schema['x-kubernetes-int-or-string']) return 'intOrString';
  if (schema.properties) return 'struct';
  if (schema.type === 'array') return 'list';
  if (schema.additionalProperties) return 'map';
  return SCALARS.find((scalar) => scalar === schema.type) ?? 'any';
}
