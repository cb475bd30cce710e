// What setup and build share: running a step quietly, and only when its inputs changed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** @returns {string[]} */
export function workspaces() {
  return ['packages', 'apps']
    .flatMap((parent) => readdirSync(join(root, parent)).map((name) => join(parent, name)))
    .filter((folder) => existsSync(join(root, folder, 'package.json')));
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
export function filesUnder(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === 'node_modules' || entry.name.startsWith('.')) return [];
    return entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)];
  });
}

/**
 * @param {{ inputs: string[], stamp: string }} files
 * @param {() => void | Promise<void>} step
 * @returns {Promise<void>}
 */
export async function whenChanged({ inputs, stamp }, step) {
  const hash = createHash('sha256');
  for (const input of inputs) hash.update(input).update(readFileSync(join(root, input)));
  const digest = hash.digest('hex');
  const stampPath = join(root, stamp);
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === digest) return;
  await step();
  writeFileSync(stampPath, digest);
}

/**
 * Standard input and output belong to the program that `npm start` runs next, so a step gets neither.
 * @param {string[]} args
 * @returns {void}
 */
export function runNode(args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8', input: '' });
  if (status === 0) return;
  process.stderr.write(`${stdout}${stderr}\nkeelguard: this step failed: node ${args.join(' ')}\n`);
  process.exit(2);
}
