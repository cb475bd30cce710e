// What the user has told Helm. It is only read.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orNothing } from '../../../object/attempt.js';
import { isObject, type JsonObject, listAt, stringAt } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import { mapsAt } from '../../disk.js';
import type { Environment } from '../../process-context.js';
import { describeSystemError } from '../../system-error.js';
import { basicLogin, type HttpRequest } from './http.js';
import { DownloadFailure } from './transport.js';

/** Undefined for a user with no home. */
export function helmConfigFile(env: Environment, name: string): string | undefined {
  if (env.HELM_CONFIG_HOME) return join(env.HELM_CONFIG_HOME, name);
  const inHome = env.HOME && join(env.HOME, process.platform === 'darwin' ? 'Library/Preferences' : '.config');
  const configs = env.XDG_CONFIG_HOME || (process.platform === 'win32' ? env.APPDATA : inHome);
  return configs ? join(configs, 'helm', name) : undefined;
}

/** The entry that `helm repo add` made for the URL. */
export function addedRepository(url: string, env: Environment): JsonObject | undefined {
  const file = env.HELM_REPOSITORY_CONFIG || helmConfigFile(env, 'repositories.yaml');
  const entries = listAt(file && orNothing(() => mapsAt(file)[0]), 'repositories')
    .filter(isObject)
    .filter((entry) => comparable(stringAt(entry, 'url')) === comparable(url));
  return entries.find((entry) => entry.password || entry.certFile) ?? entries[0];
}

/** @throws DownloadFailure */
export function accessOf(entry: JsonObject): Pick<HttpRequest, 'headers' | 'tls'> {
  const { username, password } = entry;
  const [ca, cert, key] = ['caFile', 'certFile', 'keyFile'].map((setting) => {
    const file = stringAt(entry, setting);
    try {
      return file ? readFileSync(file, 'utf8') : undefined;
    } catch (error) {
      throw new DownloadFailure(
        `cannot read the ${setting} of Helm's repository ${show(entry.name)}: ${describeSystemError(error)}`,
      );
    }
  });
  return {
    headers: username && password ? { authorization: basicLogin(`${username}`, `${password}`) } : {},
    tls: { ca, cert, key, rejectUnauthorized: entry.insecure_skip_tls_verify !== true },
  };
}

function comparable(text: string): string {
  if (!URL.canParse(text)) return text;
  const { protocol, host, pathname, search } = new URL(text);
  return `${protocol}//${host}${pathname.replace(/\/+$/, '')}${search}`;
}
