// The CLI once more, for each command whose start counts: one CommonJS bundle, and V8's compiled code for it.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, sep } from 'node:path';
import { root, runNode } from './steps.mjs';

const CORE = 'packages/core/src';
/** The program defines none of these for a check. */
const OTHER_COMMANDS = ['canary', 'install', 'label', 'rules', 'sync', 'test'].map(
  (name) => `apps/cli/src/commands/${name}.ts`,
);
/**
 * Slow to load, and most checks use none of them. Each is loaded when one of its exports is first used, so it gains
 * nothing if an importer uses one at its top level. Our own modules are named by their paths.
 */
const ON_DEMAND = [
  ...['child_process', 'crypto', 'os', 'v8', 'worker_threads'].map((name) => `node:${name}`),
  're2js',
  'get-east-asian-width',
  ...OTHER_COMMANDS,
  ...['admission', 'certificates', 'crd', 'devices', 'flow-control', 'storage'].map(
    (family) => `${CORE}/rules/kubernetes/${family}/index.ts`,
  ),
  `${CORE}/config/parse.ts`,
  ...['made', 'surroundings-index'].map((name) => `${CORE}/engine/${name}.ts`),
  `${CORE}/workflows/load/placing.ts`,
  ...['made/custom', 'pod/always-added', 'pod/mutators/find'].map((name) => `${CORE}/rules/admission/${name}.ts`),
  `${CORE}/config/named-policies.ts`,
  `${CORE}/engine/delivered-policies.ts`,
  `${CORE}/workflows/load/parallel-paths.ts`,
  `${CORE}/engine/policy-mutation.ts`,
  `${CORE}/rules/admission/pod-security/evaluate.ts`,
  `${CORE}/host/base/find-base.ts`,
  `${CORE}/report/traced-place.ts`,
  `${CORE}/host/delivery/deliver.ts`,
  `${CORE}/host/archive.ts`,
  ...['limit-range', 'quota'].map((name) => `${CORE}/rules/admission/resources/${name}/admission.ts`),
  ...['json-catalogues', 'location'].map((name) => `${CORE}/host/catalogues/${name}.ts`),
  ...['bundled-entries', 'catalogued', 'suggestions'].map((name) => `${CORE}/schema/catalogue/${name}.ts`),
  `${CORE}/host/download/cache.ts`,
  ...['chart-apis', 'root-renders', 'runner', 'tracers'].map((name) => `${CORE}/host/render/${name}.ts`),
  ...['resource', 'catalogue', 'cel/validate'].map((name) => `${CORE}/rules/kubernetes/custom/${name}.ts`),
  ...['formats', 'glob', 'network-formats'].map((name) => `${CORE}/object/${name}.ts`),
  ...[
    'base-versions',
    'merge-results',
    'old-findings',
    'unknowns/index',
    'installs',
    'repeated-findings',
    'delivery-doubts',
    'third-party-charts',
    'unread-surroundings',
  ].map((name) => `${CORE}/workflows/check/${name}.ts`),
];
/** The samples have errors, so that the code which reports them is compiled too. */
const CHECK = { status: '1', args: ['check', 'scripts/bench/application.yaml', 'examples/broken'] };
/** It loads the client, and then finds no cluster to talk to. */
const SYNC = { status: '2', args: ['sync', 'examples/shop', '--source', 'sample', '--kubeconfig', 'dist/none'] };
/** The code that a bundle's samples run is compiled ahead. */
const BUNDLES = [
  { command: 'check', external: ['@keelguard/kube', ...OTHER_COMMANDS.map((path) => `./${path}`)], samples: [CHECK] },
  { command: 'sync', external: [], samples: [CHECK, SYNC] },
];

/**
 * What an import names, as ON_DEMAND spells it.
 * @param {string} specifier
 * @param {string} folder the importer's
 * @returns {string}
 */
function moduleNamed(specifier, folder) {
  if (!specifier.startsWith('.')) return specifier.replace(/^@keelguard\/core(\/.+)/, `${CORE}$1.ts`);
  return relative(root, join(folder, specifier)).replaceAll(sep, '/').replace(/\.js$/, '.ts');
}

/**
 * Gives a module whose exports load the real one when they are first used.
 * @type {import('esbuild').Plugin}
 */
const loadedOnDemand = {
  name: 'loaded-on-demand',
  setup(build) {
    const unmatched = new Set(ON_DEMAND);
    build.onResolve({ filter: /./, namespace: 'file' }, ({ path, resolveDir }) => {
      const name = moduleNamed(path, resolveDir);
      if (!ON_DEMAND.includes(name)) return undefined;
      unmatched.delete(name);
      return name === path
        ? { path, namespace: 'on-demand', pluginData: resolveDir }
        : { path: `./${name}`, namespace: 'on-demand', pluginData: root };
    });
    build.onEnd(() => ({ errors: [...unmatched].map((name) => ({ text: `nothing imports ${name} of ON_DEMAND` })) }));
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
    // Every start reads the whole text of a bundle.
    build.onResolve({ filter: /\/generated\/catalogue\.js$/ }, () => ({ path: './catalogue.js', external: true }));
    build.onResolve({ filter: /^re2js$/ }, () => ({ path: './re2js.js', external: true }));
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
      const entries = Object.entries(types).map(([name, fields]) => `\n${name} ${JSON.stringify(fields)}`);
      // By the length of the name, so that a search has little to read.
      const longest = Math.max(...Object.keys(types).map(({ length }) => length));
      const texts = Array.from(
        { length: longest + 1 },
        (_, length) => `${entries.filter((entry) => entry.indexOf(' ') === length + 1).join('')}\n`,
      );
      const contents = `const texts = ${JSON.stringify(texts)};
        function get(known, name) {
          if (Object.hasOwn(known, name)) return known[name];
          const text = texts[name.length] ?? '';
          const at = text.indexOf('\\n' + name + ' ');
          return at < 0 ? undefined : known[name] = JSON.parse(text.slice(at + name.length + 2, text.indexOf('\\n', at + 1)));
        }
        const ownKeys = () => texts.join('').match(/^\\S+/gm);
        const getOwnPropertyDescriptor = (known, name) => get(known, name) && Object.getOwnPropertyDescriptor(known, name);
        const types = new Proxy({}, { get, ownKeys, getOwnPropertyDescriptor });
        export default { ...JSON.parse(${JSON.stringify(JSON.stringify(rest))}), types };`;
      return { contents };
    });
  },
};

/**
 * @param {import('esbuild').BuildOptions} common
 * @param {import('esbuild').Plugin} forTheClient
 * @returns {Promise<void>}
 */
export async function buildQuickBundles(common, forTheClient) {
  const { build } = await import('esbuild');
  await build({ ...common, entryPoints: ['packages/core/src/host/plugins/import-module.ts'], format: 'cjs' });
  await build({
    ...common,
    entryPoints: {
      catalogue: `${CORE}/schema/catalogue/generated/catalogue.js`,
      re2js: createRequire(join(root, CORE)).resolve('re2js'),
    },
    format: 'cjs',
    minify: true,
  });
  for (const { command, external, samples } of BUNDLES) {
    await build({
      ...common,
      // The launcher takes the long way with --allow-remote.
      external: [...external, './transports/index.js'],
      entryPoints: { [command]: 'apps/cli/src/main.ts' },
      format: 'cjs',
      // Every start reads the whole text, and the name of every function in the compiled code.
      minify: true,
      lineLimit: 200,
      plugins: [forTheClient, loadedOnDemand, importsOutsideTheBundle, schemasAsText],
    });
    // It is read as plain ASCII, which is quicker, but esbuild leaves other letters in regular expressions.
    const bundle = join(root, `dist/${command}.js`);
    const escaped = (/** @type {string} */ letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
    const code = readFileSync(bundle, 'utf8').replace(/[\x80-\uffff]/g, escaped);
    writeFileSync(bundle, `(function (require) {${code}})`);
    for (const { status, args } of samples)
      runNode(['--import', 'tsx', 'scripts/write-code-cache.ts', bundle, status, ...args]);
  }
}
