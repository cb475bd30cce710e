// Bundles the programs and the library into dist/, unless nothing changed. --types adds the declarations.
import './setup.mjs';
import { rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { packageFolders } from './catalogue/packages.mjs';
import { licensesOf } from './licenses.mjs';
import { buildQuickBundles } from './quick-bundles.mjs';
import { filesUnder, root, whenChanged, workspaces } from './steps.mjs';
import { writeTypes } from './types.mjs';

const sources = workspaces()
  .flatMap((folder) => filesUnder(join(folder, 'src')))
  .filter((file) => !file.endsWith('.test.ts'));
const inputs = [
  'package.json',
  'pnpm-lock.yaml',
  'tsconfig.base.json',
  'scripts/build.mjs',
  'scripts/quick-bundles.mjs',
  'scripts/licenses.mjs',
  'scripts/write-code-cache.ts',
  ...sources,
];

/**
 * Of client-node we use only the kubeconfig and credentials. Its typed API, its connections and its auth-providers would be most
 * of the bundle, and of the time to load it.
 * @type {import('esbuild').Plugin}
 */
const withoutTypedClient = {
  name: 'without-typed-client',
  setup(build) {
    build.onResolve(
      { filter: /^((undici|hpagent|socks|socks-proxy-agent|openid-client|jsonpath-plus)$|\.\/gen\/)/ },
      ({ importer, path }) => (importer.includes('client-node') ? { path, namespace: 'left-out' } : undefined),
    );
    build.onLoad({ filter: /./, namespace: 'left-out' }, () => ({ contents: 'module.exports = {};' }));
  },
};

await whenChanged({ inputs, stamp: 'dist/.built' }, async () => {
  const { build } = await import('esbuild');
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  /** @satisfies {import('esbuild').BuildOptions} */
  const common = {
    absWorkingDir: root,
    outdir: 'dist',
    bundle: true,
    platform: 'node',
    target: 'node20',
    logLevel: 'warning',
  };
  const { metafile } = await build({
    ...common,
    entryPoints: {
      main: 'apps/cli/src/main.ts',
      'keelguard-webhook': 'apps/webhook/src/main.ts',
      'keelguard-controller': 'apps/controller/src/main.ts',
      'keelguard-controller-sync': 'apps/controller/src/sync-main.ts',
      library: 'packages/core/src/library.ts',
      kube: 'packages/kube/src/library.ts',
    },
    metafile: true,
    splitting: true,
    outExtension: { '.js': '.mjs' },
    format: 'esm',
    // Bundled CommonJS code calls require() for Node's built-in modules.
    banner: { js: 'import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);' },
    plugins: [withoutTypedClient],
  });
  await build({
    ...common,
    entryPoints: { keelguard: 'apps/cli/src/launcher.ts' },
    format: 'cjs',
  });
  // Node starts a CommonJS program sooner.
  writeFileSync(join(root, 'dist/package.json'), '{ "type": "commonjs" }\n');
  await buildQuickBundles(common, withoutTypedClient);
  const shipped = [...Object.keys(metafile.inputs), ...packageFolders().map((folder) => relative(root, folder))];
  writeFileSync(join(root, 'dist/THIRD-PARTY-LICENSES.txt'), licensesOf(shipped, root));
});

if (process.argv.includes('--types')) writeTypes();
