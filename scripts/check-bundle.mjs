// The CLI once more, for a quick check of files: one CommonJS bundle with no client, and V8's compiled code for it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { root, runNode } from './steps.mjs';

/** Slow to load, and most checks use none of them. Our own modules are named by the end of their imports. */
const ON_DEMAND = [
  ...['child_process', 'crypto', 'os', 'timers/promises', 'v8', 'worker_threads', 'zlib'].map((name) => `node:${name}`),
  're2js',
  ...['canary', 'install', 'label', 'rules', 'sync'].map((command) => `./commands/${command}.js`),
  ...['admission', 'crd', 'devices', 'flow-control'].map((family) => `./${family}/index.js`),
  ...['./cel/validate.js', './formats.js', '/custom/cel/validate.js', '/label-files.js', '/config/parse.js'],
];
/** What these use is compiled ahead. */
const SAMPLES = ['scripts/bench/application.yaml', 'examples/broken'];

/**
 * Gives a module whose exports load the real one when they are first used.
 * @type {import('esbuild').Plugin}
 */
const loadedOnDemand = {
  name: 'loaded-on-demand',
  setup(build) {
    const filter = new RegExp(`(${ON_DEMAND.join('|').replaceAll('.', '\\.')})$`);
    build.onResolve({ filter }, ({ path, namespace, resolveDir }) => {
      const whole = path.startsWith('.') ? `./${relative(root, join(resolveDir, path)).replaceAll(sep, '/')}` : path;
      const from = path.startsWith('.') ? root : resolveDir;
      return namespace === 'file' ? { path: whole, namespace: 'on-demand', pluginData: from } : undefined;
    });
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
    build.onResolve({ filter: /\/import-module\.js$/ }, () => ({ path: './import-module.js', external: true }));
  },
};

/**
 * Keeps the schema of each type as text, until a manifest needs it.
 * @type {import('esbuild').Plugin}
 */
const schemasAsText = {
  name: 'schemas-as-text',
  setup(build) {
    build.onLoad({ filter: /kubernetes\.json$/ }, ({ path }) => {
      const { types, ...rest } = JSON.parse(readFileSync(path, 'utf8'));
      const texts = Object.entries(types).map(([name, fields]) => `\n${name} ${JSON.stringify(fields)}`);
      const contents = `const texts = ${JSON.stringify(`${texts.join('')}\n`)};
        function get(known, name) {
          if (Object.hasOwn(known, name)) return known[name];
          const at = texts.indexOf('\\n' + name + ' ');
          return known[name] = at < 0 ? undefined : JSON.parse(texts.slice(at + name.length + 2, texts.indexOf('\\n', at + 1)));
        }
        export default { ...JSON.parse(${JSON.stringify(JSON.stringify(rest))}), types: new Proxy({}, { get }) };`;
      return { contents };
    });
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
    plugins: [loadedOnDemand, importsOutsideTheBundle, schemasAsText],
  });
  // It is read as plain ASCII, which is quicker, but esbuild leaves other letters in regular expressions.
  const bundle = join(root, 'dist/check.js');
  const escaped = (/** @type {string} */ letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const code = readFileSync(bundle, 'utf8').replace(/[\x80-\uffff]/g, escaped);
  writeFileSync(bundle, `(function (require) {${code}})`);
  runNode(['--import', 'tsx', 'scripts/write-code-cache.ts', 'check', ...SAMPLES]);
}
