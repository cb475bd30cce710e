// Writes the bundled catalogue as a module, which schema/catalogue/bundled-entries.ts reads.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLUSTER_SCOPED, NO_KINDS, REMOVED } from './facts.mjs';
import { toOpenApi } from './mend.mjs';
import { kindsIn, packageFolders } from './packages.mjs';

/** @typedef {import('./validators.mjs').Schema} Schema */

const DECLARATIONS = `export declare const types: { apiVersion: string; kind: string; root: number; namespaced: boolean; isRemoved: boolean }[];
export declare const schemas: string;
export declare const fieldNames: string;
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
    .map(({ apiVersion, kind, schema }) => ({
      apiVersion,
      kind,
      root: table.add(toOpenApi(schema)),
      namespaced: !CLUSTER_SCOPED.test(kind),
      isRemoved: REMOVED.some((pattern) => pattern.test(`${apiVersion} ${kind}`)),
    }));
  const data = { types, schemas: [...table.lines.keys()].join('\n'), fieldNames: [...table.fieldNames].join(' ') };
  const code = Object.entries(data).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'catalogue.js'), code.join(''));
  writeFileSync(join(folder, 'catalogue.d.ts'), DECLARATIONS);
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
