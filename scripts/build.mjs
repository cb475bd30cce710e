// Bundles the programs and the library into dist/, unless nothing changed. --types adds the declarations.
import './setup.mjs';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, root, whenChanged, workspaces } from './steps.mjs';
import { writeTypes } from './types.mjs';

const sources = workspaces()
  .flatMap((folder) => filesUnder(join(folder, 'src')))
  .filter((file) => !file.endsWith('.test.ts'));
const inputs = ['package.json', 'pnpm-lock.yaml', 'tsconfig.base.json', 'scripts/build.mjs', ...sources];

/**
 * Of client-node we use only the kubeconfig and credentials. Its typed API, its connections and its auth-providers would be most
 * of the bundle, and of the time to load it.
 * @type {import('esbuild').Plugin}
 */
const withoutTypedClient = {
  name: 'without-typed-client',
  setup(build) {
    build.onResolve(
      { filter: /^((undici|hpagent|socks-proxy-agent|openid-client|jsonpath-plus)$|\.\/gen\/)/ },
      ({ importer, path }) => (importer.includes('client-node') ? { path, namespace: 'left-out' } : undefined),
    );
    build.onLoad({ filter: /./, namespace: 'left-out' }, () => ({ contents: 'module.exports = {};' }));
  },
};

await whenChanged({ inputs, stamp: 'dist/.built' }, async () => {
  const { build } = await import('esbuild');
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  const { metafile } = await build({
    metafile: true,
    absWorkingDir: root,
    entryPoints: {
      keelguard: 'apps/cli/src/main.ts',
      'keelguard-webhook': 'apps/webhook/src/main.ts',
      'keelguard-controller': 'apps/controller/src/main.ts',
      'keelguard-controller-sync': 'apps/controller/src/sync-main.ts',
      library: 'packages/core/src/library.ts',
      kube: 'packages/kube/src/library.ts',
    },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // Bundled CommonJS code calls require() for Node's built-in modules.
    banner: { js: 'import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);' },
    plugins: [withoutTypedClient],
    logLevel: 'warning',
  });
  writeFileSync(join(root, 'dist/THIRD-PARTY-LICENSES.txt'), licensesOf(Object.keys(metafile.inputs)));
});

if (process.argv.includes('--types')) writeTypes();

/**
 * The bundled libraries ask that their licences go with every copy.
 * @param {string[]} bundledFiles
 * @returns {string}
 */
function licensesOf(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders]
    .map((folder) => `== ${folder.replace(/.*node_modules\//, '')} ==\n\n${licenseIn(folder)}`)
    .join('\n');
}

/**
 * @param {string} folder
 * @returns {string}
 */
function licenseIn(folder) {
  /** @type {(pattern: RegExp) => string | undefined} */
  const read = (pattern) => {
    const name = readdirSync(join(root, folder)).find((file) => pattern.test(file));
    return name && readFileSync(join(root, folder, name), 'utf8');
  };
  const license = read(/^licen[cs]e/i) ?? /^#+ Licen[cs]e\n+(.+)/ms.exec(read(/^readme/i) ?? '')?.[1];
  if (!license) throw new Error(`${folder} has no licence, in a file or in its README`);
  return license;
}
