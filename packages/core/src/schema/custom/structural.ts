// A CRD's openAPIV3Schema, compiled. The CRD itself may be broken, so whatever has the wrong type counts as absent.
import { isPassword } from '../../manifest/secrets.js';
import { canonicalJson, isNumeric, isObject, type Json, type JsonObject, listAt, objectAt } from '../../object/json.js';

const VALIDATIONS = 'x-kubernetes-validations';

/** A base class, since the fields of a class cannot read the arguments of its own constructor. */
class Written {
  protected readonly written: JsonObject;

  constructor(schema: Json | undefined) {
    this.written = objectAt(schema);
  }
}

/** Its properties are compiled when they are first read, since an object uses a small part of most schemas. */
export class Structural extends Written {
  /** Empty if any type will do. */
  readonly type = text(this.written.type);
  readonly format = text(this.written.format);
  readonly nullable = this.written.nullable === true;
  readonly default = this.written.default ?? undefined;
  /** The choices, by their canonical JSON. */
  readonly enum = choicesOf(list(this.written.enum));
  readonly pattern = text(this.written.pattern);
  readonly minimum = number(this.written.minimum);
  readonly maximum = number(this.written.maximum);
  readonly exclusiveMinimum = this.written.exclusiveMinimum === true;
  readonly exclusiveMaximum = this.written.exclusiveMaximum === true;
  readonly multipleOf = number(this.written.multipleOf);
  readonly minLength = number(this.written.minLength);
  readonly maxLength = number(this.written.maxLength);
  readonly minItems = number(this.written.minItems);
  readonly maxItems = number(this.written.maxItems);
  readonly minProperties = number(this.written.minProperties);
  readonly maxProperties = number(this.written.maxProperties);
  readonly required = list(this.written.required).filter(isText);
  readonly additionalProperties = flagOrNested(this.written.additionalProperties);
  readonly items = nested(this.written.items);
  readonly allOf: Structural[] = list(this.written.allOf).map(compile);
  readonly anyOf: Structural[] = list(this.written.anyOf).map(compile);
  readonly oneOf: Structural[] = list(this.written.oneOf).map(compile);
  readonly not = nested(this.written.not);
  readonly intOrString = this.written['x-kubernetes-int-or-string'] === true;
  readonly preserveUnknownFields = this.written['x-kubernetes-preserve-unknown-fields'] === true;
  readonly embeddedResource = this.written['x-kubernetes-embedded-resource'] === true;
  readonly mapType = text(this.written['x-kubernetes-map-type']);
  readonly listType = text(this.written['x-kubernetes-list-type']);
  readonly listMapKeys = list(this.written['x-kubernetes-list-map-keys']).filter(isText);
  /** The entries of x-kubernetes-validations, as written. */
  readonly validations = list(this.written[VALIDATIONS]);
  #properties: Map<string, Structural> | undefined;
  #defaulted: [name: string, schema: Structural][] | undefined;
  #hasValidations: boolean | undefined;
  #hasPasswords: boolean | undefined;

  get properties(): ReadonlyMap<string, Structural> {
    this.#properties ??= new Map(
      Object.entries(objectAt(this.written, 'properties')).map(([name, inner]) => [name, new Structural(inner)]),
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
    this.#hasValidations ??= holds(this.written, (schema) => listAt(schema, VALIDATIONS).length > 0);
    return this.#hasValidations;
  }

  /** Whether it, or a schema within it, has `format: password`. */
  get hasPasswords(): boolean {
    this.#hasPasswords ??= holds(this.written, isPassword);
    return this.#hasPasswords;
  }

  /** With these in place of its own of the same names. */
  withProperties(properties: ReadonlyMap<string, Structural>): Structural {
    const copy = new Structural(this.written);
    copy.#properties = new Map([...this.properties, ...properties]);
    return copy;
  }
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

const compile = (value: Json): Structural => new Structural(value);
const flagOrNested = (value: Json | undefined): Structural | boolean | undefined =>
  typeof value === 'boolean' ? value : nested(value);
const choicesOf = (choices: Json[]): Map<string, Json> | undefined =>
  choices.length > 0 ? new Map(choices.map((choice) => [canonicalJson(choice), choice])) : undefined;
