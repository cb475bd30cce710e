// What the user has told Helm. It is only read.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Source } from '../manifest/source.js';
import { orNothing } from '../object/attempt.js';
import { type JsonObject, listAt, stringAt } from '../object/json.js';
import { mapsIn } from './disk.js';
import type { Environment } from './process-context.js';

/** Undefined for a user with no home. */
export function helmConfigFile(env: Environment, name: string): string | undefined {
  if (env.HELM_CONFIG_HOME) return join(env.HELM_CONFIG_HOME, name);
  const inHome = env.HOME && join(env.HOME, process.platform === 'darwin' ? 'Library/Preferences' : '.config');
  const configs = env.XDG_CONFIG_HOME || (process.platform === 'win32' ? env.APPDATA : inHome);
  return configs ? join(configs, 'helm', name) : undefined;
}

/** The entries of `helm repo add`. One URL may have been added twice, so those with credentials come first. */
export function addedRepositories(env: Environment): JsonObject[] {
  const rank = ({ password, certFile }: JsonObject): number => (password || certFile ? 0 : 1);
  return listAt(readRepositories(env)?.maps[0], 'repositories')
    .filter((entry): entry is JsonObject => URL.canParse(stringAt(entry, 'url')))
    .sort((a, b) => rank(a) - rank(b));
}

export function readRepositories(env: Environment): ReturnType<typeof mapsIn> | undefined {
  const file = env.HELM_REPOSITORY_CONFIG || helmConfigFile(env, 'repositories.yaml');
  return file ? orNothing(() => mapsIn(new Source('repositories.yaml', readFileSync(file)))) : undefined;
}
