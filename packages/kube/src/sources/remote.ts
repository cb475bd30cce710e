// A tenant's `url`, `ref` and `path`, checked so that git can read nothing more into them.
import { isAbsolute, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { listed, show } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';

const ALWAYS_ALLOWED = 'https';
/** ssh is left out, since it would log in with the controller's own keys. */
const PROTOCOLS = [ALWAYS_ALLOWED, 'http', 'git', 'file'];
/** What git allows in no name, and what would make an option or a refspec of it. */
const NOT_IN_A_REF = /^[-+/.]|[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/[./]|[./]$/u;

export interface Remote {
  url: URL;
  ref: string;
  /** From the root of the repository. */
  path: string;
}

/** @throws UserError */
export function parseProtocols(text: string): string[] {
  const protocols = text.split(',').map((protocol) => protocol.trim());
  const unknown = protocols.find((protocol) => !PROTOCOLS.includes(protocol));
  if (unknown !== undefined) throw new UserError(`${show(unknown)} is none of ${listed(PROTOCOLS)}`);
  return withDefaultProtocol(protocols);
}

export function withDefaultProtocol(protocols: readonly string[] = []): string[] {
  return [...new Set([ALWAYS_ALLOWED, ...protocols])];
}

/**
 * No message quotes the URL, since it may hold a password.
 * @throws UserError
 */
export function parseGitUrl(text: string, protocols: readonly string[]): URL {
  const isUrl = /^[a-z]+:\/\/[^\p{Cc}\\]+$/iu.test(text) && URL.canParse(text);
  if (!isUrl && !isAbsolute(text)) throw new UserError('this is not a URL such as https://HOST/PATH');
  const url = isUrl ? new URL(text) : pathToFileURL(text);
  const protocol = url.protocol.slice(0, -1);
  if (!protocols.includes(protocol)) {
    const remedy = PROTOCOLS.includes(protocol) ? "; the controller's --allow-git-protocols can allow it" : '';
    throw new UserError(`the protocol ${protocol} is not allowed, only ${listed(protocols)}${remedy}`);
  }
  if (url.username || url.password || url.search || url.hash)
    throw new UserError(
      'a URL must have no user, password, query or fragment; credentials go into the Secret of secretRef',
    );
  return url;
}

/** @throws UserError */
export function parseRef(text: string): string {
  if (NOT_IN_A_REF.test(text)) throw new UserError(`${show(text)} is not the name of a branch or a tag, nor a commit`);
  return text || 'HEAD';
}

/** @throws UserError */
export function parsePath(text: string): string {
  const path = posix.normalize(text).replace(/(?<=.)\/$/, '');
  if (/^\/|^\.\.(?:\/|$)|\0/.test(path))
    throw new UserError(`${show(text)} is not a relative path inside the repository`);
  return path;
}
