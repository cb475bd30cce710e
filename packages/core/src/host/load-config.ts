import { lstatSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Config } from '../config/config.js';
import { configIn } from '../config/parse.js';
import type { Source } from '../manifest/source.js';
import { UserError } from '../user-error.js';
import { readSource } from './read-source.js';

const DEFAULT_FILE = 'keelguard.yaml';

export interface ConfigPlace {
  file: string | undefined;
  cwd: string;
}

export interface LoadedConfig {
  config: Config;
  /** What its paths are relative to. */
  folder: string;
}

/** @throws UserError */
export async function loadConfig(place: ConfigPlace & { vars?: Config['vars'] }): Promise<LoadedConfig> {
  const source = readConfig(place);
  const written = configIn(source);
  const config = { ...written, vars: new Map([...written.vars, ...(place.vars ?? [])]) };
  return { config, folder: source ? dirname(resolve(place.cwd, source.file)) : place.cwd };
}

/**
 * Undefined if no file is named, and the default one is not there.
 * @throws UserError
 */
export function readConfig({ file, cwd }: ConfigPlace): Source | undefined {
  if (file === '') throw new UserError("the config's path is empty; is a shell variable not set?");
  const name = file ?? DEFAULT_FILE;
  const location = resolve(cwd, name);
  if (file === undefined && !lstatSync(location, { throwIfNoEntry: false })) return undefined;
  const { source, problem } = readSource(location, name);
  if (problem) throw new UserError(`${name}: no config was loaded, since ${problem.message}`);
  return source;
}
