// The schemas as TypeScript types, so that the compiler knows every field that a rule or a default names.
import type { SchemaData, TypeExpression } from '../../packages/core/src/release/data-format.js';

const CRD_SCHEMA = 'apiextensions.JSONSchemaProps';
const LEAVES: Readonly<Record<string, string>> = {
  string: 'string',
  boolean: 'boolean',
  number: 'number | bigint',
  int32: 'number',
  int64: 'number | bigint',
  intOrString: 'number | string',
  bytes: 'string',
  quantity: 'string',
  time: 'string',
  microTime: 'string',
  any: 'Json',
  schemaOrBoolean: `${CRD_SCHEMA} | boolean`,
  schemaOrSchemas: `${CRD_SCHEMA} | ${CRD_SCHEMA}[]`,
  schemaOrStrings: `${CRD_SCHEMA} | string[]`,
};

export function declareTypes({ kinds, types }: SchemaData): string {
  const namespaces = new Map<string, string[]>();
  for (const [name, fields] of Object.entries(types)) {
    const members = Object.entries(fields).map(([field, spans]) => {
      const expression = typeof spans === 'string' ? spans : (spans.at(-1)?.[2] ?? 'any');
      const isCertain = typeof spans === 'string' && expression.endsWith('!');
      return `${/^\w+$/.test(field) ? field : `'${field}'`}${isCertain ? '' : '?'}: ${typeOf(expression)}`;
    });
    const [namespace = '', own] = typeOf(name).split('.');
    const body = members.length > 0 ? `{ ${members.join('; ')} }` : 'Record<string, never>';
    namespaces.set(namespace, [...(namespaces.get(namespace) ?? []), `  export type ${own} = ${body};`]);
  }
  const table = (entries: string[][]): string =>
    entries.map(([key, name = '']) => `  '${key}': ${typeOf(name)};\n`).join('');
  return [
    '// Written by `npm run generate:schemas`. The fields of every supported version, as decoding leaves them.',
    "import type { Json } from '../object/json.js';\n",
    ...[...namespaces].map(([name, lines]) => `export declare namespace ${name} {\n${lines.join('\n')}\n}\n`),
    `export interface Kinds {\n${table(Object.entries(kinds).map(([key, spans]) => [key, spans[0]?.[2].type ?? '']))}}\n`,
    `export interface Structs {\n${table(Object.keys(types).map((name) => [name, name]))}}\n`,
  ].join('\n');
}

/** `core.v1.Pod` is `core.Pod`, and `autoscaling.v2.MetricSpec` is `autoscalingV2.MetricSpec`. */
function typeOf(expression: TypeExpression): string {
  const [, opening, inner = ''] = /^([[{]).*?[\]}](.*)$/.exec(expression) ?? [];
  if (opening) return opening === '[' ? `Array<${typeOf(inner)}>` : `{ [key: string]: ${typeOf(inner)} }`;
  return (
    LEAVES[expression] ??
    expression
      .replace('!', '')
      .replace('.v1.', '.')
      .replace(/\.v(?=\d)/, 'V')
  );
}
