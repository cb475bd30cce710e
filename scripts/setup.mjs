// Installs the dependencies, unless they are already those of the lock file.
import { join } from 'node:path';
import { filesUnder, runNode, whenChanged, workspaces } from './steps.mjs';

const inputs = [
  'pnpm-lock.yaml',
  'pnpm-workspace.yaml',
  ...['.', ...workspaces()].map((folder) => join(folder, 'package.json')),
  ...filesUnder('patches'),
];

await whenChanged({ inputs, stamp: 'node_modules/.keelguard-setup' }, () => {
  if (process.stderr.isTTY) process.stderr.write('Installing dependencies...\n');
  runNode(['scripts/pnpm.mjs', 'install', '--frozen-lockfile', '--ignore-scripts']);
});
