// Installs the dependencies, unless they are already those of the lock file, and makes the bundled catalogue of them.
import { join } from 'node:path';
import { filesUnder, root, runNode, whenChanged, workspaces } from './steps.mjs';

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

// It is among the sources of core, so the type check and the tests need it as much as the build does.
const GENERATED = 'packages/core/src/schema/catalogue/generated';
await whenChanged(
  { inputs: ['pnpm-lock.yaml', ...filesUnder('scripts/catalogue')], stamp: `${GENERATED}/.made` },
  async () => {
    const { writeCatalogue } = await import('./catalogue/generate.mjs');
    writeCatalogue(join(root, GENERATED));
  },
);
