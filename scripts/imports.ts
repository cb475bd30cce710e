// The direction of imports: apps, then kube, then core. Core is pure outside host/.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';

const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"`]([^'"`\n]+)['"`]/g;
const PACKAGES_BELOW: Readonly<Record<string, string[]>> = {
  'packages/core': [],
  'packages/kube': ['core'],
  'packages/testkit': [],
};
const PACKAGES_BELOW_APPS = ['core', 'kube'];
const CORE_HOST = 'packages/core/src/host/';
/** They read certificates and verify signatures as the API server does, which depends on nothing but the input. */
const MAY_USE_CRYPTO = 'packages/core/src/rules/kubernetes/';

/** `file` is from the root of the repository, with "/". */
export function findImportFaults(file: string, text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(({ 1: specifier = '', index }) => {
    const problem = problemOf(file, specifier);
    return problem ? [`${file}:${text.slice(0, index).split('\n').length}: "${specifier}" ${problem}`] : [];
  });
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
    return mustBePure && target.startsWith(CORE_HOST)
      ? 'leads to host/, which the pure part of core may not use'
      : undefined;
  }
  const workspace = /^@keelguard\/([^/]+)/.exec(specifier)?.[1];
  if (workspace) {
    const allowed = [...(PACKAGES_BELOW[home] ?? PACKAGES_BELOW_APPS), ...(isTest ? ['testkit'] : [])];
    return allowed.includes(workspace) ? undefined : `may not be imported here: imports run from apps to kube to core`;
  }
  if (specifier === 'node:crypto' && file.startsWith(MAY_USE_CRYPTO)) return undefined;
  return mustBePure && isBuiltin(specifier) ? 'is a module of Node, which core uses only in host/' : undefined;
}
