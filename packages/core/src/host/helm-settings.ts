// What the user has told Helm. It is only read.
import { join } from 'node:path';
import { orNothing } from '../object/attempt.js';
import { type JsonObject, listAt, stringAt } from '../object/json.js';
import { mapsAt } from './disk.js';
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
  const file = env.HELM_REPOSITORY_CONFIG || helmConfigFile(env, 'repositories.yaml');
  const rank = ({ password, certFile }: JsonObject): number => (password || certFile ? 0 : 1);
  return listAt(file && orNothing(() => mapsAt(file)[0]), 'repositories')
    .filter((entry): entry is JsonObject => URL.canParse(stringAt(entry, 'url')))
    .sort((a, b) => rank(a) - rank(b));
}
