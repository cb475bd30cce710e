// How a plugin's imports are found: `keelguard` is the running program's own library, wherever the plugin lies.
import module from 'node:module';
import * as library from '../../library.js';
import { VERSION_PARAMETER } from './running.js';

const LIBRARY_KEY = 'keelguard.library';

type NextResolve = (specifier: string, context: ResolveContext) => unknown;
interface ResolveContext {
  parentURL?: string;
}

let isRegistered = false;

export async function registerResolution(): Promise<void> {
  if (isRegistered) return;
  isRegistered = true;
  Object.assign(globalThis, { [Symbol.for(LIBRARY_KEY)]: library });
  const libraryUrl = asUrl(`export const { ${Object.keys(library)} } = globalThis[Symbol.for('${LIBRARY_KEY}')];`);
  const settings = { libraryUrl, parameter: VERSION_PARAMETER };
  // Before Node 22.15, hooks run in a thread of their own, and so must be given as a module.
  const { registerHooks } = module as { registerHooks?(hooks: object): void };
  if (registerHooks) registerHooks({ resolve: resolver(settings) });
  else module.register(asUrl(`export const resolve = (${resolver})(${JSON.stringify(settings)});`));
}

/** This function is turned into text, so it can use nothing from outside itself. */
function resolver({ libraryUrl, parameter }: { libraryUrl: string; parameter: string }) {
  return (specifier: string, context: ResolveContext, next: NextResolve): unknown => {
    if (specifier === 'keelguard') return { url: libraryUrl, shortCircuit: true };
    const version = context.parentURL && new URL(context.parentURL).searchParams.get(parameter);
    return next(version && /^\.\.?\//.test(specifier) ? `${specifier}?${parameter}=${version}` : specifier, context);
  };
}

function asUrl(code: string): string {
  return `data:text/javascript,${encodeURIComponent(code)}`;
}
