// Writes the bundled catalogue as a module, which schema/catalogue/bundled-entries.ts reads.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLUSTER_SCOPED, FORMER_FIELDS, NO_KINDS, REMOVED, TWINS } from './facts.mjs';
import { toOpenApi } from './mend.mjs';
import { kindsIn, packageFolders } from './packages.mjs';

/** @typedef {import('./validators.mjs').Schema} Schema */

const DECLARATIONS = `export declare const types: { apiVersion: string; kind: string; root: number; namespaced: boolean; isRemoved: boolean; formerFields: string[] }[];
export declare const schemas: string;
`;

/**
 * @param {string} folder
 * @returns {void}
 */
export function writeCatalogue(folder) {
  const table = new SchemaTable();
  const types = packageFolders()
    .flatMap(kindsIn)
    .filter(({ kind }) => !NO_KINDS.includes(kind))
    .flatMap(withTwins)
    .map(({ apiVersion, kind, schema }) => ({
      apiVersion,
      kind,
      root: table.add(toOpenApi(schema)),
      namespaced: !CLUSTER_SCOPED.test(kind),
      isRemoved: REMOVED.some((pattern) => pattern.test(`${apiVersion} ${kind}`)),
      formerFields: FORMER_FIELDS[kind] ?? [],
    }));
  mkdirSync(folder, { recursive: true });
  writeModule(join(folder, 'catalogue'), { types, schemas: [...table.lines.keys()].join('\n') }, DECLARATIONS);
  // The rules need these, and a program that has no use for the schemas is bundled without them.
  const words = new Set([...table.fieldNames].flatMap((name) => name.split(/(?<=[a-z])(?=[A-Z])/)));
  writeModule(join(folder, 'words'), { words: [...words].join(' ') }, 'export declare const words: string;\n');
}

/**
 * @param {string} path with no extension
 * @param {object} data
 * @param {string} declarations
 * @returns {void}
 */
function writeModule(path, data, declarations) {
  const code = Object.entries(data).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
  writeFileSync(`${path}.js`, code.join(''));
  writeFileSync(`${path}.d.ts`, declarations);
}

/**
 * @param {{ apiVersion: string, kind: string, schema: Schema }} type
 * @returns {(typeof type)[]}
 */
function withTwins(type) {
  const twins = Object.keys(TWINS).filter((twin) => TWINS[twin] === `${type.apiVersion} ${type.kind}`);
  return [
    type,
    ...twins.map((twin) => twin.split(' ')).map(([apiVersion = '', kind = '']) => ({ ...type, apiVersion, kind })),
  ];
}

/** Each distinct schema once, as a line of JSON that has the numbers of other lines for its members. */
class SchemaTable {
  /** @type {Map<string, number>} */
  lines = new Map();
  /** @type {Set<string>} */
  fieldNames = new Set();
  /** @type {Map<Schema, number>} */
  #added = new Map();

  /**
   * @param {Schema} schema
   * @returns {number}
   */
  add(schema) {
    const known = this.#added.get(schema);
    if (known !== undefined) return known;
    const { properties, items, additionalProperties } = schema;
    for (const name in properties) this.fieldNames.add(name);
    const line = JSON.stringify({
      ...schema,
      properties:
        properties && Object.fromEntries(Object.entries(properties).map(([name, one]) => [name, this.add(one)])),
      items: items && this.add(items),
      additionalProperties: additionalProperties && this.add(additionalProperties),
    });
    const number = this.lines.get(line) ?? this.lines.size;
    this.lines.set(line, number);
    this.#added.set(schema, number);
    return number;
  }
}
