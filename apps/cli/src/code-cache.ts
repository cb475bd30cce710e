// The bundled program, with the code that V8 compiled for it at build time. Compiling takes longer than a small check.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';

/** Compiled code suits only the very Node that made it. */
export function cacheOf(bundle: string): string {
  return `${bundle}.${process.version}-${process.platform}-${process.arch}.cache`;
}

/** Without a cache, or with one that V8 refuses, it is compiled from its text. */
export function runBundle(bundle: string, require: NodeJS.Require, cachedData?: Buffer): Script {
  const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
  script.runInThisContext()(require);
  return script;
}
