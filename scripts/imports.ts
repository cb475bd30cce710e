// The direction of imports: apps, then kube, then core, and in core down its layers. Core is pure outside host/.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';

const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"`]([^'"`\n]+)['"`]/g;
const PACKAGES_BELOW: Readonly<Record<string, string[]>> = {
  'packages/core': [],
  'packages/kube': ['core'],
  'packages/testkit': [],
};
const PACKAGES_BELOW_APPS = ['core', 'kube'];
const CORE = 'packages/core/src/';
/** From the top. Those on one line do not import each other. */
const LAYERS = [
  ['host'],
  // The public library, which host/ lends to plugins.
  ['library'],
  ['workflows'],
  ['report'],
  ['delivery'],
  ['engine'],
  ['config'],
  ['rules'],
  ['schema'],
  ['labels', 'cel', 'manifest'],
  ['release'],
  ['object'],
];
const CORE_HOST = `${CORE}host/`;
/** They verify signatures as the API server does, or make a name of a hash, which depends on nothing but the input. */
const MAY_USE_CRYPTO = [`${CORE}rules/kubernetes/`, `${CORE}delivery/flux/`, `${CORE}delivery/variants/`];

/** `file` is from the root of the repository, with "/". */
export function findImportFaults(file: string, text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(({ 1: specifier = '', index }) => {
    const problem = problemOf(file, specifier);
    return problem ? [`${file}:${text.slice(0, index).split('\n').length}: "${specifier}" ${problem}`] : [];
  });
}

/**
 * One line for each circle in core and kube. A folder and one inside it count as two.
 * @param texts by file
 */
export function findCircles(texts: ReadonlyMap<string, string>): string[] {
  const imports = new Map<string, Map<string, string>>();
  for (const [file, text] of texts) {
    if (!/^packages\/(core|kube)\/src\//.test(file) || file.endsWith('.test.ts')) continue;
    const folder = posix.dirname(file);
    const targets = imports.get(folder) ?? new Map<string, string>();
    imports.set(folder, targets);
    for (const [, specifier = ''] of text.matchAll(IMPORT)) {
      const target = posix.dirname(posix.join(folder, specifier));
      if (specifier.startsWith('.') && target !== folder) targets.set(target, `${file} imports "${specifier}"`);
    }
  }
  const circles: string[] = [];
  const done = new Set<string>();
  const visit = (folder: string, trail: { folder: string; step: string }[]): void => {
    const start = trail.findIndex((earlier) => earlier.folder === folder);
    const steps = trail.slice(start).map(({ step }) => step);
    if (start >= 0) circles.push(`folders import each other in a circle: ${steps.join(', and ')}`);
    if (start >= 0 || done.has(folder)) return;
    for (const [target, step] of imports.get(folder) ?? []) visit(target, [...trail, { folder, step }]);
    done.add(folder);
  };
  for (const folder of imports.keys()) visit(folder, []);
  return circles;
}

function problemWithLayers(file: string, target: string): string | undefined {
  const [from = '', to = ''] = [file, target].map((path) => path.slice(CORE.length).split(/[/.]/)[0]);
  if (from === to) return undefined;
  const [upper, lower] = [from, to].map((name) => LAYERS.findIndex((layer) => layer.includes(name))) as [
    number,
    number,
  ];
  if (upper < 0 || lower < 0) return `joins ${from} to ${to}, but only layers are in core`;
  return upper < lower ? undefined : `leads from ${from}/ to ${to}/, which is not below it`;
}

function problemOf(file: string, specifier: string): string | undefined {
  const home = file.split('/').slice(0, 2).join('/');
  const isTest = file.endsWith('.test.ts') || file.startsWith(`${home}/test/`);
  const mustBePure = home === 'packages/core' && !isTest && !file.startsWith(CORE_HOST);

  if (specifier.startsWith('.')) {
    const target = posix.join(posix.dirname(file), specifier);
    // The programs print the root package's version.
    if (!target.startsWith(`${home}/`) && target !== 'package.json')
      return `leaves ${home}; import a package by its name`;
    if (mustBePure && target.startsWith(CORE_HOST)) return 'leads to host/, which the pure part of core may not use';
    return file.startsWith(CORE) && !isTest ? problemWithLayers(file, target) : undefined;
  }
  const workspace = /^@keelguard\/([^/]+)/.exec(specifier)?.[1];
  if (workspace) {
    const allowed = [...(PACKAGES_BELOW[home] ?? PACKAGES_BELOW_APPS), ...(isTest ? ['testkit'] : [])];
    return allowed.includes(workspace) ? undefined : `may not be imported here: imports run from apps to kube to core`;
  }
  if (specifier === 'node:crypto' && MAY_USE_CRYPTO.some((folder) => file.startsWith(folder))) return undefined;
  return mustBePure && isBuiltin(specifier) ? 'is a module of Node, which core uses only in host/' : undefined;
}
