// The CLI once more, for a quick check of files: one CommonJS bundle with no client, and V8's compiled code for it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, runNode } from './steps.mjs';

/** Slow to load, and most checks use none of them. */
const ON_DEMAND = /^(node:(child_process|crypto|os|timers\/promises|zlib)|re2js)$/;
/** What these use is compiled ahead. */
const SAMPLES = ['scripts/bench/application.yaml', 'examples/broken'];

/**
 * Gives a module whose exports load the real one when they are first used.
 * @type {import('esbuild').Plugin}
 */
const loadedOnDemand = {
  name: 'loaded-on-demand',
  setup(build) {
    build.onResolve({ filter: ON_DEMAND }, ({ path, namespace, resolveDir }) =>
      namespace === 'file' ? { path, namespace: 'on-demand', pluginData: resolveDir } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'on-demand' }, ({ path, pluginData: resolveDir }) => {
      // esbuild gives each importer an object with this prototype, which keeps what it was once asked for.
      const contents = `module.exports = Object.create(new Proxy({}, {
        get: (_, name, importer) =>
          name === '__esModule' ? false : Object.defineProperty(importer, name, { value: require('${path}')[name] })[name],
      }));`;
      return { contents, resolveDir };
    });
  },
};

/** @type {import('esbuild').Plugin} */
const importsOutsideTheBundle = {
  name: 'imports-outside-the-bundle',
  setup(build) {
    build.onResolve({ filter: /\/import-module\.js$/ }, () => ({ path: './import-module.cjs', external: true }));
  },
};

/**
 * V8 reads JSON several times as fast as the same data written as code.
 * @type {import('esbuild').Plugin}
 */
const schemasAsText = {
  name: 'schemas-as-text',
  setup(build) {
    build.onLoad({ filter: /kubernetes\.json$/ }, ({ path }) => ({
      contents: `export default JSON.parse(${JSON.stringify(JSON.stringify(JSON.parse(readFileSync(path, 'utf8'))))});`,
    }));
  },
};

/**
 * @param {import('esbuild').BuildOptions} common
 * @returns {Promise<void>}
 */
export async function bundleCheck(common) {
  const { build } = await import('esbuild');
  await build({
    ...common,
    external: ['@keelguard/kube'],
    entryPoints: { check: 'apps/cli/src/main.ts', 'import-module': 'packages/core/src/host/plugins/import-module.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    plugins: [loadedOnDemand, importsOutsideTheBundle, schemasAsText],
  });
  // One letter beyond ASCII, as esbuild leaves them in regular expressions, would make the whole text slow to read.
  const bundle = join(root, 'dist/check.cjs');
  const escaped = (/** @type {string} */ letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace(/[\x80-\uffff]/g, escaped));
  runNode(['--import', 'tsx', 'scripts/write-code-cache.ts', 'check', ...SAMPLES]);
}
