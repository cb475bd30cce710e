// A plugin's module, and those that it imports by a relative path. None of them is run here.
import { readFileSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { init, parse } from 'es-module-lexer';
import { UserError } from '../../object/user-error.js';
import { describeSystemError } from '../system-error.js';

export interface ModuleImport {
  /** Undefined if it is computed. */
  specifier?: string;
  /** The span of the specifier, with its quotes. */
  start: number;
  end: number;
  /** The index of the imported module among the plugin's. */
  target?: number;
}

export interface PluginModule {
  /** As the user would spell it. */
  file: string;
  /** With links resolved. Node keeps what it has once resolved, and a mounted ConfigMap changes by a swap of links. */
  location: string;
  text: string;
  /** False for CommonJS, and for what cannot be parsed. */
  isEsm: boolean;
  imports: ModuleImport[];
}

/** A plugin's modules. The first is the one that the config names. */
export type PluginFiles = [PluginModule, ...PluginModule[]];

const isRelative = (specifier: string): boolean => /^\.\.?\//.test(specifier);

/** @throws UserError */
export async function readPlugin(file: string, cwd: string): Promise<PluginFiles> {
  await init();
  const entry = readModule(file, resolve(cwd, file));
  if (entry instanceof Error) throw new UserError(`${file}: the plugin cannot be read: ${describeSystemError(entry)}`);
  const modules: PluginFiles = [entry];
  for (const { location, imports } of modules) {
    for (const imported of imports) {
      if (!imported.specifier || !isRelative(imported.specifier)) continue;
      const module = readImported(imported.specifier, location, cwd);
      // Node tells of a missing one, if it is ever needed.
      if (module instanceof Error) continue;
      const known = modules.findIndex((other) => other.location === module.location);
      imported.target = known >= 0 ? known : modules.push(module) - 1;
    }
  }
  return modules;
}

function readImported(specifier: string, importer: string, cwd: string): PluginModule | Error {
  try {
    const path = fileURLToPath(new URL(specifier, pathToFileURL(importer)));
    return readModule(relative(cwd, path), path);
  } catch (error) {
    return error as Error;
  }
}

function readModule(file: string, path: string): PluginModule | Error {
  try {
    const location = realpathSync.native(path);
    const text = readFileSync(location, 'utf8');
    return { file, location, text, ...(location.endsWith('.json') ? { isEsm: true, imports: [] } : scan(text)) };
  } catch (error) {
    return error as Error;
  }
}

function scan(text: string): Pick<PluginModule, 'isEsm' | 'imports'> {
  try {
    const [found, , , isEsm] = parse(text);
    const imports = found.flatMap((one): ModuleImport[] => {
      if (one.type === 'dynamic')
        return [{ specifier: one.glob ? undefined : one.specifier, start: one.start, end: one.end }];
      return one.type === 'import-meta' || one.typeOnly
        ? []
        : [{ specifier: one.specifier, start: one.start - 1, end: one.end + 1 }];
    });
    return { isEsm, imports };
  } catch {
    return { isEsm: false, imports: [] };
  }
}
