import { UserError } from '@keelguard/core/object/user-error';
import type { Client } from '../client/client.js';
import { getObject, secretValue } from '../client/objects.js';
import { SECRETS } from '../client/resource.js';

/** Hosts that take a token as the password take any name with it. */
const DEFAULT_USERNAME = 'git';
/** Some hosts take a token as the name. To hide a short one would garble the message. */
const SHORTEST_TOKEN = 16;

export interface GitCredentials {
  login?: { username: string; password: string };
  /** In PEM. */
  authority?: string;
}

/** @throws UserError */
export async function readCredentials(client: Client, namespace: string, name: string): Promise<GitCredentials> {
  const secret = await getObject(client, { resource: SECRETS, namespace, name });
  if (!secret) throw new UserError(`there is no Secret named ${name}`);
  // A value that came from a file ends with a line break.
  const [username, password, authority] = ['username', 'password', 'ca.crt'].map((key) =>
    secretValue(secret, key).replace(/\r?\n$/, ''),
  );
  if (!password && (username || !authority)) throw new UserError(`the Secret ${name} has no key "password"`);
  if (/\p{Cc}/u.test(`${username}${password}`))
    throw new UserError(`the username or the password in the Secret ${name} holds a control character`);
  return { login: password ? { username: username || DEFAULT_USERNAME, password } : undefined, authority };
}

/** Masks the credentials in git's output, since a server may repeat what it was sent. */
export function withoutCredentials(text: string, { login }: GitCredentials): string {
  if (!login) return text;
  const { username, password } = login;
  const values = username.length < SHORTEST_TOKEN ? [password] : [password, username];
  const forms = [`${username}:${password}`, ...values]
    .flatMap((value) => [value, encodeURIComponent(value), Buffer.from(value).toString('base64').replace(/=+$/, '')])
    .sort((a, b) => b.length - a.length);
  return forms.reduce((rest, form) => rest.replaceAll(form, '***'), text);
}
