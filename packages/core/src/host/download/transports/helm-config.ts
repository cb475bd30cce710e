// The repositories that the user has added to Helm, and their credentials.
import { readFileSync } from 'node:fs';
import { type JsonObject, stringAt } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import { addedRepositories, readRepositories } from '../../helm-settings.js';
import type { Environment } from '../../process-context.js';
import { describeSystemError } from '../../system-error.js';
import { basicLogin, loginIn } from './http.js';
import { DownloadFailure } from './transport.js';
import type { TlsSettings } from './trust.js';

/** The entry that `helm repo add` made for the URL. */
export function addedRepository(url: string, env: Environment): JsonObject | undefined {
  return addedRepositories(env).find((entry) => comparable(stringAt(entry, 'url')) === comparable(url));
}

/** The entry of the innermost repository that a file lies in. */
export function repositoryAround(url: URL, env: Environment): JsonObject | undefined {
  const prefixOf = (entry: JsonObject): string => `${comparable(stringAt(entry, 'url'))}/`;
  return addedRepositories(env)
    .filter((entry) => comparable(url.href).startsWith(prefixOf(entry)))
    .sort((a, b) => prefixOf(b).length - prefixOf(a).length)[0];
}

/** What to tell a user who has no credentials for a repository. The parser's message may quote a password. */
export function loginAdvice(env: Environment): string {
  const [place] = readRepositories(env)?.fault?.split(': ') ?? [];
  return place ? `Helm's ${place} is no valid YAML` : 'give Helm the credentials with "helm repo add"';
}

export interface Access {
  authorization?: string;
  tls?: TlsSettings;
}

/** @throws DownloadFailure */
export function accessOf(entry: JsonObject | undefined): Access {
  if (!entry) return {};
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
    authorization:
      username && password ? basicLogin(`${username}`, `${password}`) : loginIn(new URL(stringAt(entry, 'url'))),
    tls: { ca, cert, key, rejectUnauthorized: entry.insecure_skip_tls_verify !== true },
  };
}

function comparable(text: string): string {
  if (!URL.canParse(text)) return text;
  const { protocol, host, pathname, search } = new URL(text);
  return `${protocol}//${host}${pathname.replace(/\/+$/, '')}${search}`;
}
