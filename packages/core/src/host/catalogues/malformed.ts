// Keywords that no draft of JSON Schema allows so. A validator of one draft would also refuse the mixtures that converters write.
import { type FieldPath, formatPath } from '../../object/field-path.js';
import { isNumeric, isObject, type Json, listAt, objectAt } from '../../object/json.js';
import { listed, show } from '../../object/show.js';
import { ALTERNATIVES, BOUNDS, MAX_DEPTH } from './open-api-schema.js';

interface Form {
  keywords: string[];
  expected: string;
  accepts(value: Json): boolean;
}

const TYPES = ['object', 'array', 'string', 'integer', 'number', 'boolean', 'null'];
const WITH_MAP = ['properties', 'patternProperties', 'definitions', '$defs'];
const WITH_LIST = ['allOf', ...ALTERNATIVES];
const WITH_ONE = ['items', 'additionalProperties', 'not'];
const FORMS: Form[] = [
  {
    keywords: ['type'],
    expected: listed(TYPES, 'or'),
    accepts: (value) => [value].flat().every((type) => typeof type === 'string' && TYPES.includes(type)),
  },
  {
    keywords: ['required'],
    expected: 'a list of names',
    accepts: (value) => Array.isArray(value) && value.every((name) => typeof name === 'string'),
  },
  { keywords: ['enum', ...WITH_LIST], expected: 'a list', accepts: Array.isArray },
  { keywords: WITH_MAP, expected: 'a map', accepts: isObject },
  { keywords: ['minimum', 'maximum', ...BOUNDS], expected: 'a number', accepts: isNumeric },
  { keywords: ['$ref', 'pattern'], expected: 'a string', accepts: (value) => typeof value === 'string' },
];

/** The first fault, with its place. A null counts as nothing, as it does in a CRD. */
export function malformedIn(schema: Json | undefined, path: FieldPath = []): string | undefined {
  if (schema === undefined || schema === null || typeof schema === 'boolean' || path.length > MAX_DEPTH)
    return undefined;
  if (!isObject(schema)) return `${formatPath(path)} is ${show(schema)}, but must be a schema`;
  for (const { keywords, expected, accepts } of FORMS)
    for (const keyword of keywords) {
      const value = schema[keyword] ?? null;
      if (value !== null && !accepts(value))
        return `${formatPath([...path, keyword])} is ${show(value)}, but must be ${expected}`;
    }
  const inner = [
    ...WITH_MAP.flatMap((key) =>
      Object.entries(objectAt(schema, key)).map(([name, one]) => ({ one, at: [key, name] })),
    ),
    ...[...WITH_LIST, 'items'].flatMap((key) => listAt(schema, key).map((one, index) => ({ one, at: [key, index] }))),
    ...WITH_ONE.flatMap((key) => (Array.isArray(schema[key]) ? [] : { one: schema[key], at: [key] })),
  ];
  for (const { one, at } of inner) {
    const fault = malformedIn(one, [...path, ...at]);
    if (fault) return fault;
  }
  return undefined;
}
