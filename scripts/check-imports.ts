import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { findCircles, findImportFaults } from './imports.js';
import { filesUnder, root, workspaces } from './steps.mjs';

const files = workspaces()
  .flatMap(filesUnder)
  .filter((file) => /\.[cm]?[jt]s$/.test(file));
const texts = new Map(files.map((file) => [file.replaceAll(sep, '/'), readFileSync(join(root, file), 'utf8')]));
const faults = [...[...texts].flatMap(([file, text]) => findImportFaults(file, text)), ...findCircles(texts)];

for (const fault of faults) console.error(fault);
console.log(`Checked the imports of ${files.length} files: ${faults.length} faults.`);
process.exitCode = faults.length > 0 ? 1 : 0;
