// The sets of fields in `metadata.managedFields`, in the server's format FieldsV1.
import { canonicalJson, isObject, type Json, type JsonObject, objectAt, valueAt } from '@keelguard/core/object/json';

/** Each step is `f:NAME` in a map, or in a list `k:KEYS`, `v:VALUE` or `i:INDEX`. */
export type Field = readonly string[];

/** A node is in the set if it has no children, or this one. */
const SELF = '.';

export function fieldsOf(entry: Json | undefined): Field[] {
  const below = (node: JsonObject, above: Field): Field[] =>
    Object.keys(node).flatMap((step) => {
      if (step === SELF) return [above];
      const [field, inner] = [[...above, step], objectAt(node, step)];
      return Object.keys(inner).length > 0 ? below(inner, field) : [field];
    });
  return below(objectAt(entry, 'fieldsV1'), []);
}

export function toFieldsV1(fields: readonly Field[]): JsonObject {
  const root: JsonObject = {};
  const nodes = fields.map((field) =>
    field.reduce((node, step) => {
      node[step] ??= {};
      return node[step] as JsonObject;
    }, root),
  );
  for (const node of nodes) if (Object.keys(node).length > 0) node[SELF] = {};
  return root;
}

export function isWithin(field: Field, outer: Field): boolean {
  return outer.every((step, index) => field[index] === step);
}

/** Each once, and none that lies within another. */
export function outermost(fields: readonly Field[]): Field[] {
  const byKey = new Map(fields.map((field) => [field.join('\n'), field]));
  return [...byKey.values()].filter((field) => !field.some((_, end) => byKey.has(field.slice(0, end).join('\n'))));
}

/** Undefined if the field is absent or null. */
export function valueOfField(object: Json, field: Field): Json | undefined {
  return field.reduce<Json | undefined>((value, step) => stepInto(value, step) ?? undefined, object);
}

export function withoutField(value: Json, [step = '', ...rest]: Field): Json {
  const inner = stepInto(value, step);
  if (inner === undefined) return value;
  const remains = rest.length > 0 ? [withoutField(inner, rest)] : [];
  if (Array.isArray(value)) return value.flatMap((item) => (item === inner ? remains : [item]));
  const { [step.slice(2)]: _, ...others } = objectAt(value);
  return { ...others, ...Object.fromEntries(remains.map((part) => [step.slice(2), part])) };
}

/** `spec.containers[name=web].image` */
export function describeField(field: Field): string {
  const describeStep = (step: string): string => {
    if (step.startsWith('f:')) return `.${step.slice(2)}`;
    const selector: Json = JSON.parse(step.slice(2));
    return `[${isObject(selector) ? Object.entries(selector).map(([key, value]) => `${key}=${value}`) : selector}]`;
  };
  return field.map(describeStep).join('').slice(1);
}

function stepInto(value: Json | undefined, step: string): Json | undefined {
  if (step.startsWith('f:')) return valueAt(value, step.slice(2));
  if (!Array.isArray(value)) return undefined;
  const selector: Json = JSON.parse(step.slice(2));
  if (step.startsWith('i:')) return value[Number(selector)];
  if (step.startsWith('v:')) return value.find((item) => canonicalJson(item) === canonicalJson(selector));
  // A manifest may leave out a key that has a default, such as a port's protocol.
  const keys = Object.entries(objectAt(selector));
  return value.find((item) => keys.every(([key, wanted]) => (valueAt(item, key) ?? wanted) === wanted));
}
