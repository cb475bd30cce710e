// A CRD's openAPIV3Schema, compiled. The CRD itself may be broken, so whatever has the wrong type counts as absent.
import { isPassword } from '../../manifest/secrets.js';
import { canonicalJson, isNumeric, isObject, type Json, type JsonObject, listAt, objectAt } from '../../object/json.js';

const VALIDATIONS = 'x-kubernetes-validations';

/** Its properties are compiled when they are first read, since an object uses a small part of most schemas. */
export class Structural {
  /** Empty if any type will do. */
  readonly type: string;
  readonly format: string;
  readonly nullable: boolean;
  readonly default?: Json;
  /** The choices, by their canonical JSON. */
  readonly enum?: Map<string, Json>;
  readonly pattern: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum: boolean;
  readonly exclusiveMaximum: boolean;
  readonly multipleOf?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly minProperties?: number;
  readonly maxProperties?: number;
  readonly required: string[];
  readonly additionalProperties?: Structural | boolean;
  readonly items?: Structural;
  readonly allOf: Structural[];
  readonly anyOf: Structural[];
  readonly oneOf: Structural[];
  readonly not?: Structural;
  readonly intOrString: boolean;
  readonly preserveUnknownFields: boolean;
  readonly embeddedResource: boolean;
  readonly mapType: string;
  readonly listType: string;
  readonly listMapKeys: string[];
  /** The entries of x-kubernetes-validations, as written. */
  readonly validations: Json[];
  readonly #written: JsonObject;
  #properties: Map<string, Structural> | undefined;
  #defaulted: [name: string, schema: Structural][] | undefined;
  #hasValidations: boolean | undefined;
  #hasPasswords: boolean | undefined;

  constructor(written: Json | undefined) {
    const schema = objectAt(written);
    const choices = list(schema.enum);
    const additional = schema.additionalProperties;
    this.#written = schema;
    this.type = text(schema.type);
    this.format = text(schema.format);
    this.nullable = schema.nullable === true;
    this.default = schema.default ?? undefined;
    this.enum = choices.length > 0 ? new Map(choices.map((choice) => [canonicalJson(choice), choice])) : undefined;
    this.pattern = text(schema.pattern);
    this.minimum = number(schema.minimum);
    this.maximum = number(schema.maximum);
    this.exclusiveMinimum = schema.exclusiveMinimum === true;
    this.exclusiveMaximum = schema.exclusiveMaximum === true;
    this.multipleOf = number(schema.multipleOf);
    this.minLength = number(schema.minLength);
    this.maxLength = number(schema.maxLength);
    this.minItems = number(schema.minItems);
    this.maxItems = number(schema.maxItems);
    this.minProperties = number(schema.minProperties);
    this.maxProperties = number(schema.maxProperties);
    this.required = list(schema.required).filter(isText);
    this.additionalProperties = typeof additional === 'boolean' ? additional : nested(additional);
    this.items = nested(schema.items);
    this.allOf = list(schema.allOf).map(compileStructural);
    this.anyOf = list(schema.anyOf).map(compileStructural);
    this.oneOf = list(schema.oneOf).map(compileStructural);
    this.not = nested(schema.not);
    this.intOrString = schema['x-kubernetes-int-or-string'] === true;
    this.preserveUnknownFields = schema['x-kubernetes-preserve-unknown-fields'] === true;
    this.embeddedResource = schema['x-kubernetes-embedded-resource'] === true;
    this.mapType = text(schema['x-kubernetes-map-type']);
    this.listType = text(schema['x-kubernetes-list-type']);
    this.listMapKeys = list(schema['x-kubernetes-list-map-keys']).filter(isText);
    this.validations = list(schema[VALIDATIONS]);
  }

  get properties(): ReadonlyMap<string, Structural> {
    this.#properties ??= new Map(
      Object.entries(objectAt(this.#written, 'properties')).map(([name, inner]) => [name, new Structural(inner)]),
    );
    return this.#properties;
  }

  /** The properties that have a default. */
  get defaulted(): readonly [name: string, schema: Structural][] {
    this.#defaulted ??= [...this.properties].filter(([, property]) => property.default !== undefined);
    return this.#defaulted;
  }

  /** Whether it, or a schema within it, has CEL rules. */
  get hasValidations(): boolean {
    this.#hasValidations ??= holds(this.#written, (schema) => listAt(schema, VALIDATIONS).length > 0);
    return this.#hasValidations;
  }

  /** Whether it, or a schema within it, has `format: password`. */
  get hasPasswords(): boolean {
    this.#hasPasswords ??= holds(this.#written, isPassword);
    return this.#hasPasswords;
  }

  /** With these in place of its own of the same names. */
  withProperties(properties: ReadonlyMap<string, Structural>): Structural {
    const copy = new Structural(this.#written);
    copy.#properties = new Map([...this.properties, ...properties]);
    return copy;
  }
}

export function compileStructural(schema: Json | undefined): Structural {
  return new Structural(schema);
}

export function memberSchema({ properties, additionalProperties }: Structural, key: string): Structural | undefined {
  return properties.get(key) ?? (typeof additionalProperties === 'object' ? additionalProperties : undefined);
}

function holds(schema: Json | undefined, isSought: (schema: JsonObject) => boolean): boolean {
  if (!isObject(schema)) return false;
  const { properties, items, additionalProperties } = schema;
  return (
    isSought(schema) ||
    holds(items, isSought) ||
    holds(additionalProperties, isSought) ||
    (isObject(properties) && Object.values(properties).some((inner) => holds(inner, isSought)))
  );
}

const isText = (value: Json | undefined): value is string => typeof value === 'string';
const text = (value: Json | undefined): string => (isText(value) ? value : '');
const number = (value: Json | undefined): number | undefined => (isNumeric(value) ? Number(value) : undefined);
const list = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
const nested = (value: Json | undefined): Structural | undefined =>
  isObject(value) ? new Structural(value) : undefined;
