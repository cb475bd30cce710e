// The kinds of the @kubernetes-models packages that core has among its devDependencies.
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../steps.mjs';
import { schemaIn } from './validators.mjs';

const CORE = join(root, 'packages/core');

/** @returns {string[]} */
export function packageFolders() {
  const { devDependencies } = JSON.parse(readFileSync(join(CORE, 'package.json'), 'utf8'));
  return Object.keys(devDependencies)
    .filter((name) => name.startsWith('@kubernetes-models/'))
    .map((name) => realpathSync(join(CORE, 'node_modules', name)));
}

/**
 * @param {string} folder
 * @returns {{ apiVersion: string, kind: string, schema: import('./validators.mjs').Schema }[]}
 */
export function kindsIn(folder) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => /^[^_].*\.js$/.test(file));
  return files.sort().flatMap((name) => {
    const file = join(folder, name);
    const code = readFileSync(file, 'utf8');
    const [apiVersion, kind, validator] = [
      /this\.apiVersion="(.*?)"/,
      /this\.kind="(.*?)"/,
      /\{validate\}from"(.*?)"/,
    ].map((pattern) => pattern.exec(code)?.[1]);
    if (!validator) return [];
    const schema = schemaIn(join(dirname(file), validator));
    addDeclaredFields(schema, readFileSync(file.replace(/\.js$/, '.d.ts'), 'utf8'));
    return apiVersion && kind && !kind.endsWith('List') ? [{ apiVersion, kind, schema }] : [];
  });
}

/**
 * A validator has lost each field named "description" along with the descriptions. The type's declaration still has it.
 * @param {import('./validators.mjs').Schema} schema
 * @param {string} declaration
 * @returns {void}
 */
function addDeclaredFields(schema, declaration) {
  for (const [, name = '', type] of declaration.matchAll(/^ {4}"(description)"\??: (\w+)/gm))
    schema.properties = { [name]: type === 'string' ? { type } : {}, ...schema.properties };
}
