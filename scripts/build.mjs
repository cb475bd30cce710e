// Bundles the program and the library into dist/, unless nothing changed. --types adds the declarations.
import './setup.mjs';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, root, runNode, whenChanged, workspaces } from './steps.mjs';

const sources = workspaces()
  .flatMap((folder) => filesUnder(join(folder, 'src')))
  .filter((file) => !file.endsWith('.test.ts'));
const inputs = ['package.json', 'pnpm-lock.yaml', 'tsconfig.base.json', 'scripts/build.mjs', ...sources];

await whenChanged({ inputs, stamp: 'dist/.built' }, async () => {
  const { build } = await import('esbuild');
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: { keelguard: 'apps/cli/src/main.ts', library: 'packages/core/src/library.ts' },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // Bundled CommonJS code calls require() for Node's built-in modules.
    banner: { js: 'import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);' },
    logLevel: 'warning',
  });
});

if (process.argv.includes('--types')) {
  runNode(['node_modules/typescript/bin/tsc', '-p', 'packages/core/tsconfig.types.json']);
}
