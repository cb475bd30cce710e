import { lstatSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Config, EMPTY_CONFIG } from '../config/config.js';
import { parseConfig } from '../config/parse.js';
import { UserError } from '../user-error.js';
import { readSource } from './read-source.js';

const DEFAULT_FILE = 'keelguard.yaml';

export interface LoadedConfig {
  config: Config;
  /** What its paths are relative to. */
  folder: string;
}

/** @throws UserError */
export function loadConfig({ file, cwd }: { file: string | undefined; cwd: string }): LoadedConfig {
  if (file === '') throw new UserError("the config's path is empty; is a shell variable not set?");
  const name = file ?? DEFAULT_FILE;
  const location = resolve(cwd, name);
  if (file === undefined && !lstatSync(location, { throwIfNoEntry: false }))
    return { config: EMPTY_CONFIG, folder: cwd };
  const { source, problem } = readSource(location, name);
  if (problem) throw new UserError(`${name}: no config was loaded, since ${problem.message}`);
  return { config: parseConfig(source), folder: dirname(location) };
}
