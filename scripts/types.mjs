// Writes the library's declarations into dist/types.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { filesUnder, root, runNode } from './steps.mjs';

const FOLDER = join('dist', 'types', 'packages');

/** @returns {void} */
export function writeTypes() {
  runNode(['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json']);
  writeFileSync(join(root, 'dist/types/package.json'), '{ "type": "module" }\n');
  // The installed package has no workspaces, so their names become paths.
  for (const file of filesUnder(join(FOLDER, 'kube'))) {
    const path = relative(dirname(file), join(FOLDER, 'core/src')).replaceAll(sep, '/');
    writeFileSync(
      join(root, file),
      readFileSync(join(root, file), 'utf8').replace(/@keelguard\/core(\/[\w/-]+)/g, `${path}$1.js`),
    );
  }
}
