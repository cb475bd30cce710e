// A CRD's openAPIV3Schema, compiled. The CRD itself may be broken, so whatever has the wrong type counts as absent.
import {
  canonicalJson,
  isNumeric,
  isObject,
  type Json,
  listAt,
  objectAt,
  stringAt,
  valueAt,
} from '../../object/json.js';

export interface Structural {
  /** Empty if any type will do. */
  type: string;
  format: string;
  nullable: boolean;
  default?: Json;
  /** By canonical JSON. */
  enum?: Map<string, Json>;
  pattern: string;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum: boolean;
  exclusiveMaximum: boolean;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  maxProperties?: number;
  required: string[];
  properties: Map<string, Structural>;
  additionalProperties?: Structural | boolean;
  items?: Structural;
  allOf: Structural[];
  anyOf: Structural[];
  oneOf: Structural[];
  not?: Structural;
  intOrString: boolean;
  preserveUnknownFields: boolean;
  embeddedResource: boolean;
  mapType: string;
  listType: string;
  listMapKeys: string[];
  /** The entries of x-kubernetes-validations, as written. */
  validations: Json[];
  /** Here or further in. */
  hasValidations: boolean;
}

export function compileStructural(schema: Json | undefined): Structural {
  const flag = (key: string): boolean => valueAt(schema, key) === true;
  const number = (key: string): number | undefined => {
    const value = valueAt(schema, key);
    return isNumeric(value) ? Number(value) : undefined;
  };
  const nested = (key: string): Structural | undefined => {
    const value = valueAt(schema, key);
    return isObject(value) ? compileStructural(value) : undefined;
  };
  const strings = (key: string): string[] => listAt(schema, key).filter((item) => typeof item === 'string');
  const choices = listAt(schema, 'enum');
  const additional = valueAt(schema, 'additionalProperties');

  const compiled: Structural = {
    type: stringAt(schema, 'type'),
    format: stringAt(schema, 'format'),
    nullable: flag('nullable'),
    default: valueAt(schema, 'default'),
    enum: choices.length > 0 ? new Map(choices.map((choice) => [canonicalJson(choice), choice])) : undefined,
    pattern: stringAt(schema, 'pattern'),
    minimum: number('minimum'),
    maximum: number('maximum'),
    exclusiveMinimum: flag('exclusiveMinimum'),
    exclusiveMaximum: flag('exclusiveMaximum'),
    multipleOf: number('multipleOf'),
    minLength: number('minLength'),
    maxLength: number('maxLength'),
    minItems: number('minItems'),
    maxItems: number('maxItems'),
    minProperties: number('minProperties'),
    maxProperties: number('maxProperties'),
    required: strings('required'),
    properties: new Map(
      Object.entries(objectAt(schema, 'properties')).map(([name, inner]) => [name, compileStructural(inner)]),
    ),
    additionalProperties: typeof additional === 'boolean' ? additional : nested('additionalProperties'),
    items: nested('items'),
    allOf: listAt(schema, 'allOf').map(compileStructural),
    anyOf: listAt(schema, 'anyOf').map(compileStructural),
    oneOf: listAt(schema, 'oneOf').map(compileStructural),
    not: nested('not'),
    intOrString: flag('x-kubernetes-int-or-string'),
    preserveUnknownFields: flag('x-kubernetes-preserve-unknown-fields'),
    embeddedResource: flag('x-kubernetes-embedded-resource'),
    mapType: stringAt(schema, 'x-kubernetes-map-type'),
    listType: stringAt(schema, 'x-kubernetes-list-type'),
    listMapKeys: strings('x-kubernetes-list-map-keys'),
    validations: listAt(schema, 'x-kubernetes-validations'),
    hasValidations: false,
  };
  const members = [...compiled.properties.values(), compiled.items, compiled.additionalProperties];
  compiled.hasValidations =
    compiled.validations.length > 0 || members.some((member) => typeof member === 'object' && member.hasValidations);
  return compiled;
}

export function memberSchema({ properties, additionalProperties }: Structural, key: string): Structural | undefined {
  return properties.get(key) ?? (typeof additionalProperties === 'object' ? additionalProperties : undefined);
}
