// From JSON Schema to the form of a CRD's openAPIV3Schema. What that form cannot say is left out, which only loosens it.
import { isGoPattern } from '../../object/go-pattern.js';
import { isNumeric, isObject, type Json, type JsonObject, listAt, objectAt } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { checkRange } from '../../rules/kubernetes/custom/formats.js';
import { validateValue } from '../../rules/kubernetes/custom/openapi.js';
import { Structural } from '../../schema/custom/structural.js';

/** A schema, and the address of the file that holds it. */
export interface Located {
  schema: Json | undefined;
  address: string;
}

/** Undefined if what a `$ref` names is not at hand. */
export type Resolver = (reference: string, from: string) => Located | undefined;

/** One of the schemas that a value must all fit. */
interface Part {
  schema: JsonObject;
  address: string;
}

const KEEPS_UNKNOWN = 'x-kubernetes-preserve-unknown-fields';
const INT_OR_STRING = 'x-kubernetes-int-or-string';
const ANYTHING: JsonObject = { [KEEPS_UNKNOWN]: true };
/** A few references to references can stand for a schema of any size. The largest CRDs have less than a tenth of this. */
const MAX_NODES = 200_000;
export const MAX_DEPTH = 200;
export const BOUNDS = [
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
  'multipleOf',
];
const EXTENSIONS = ['embedded-resource', 'list-type', 'list-map-keys', 'map-type'].map(
  (name) => `x-kubernetes-${name}`,
);
export const ALTERNATIVES = ['anyOf', 'oneOf'];
const PLAIN_KEYWORDS = [...BOUNDS, 'minimum', 'maximum', 'required', 'enum', 'description', 'title'];
/** Kubernetes' own OpenAPI calls it a string, though the server takes a number too. */
const QUANTITY = /\bresource\.Quantity$/;

export function toOpenApiSchema(root: Located, resolve: Resolver): JsonObject {
  const schema = new Converter(resolve).convert([root]);
  // Keelguard checks these itself, and a copy of ObjectMeta may be older than the cluster's.
  const own = { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata: { type: 'object' } };
  return { ...schema, type: 'object', properties: { ...objectAt(schema, 'properties'), ...own } };
}

/** The schemas that a value must all fit, with those of `$ref` and `allOf`. */
export function partsOf(root: Located, resolve: Resolver): JsonObject[] {
  return new Converter(resolve).flatten([root]).map(({ schema }) => schema);
}

class Converter {
  /** Those being converted. A schema that holds itself is not checked from there on. */
  readonly #open = new Set<JsonObject>();
  #nodes = 0;

  constructor(private readonly resolve: Resolver) {}

  convert(schemas: readonly Located[]): JsonObject {
    if (++this.#nodes > MAX_NODES || this.#open.size > MAX_DEPTH) return ANYTHING;
    const parts = this.flatten(schemas);
    if (parts.some(({ schema }) => this.#open.has(schema))) return ANYTHING;
    const entered = parts.filter(({ schema }) => schema !== ANYTHING);
    for (const { schema } of entered) this.#open.add(schema);
    const converted = this.#merge(parts);
    for (const { schema } of entered) this.#open.delete(schema);
    return converted;
  }

  flatten(schemas: readonly Located[], seen = new Set<JsonObject>()): Part[] {
    return schemas.flatMap(({ schema, address }): Part[] => {
      if (!isObject(schema) || seen.size > MAX_DEPTH) return [{ schema: ANYTHING, address }];
      if (seen.has(schema)) return [];
      seen.add(schema);
      const inner = [...listAt(schema, 'allOf'), ...ALTERNATIVES.flatMap((key) => soleBranchOf(schema, key))];
      const located: Located[] = inner.map((one) => ({ schema: one, address }));
      const reference = schema.$ref ?? schema.$dynamicRef ?? schema.$recursiveRef;
      if (typeof reference === 'string' && QUANTITY.test(reference))
        located.push({ schema: { type: ['string', 'number'] }, address });
      else if (typeof reference === 'string')
        located.push(this.resolve(reference, address) ?? { schema: true, address });
      return [{ schema, address }, ...this.flatten(located, seen)];
    });
  }

  /** Where parts disagree the first counts, which asks no more than all of them would. */
  #merge(parts: readonly Part[]): JsonObject {
    const written: JsonObject = Object.assign({}, ...parts.map(({ schema }) => schema).reverse());
    const types = typesOf(written);
    const result: JsonObject = { ...typeKeywordsOf(types, written), ...valueKeywordsOf(types, written) };
    const may = (type: string): boolean => types.length === 0 || types.includes(type);
    if (may('object')) Object.assign(result, this.#members(parts));
    if (may('array') && (types.length > 0 || written.items !== undefined)) result.items = this.#items(parts);
    const combinations = parts.flatMap((part) => this.#combinations(part));
    if (combinations.length > 0) result.allOf = combinations;
    if (written.default !== undefined && validateValue(written.default, new Structural(result)).length === 0)
      result.default = written.default;
    // A rule may read what was loosened, and would then not compile.
    const rules = parts.length === 1 ? written['x-kubernetes-validations'] : undefined;
    return rules ? { ...result, 'x-kubernetes-validations': rules } : result;
  }

  #members(parts: readonly Part[]): JsonObject {
    const declared = new Map<string, Located[]>();
    for (const { schema, address } of parts)
      for (const [name, inner] of propertiesOf(schema))
        getOrCreate(declared, name, () => []).push({ schema: inner, address });
    const properties = new Map([...declared].map(([name, schemas]) => [name, this.convert(schemas)]));
    const optional = this.#optionalParts(parts);
    for (const { schema } of optional)
      for (const [name] of propertiesOf(schema)) getOrCreate(properties, name, () => ANYTHING);

    const hasDefault = (name: Json): boolean =>
      declared.get(String(name))?.some(({ schema }) => isObject(schema) && schema.default !== undefined) === true;
    const required = [...new Set(parts.flatMap(({ schema }) => listAt(schema, 'required')))].filter(
      (name) => !hasDefault(name) || properties.get(String(name))?.default !== undefined,
    );
    const result: JsonObject = required.length > 0 ? { required } : {};
    if (properties.size > 0) result.properties = Object.fromEntries(properties);
    const [open, ...more] = [...parts, ...optional].filter(({ schema }) => takesOtherKeys(schema));
    const values = open && more.length === 0 && parts.includes(open) ? mapValuesOf(open.schema) : undefined;
    if (open && values) result.additionalProperties = this.convert([{ schema: values, address: open.address }]);
    else if (open || properties.size === 0) result[KEEPS_UNKNOWN] = true;
    return result;
  }

  /** The schemas that a value may have to fit. The fields that they name are known ones. */
  #optionalParts(parts: readonly Part[], seen = new Set(parts.map(({ schema }) => schema))): Part[] {
    const branches = parts.flatMap(({ schema, address }) =>
      [
        ...ALTERNATIVES.flatMap((key) => listAt(schema, key)),
        ...[schema.if, schema.then, schema.else],
        ...['dependencies', 'dependentSchemas'].flatMap((key) => Object.values(objectAt(schema, key))),
      ].flatMap((branch) => (isObject(branch) || branch === true ? { schema: branch, address } : [])),
    );
    const found = this.flatten(branches, seen);
    return found.length === 0 ? [] : [...found, ...this.#optionalParts(found, seen)];
  }

  #items(parts: readonly Part[]): JsonObject {
    const described = parts.filter(({ schema }) => isObject(schema.items) && !schema.prefixItems);
    return this.convert(described.map(({ schema, address }) => ({ schema: schema.items, address })));
  }

  /** A loosened branch would make `oneOf` and `not` refuse more, so those keep only branches that are whole. */
  #combinations({ schema, address }: Part): JsonObject[] {
    const found: JsonObject[] = isPlain(schema.not) ? [{ not: schema.not }] : [];
    for (const key of ALTERNATIVES) {
      const branches = listAt(schema, key);
      if (branches.length === 0 || branches.every(isBareType) || soleBranchOf(schema, key).length > 0) continue;
      if (branches.every(isPlain)) found.push({ [key]: branches });
      else found.push({ anyOf: branches.map((branch) => this.convert([{ schema: branch, address }])) });
    }
    return found;
  }
}

/** Of a map with a field named "properties", kubeconform's converter takes the fields for a schema, and closes it. */
function propertiesOf(schema: JsonObject): [string, Json | undefined][] {
  return Object.entries(objectAt(schema, 'properties')).filter(
    ([name, inner]) => name !== 'additionalProperties' || inner !== false,
  );
}

/** Converters close an object that keeps unknown fields too, and leave open one that does not. So only this counts. */
function takesOtherKeys(schema: JsonObject): boolean {
  const { additionalProperties, unevaluatedProperties, patternProperties } = schema;
  return Boolean(schema[KEEPS_UNKNOWN] || additionalProperties || unevaluatedProperties || patternProperties);
}

/** The schema that every other key's value must fit, if there is one. */
function mapValuesOf({ additionalProperties, patternProperties }: JsonObject): JsonObject | undefined {
  const patterns = Object.values(objectAt(patternProperties));
  const [only, ...more] = additionalProperties === false ? patterns : [additionalProperties, ...patterns];
  return isObject(only) && more.length === 0 && Object.keys(only).length > 0 ? only : undefined;
}

function isBareType(schema: Json): schema is JsonObject {
  return isObject(schema) && Object.keys(schema).join() === 'type';
}

function isNull(schema: Json): boolean {
  return isObject(schema) && schema.type === 'null';
}

/** Generators write an optional value as a choice between it and null. */
function soleBranchOf(schema: JsonObject, key: string): Json[] {
  const branches = listAt(schema, key).filter((branch) => !isNull(branch));
  return branches.length === 1 ? branches : [];
}

/** Whether it means the same in both forms. */
function isPlain(schema: Json | undefined): boolean {
  if (!isObject(schema)) return false;
  return Object.entries(schema).every(([keyword, value]) => {
    if (keyword === 'properties') return Object.values(objectAt(value)).every(isPlain);
    if (keyword === 'not' || keyword === 'items') return isPlain(value);
    if (keyword === 'allOf' || ALTERNATIVES.includes(keyword)) return listAt(value).every(isPlain);
    if (keyword === 'type') return typeof value === 'string' && value !== 'null';
    if (keyword === 'pattern') return typeof value === 'string' && isGoPattern(value, true);
    return PLAIN_KEYWORDS.includes(keyword) && (keyword !== 'enum' || !listAt(value).includes(null));
  });
}

function namedTypesOf(written: JsonObject): Json[] {
  if (written[INT_OR_STRING] === true || written.format === 'int-or-string') return ['integer', 'string'];
  const branches = ALTERNATIVES.map((key) => listAt(written, key)).find(
    (all) => all.length > 0 && all.every(isBareType),
  );
  return [written.type ?? branches?.map((branch) => objectAt(branch).type ?? []) ?? []].flat(2);
}

/** Sorted, and without null. Empty if any will do. */
function typesOf(written: JsonObject): string[] {
  const types = new Set(namedTypesOf(written).filter((type) => typeof type === 'string'));
  types.delete('null');
  if (types.has('number')) types.delete('integer');
  return [...types].sort();
}

function typeKeywordsOf(types: readonly string[], written: JsonObject): JsonObject {
  const takesNull =
    [written.type].flat().includes('null') || ALTERNATIVES.some((key) => listAt(written, key).some(isNull));
  // No enum of a CRD holds null. Where a field is not nullable, the server drops a null.
  const nullable = written.nullable === true || (takesNull && !written.enum) ? { nullable: true } : {};
  if (types.join() === 'integer,string') return { [INT_OR_STRING]: true, ...nullable };
  if (types.length > 1) return { anyOf: types.map((type) => ({ type })), ...nullable };
  return types.length === 1 ? { type: types[0], ...nullable } : nullable;
}

function valueKeywordsOf(types: readonly string[], written: JsonObject): JsonObject {
  const result: JsonObject = {};
  for (const keyword of [...BOUNDS, ...EXTENSIONS, 'enum', 'minimum', 'maximum'])
    if (written[keyword] !== undefined) result[keyword] = written[keyword];
  if (written.const !== undefined && written.const !== null) result.enum = [written.const];
  if (types.length === 1 && written.format) result.format = written.format;
  // JSON Schema has JavaScript's patterns, and the server has Go's.
  const { pattern } = written;
  if (typeof pattern === 'string' && isGoPattern(pattern, true)) result.pattern = pattern;
  for (const [bound, flag] of [
    ['minimum', 'exclusiveMinimum'],
    ['maximum', 'exclusiveMaximum'],
  ] as const) {
    if (typeof written[flag] === 'number') result[bound] = written[flag];
    if (typeof written[flag] === 'number' || written[flag] === true) result[flag] = true;
  }
  // In a CRD, a bound that its own type cannot hold refuses every value. Converters round those of 64 bits so.
  for (const keyword of ['minimum', 'maximum', 'multipleOf']) {
    const bound = result[keyword];
    if (!isNumeric(bound)) continue;
    const range = new Structural({ type: types.join(), format: result.format ?? '' });
    if (checkRange(bound, range, []).length > 0) delete result[keyword];
  }
  return result;
}
