import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

export const program = resolve(root, 'dist/keelguard.js');

/** Third-party data, which the repository does not hold. */
export const data = (path) => resolve(root, process.env.KEELGUARD_CONFORMANCE_DATA ?? '../shared', path);

export const readJson = (path) => JSON.parse(readFileSync(data(path), 'utf8'));

export const linesOf = (path) =>
  readFileSync(data(path), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export function checkPaths(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [program, 'check', '-o', 'json', ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  if (status !== 0 && status !== 1) throw new Error(`keelguard exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
