// Makes a CRD's openAPIV3Schema of a package's JSON schema. Most packages are generated from Go types, and not from CRDs.
import { DURATION, DURATIONS, NOT_REQUIRED, NULLABLE, OWN_ENCODINGS, UNTYPED, WIDENED } from './facts.mjs';

/** @typedef {import('./validators.mjs').Schema} Schema */
/** @typedef {(holder: Schema, name: string) => Schema} Correct */

/** @type {Schema} */
const ANYTHING = { 'x-kubernetes-preserve-unknown-fields': true };
const TYPE_FIELDS = ['apiVersion', 'kind'];
const CORRECTIONS = [
  ...correctionsOf(NOT_REQUIRED, (holder, name) => ({
    ...holder,
    required: holder.required?.filter((one) => one !== name),
  })),
  ...correctionsOf(NULLABLE, (holder, name) =>
    withField(holder, name, { ...holder.properties?.[name], nullable: true }),
  ),
  ...correctionsOf(DURATIONS, (holder, name) => withField(holder, name, { type: 'string', pattern: DURATION })),
  ...correctionsOf(UNTYPED, (holder, name) => withField(holder, name, ANYTHING)),
  ...correctionsOf(WIDENED, (holder, name) => withField(holder, name, { 'x-kubernetes-int-or-string': true })),
];

/** @type {Map<Schema, Schema>} */
const mended = new Map();

/**
 * @param {Schema} schema
 * @returns {Schema}
 */
export function toOpenApi(schema) {
  const { properties, ...rest } = asValue(schema);
  return { ...rest, properties: { ...properties, metadata: { type: 'object' } } };
}

/**
 * A schema that names no field, as that of raw JSON does, takes any. A CRD would prune them all.
 * @param {Schema} schema
 * @returns {Schema}
 */
function asValue(schema) {
  const result = flattened(schema);
  const isOpen = (result.type ?? 'object') === 'object' && !result.properties && !result.additionalProperties;
  return isOpen && !result['x-kubernetes-int-or-string'] ? { ...result, ...ANYTHING } : result;
}

/**
 * @param {Schema} schema
 * @returns {Schema}
 */
function flattened(schema) {
  const known = mended.get(schema);
  if (known) return known;
  // A CRD has no recursion either, and takes anything where a type holds itself.
  mended.set(schema, ANYTHING);
  const { title = '', ...written } = schema;
  const encoding = Object.entries(OWN_ENCODINGS).find(([name]) => title.endsWith(name))?.[1];
  const {
    allOf = [],
    properties,
    items,
    additionalProperties,
    anyOf,
    oneOf,
    not,
    ...own
  } = encoding?.(written) ?? written;
  const converted = {
    ...own,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, asValue(inner)])),
    }),
    ...(items && { items: asValue(items) }),
    ...(additionalProperties && { additionalProperties: asValue(additionalProperties) }),
    ...(anyOf && { anyOf: anyOf.map(flattened) }),
    ...(oneOf && { oneOf: oneOf.map(flattened) }),
    ...(not && { not: flattened(not) }),
  };
  const whole = withoutOwnType(withIntOrString([...allOf.map(flattened), converted].reduce(merged)));
  const result = CORRECTIONS.filter(({ type }) => type.test(title)).reduce(
    (one, { path, correct }) => corrected(one, path, correct),
    whole,
  );
  mended.set(schema, result);
  return result;
}

/**
 * Both a reference to a type and a struct that embeds another are written as `allOf`.
 * @param {Schema} base
 * @param {Schema} over
 * @returns {Schema}
 */
function merged(base, over) {
  const result = { ...base, ...over };
  if (base.properties) result.properties = { ...base.properties, ...over.properties };
  if (base.required) result.required = [...new Set([...base.required, ...(over.required ?? [])])];
  return result;
}

/**
 * @param {Schema} schema
 * @returns {Schema}
 */
function withIntOrString(schema) {
  const { anyOf, ...rest } = schema;
  return anyOf?.map(({ type }) => type).join() === 'integer,string'
    ? { ...rest, 'x-kubernetes-int-or-string': true }
    : schema;
}

/**
 * The packages demand the apiVersion and kind of every type that has them, also where it is only a template.
 * @param {Schema} schema
 * @returns {Schema}
 */
function withoutOwnType(schema) {
  const { properties = {}, required = [] } = schema;
  if (!TYPE_FIELDS.every((name) => properties[name]?.enum?.length === 1)) return schema;
  return {
    ...schema,
    properties: { ...properties, apiVersion: { type: 'string' }, kind: { type: 'string' } },
    required: required.filter((name) => !TYPE_FIELDS.includes(name)),
  };
}

/**
 * @param {Schema} schema
 * @param {string[]} path
 * @param {Correct} correct
 * @returns {Schema}
 */
function corrected(schema, [name = '', ...rest], correct) {
  const inner = schema.properties?.[name];
  if (!inner) return schema;
  return rest.length > 0 ? withField(schema, name, corrected(inner, rest, correct)) : correct(schema, name);
}

/**
 * @param {Schema} holder
 * @param {string} name
 * @param {Schema} field
 * @returns {Schema}
 */
function withField(holder, name, field) {
  return { ...holder, properties: { ...holder.properties, [name]: field } };
}

/**
 * @param {string[]} fields each as a type and a path in it
 * @param {Correct} correct
 * @returns {{ type: RegExp, path: string[], correct: Correct }[]}
 */
function correctionsOf(fields, correct) {
  return fields
    .map((field) => field.split('.'))
    .map(([type = '', ...path]) => ({ type: new RegExp(`${type}$`), path, correct }));
}
