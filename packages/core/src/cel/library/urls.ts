// URLs as Go's net/url takes them apart, which is not how browsers do.
import { getOrCreate } from '../../object/maps.js';
import { BAD_ESCAPE, hasColonsInHttpHost, isRequestUri } from '../../object/network-formats.js';
import { PlainList, PlainMap } from '../runtime/collections.js';
import type { EvalState } from '../runtime/eval-state.js';
import { CelError, type Opaque, type Value } from '../runtime/values.js';
import { define, type Implementation, readsFirst } from './define.js';

export interface Url extends Opaque {
  readonly kind: 'kubernetes.URL';
  readonly scheme: string;
  /** Includes the port. */
  readonly host: string;
  readonly path: string;
  readonly query: string;
}

const PARTS = /^(?:([a-z][a-z\d+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const ESCAPED_PATH = /^[\w.~!$&'()*+,;=:@[\]%/-]*$/;

/** Each character of the result stands for one byte. */
function unescaped(text: string): string {
  return Buffer.from(text)
    .toString('latin1')
    .replace(/%([\da-f]{2})/gi, (_, digits: string) => String.fromCharCode(Number.parseInt(digits, 16)));
}

const decoded = (text: string): string => Buffer.from(unescaped(text), 'latin1').toString();

function escapedPath(path: string): string {
  if (ESCAPED_PATH.test(path)) return path;
  return unescaped(path).replace(
    /[^\w.~$&+,/:;=@-]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
}

export function isUrl(text: string, { release }: EvalState): boolean {
  return isRequestUri(text) && !(release.has('refusesColonsInHttpHosts') && hasColonsInHttpHost(text));
}

function parseUrl(text: string, state: EvalState): Url | CelError {
  const [, written = '', rest = '', query = '', fragment = ''] = PARTS.exec(text) ?? [];
  const hasAuthority = rest.startsWith('//') && (written !== '' || !rest.startsWith('///'));
  if (!isUrl(text, state) || BAD_ESCAPE.test(fragment) || (hasAuthority && !isRequestUri(`any:${rest}`)))
    return new CelError('a string is not an absolute URL or path');
  const [, authority = '', path = written && !rest.startsWith('/') ? '' : rest] =
    (hasAuthority && /^\/\/([^/]*)(.*)$/s.exec(rest)) || [];
  const scheme = written.toLowerCase();
  const host = decoded(authority.slice(authority.lastIndexOf('@') + 1));
  return {
    kind: 'kubernetes.URL',
    identity: scheme + text.slice(scheme.length),
    scheme,
    host,
    path: escapedPath(path),
    query,
  };
}

/** Pairs that cannot be read are dropped. */
function queryOf({ query }: Url): Value {
  const values = new Map<string, string[]>();
  for (const pair of query.split('&')) {
    if (pair === '' || pair.includes(';') || BAD_ESCAPE.test(pair)) continue;
    const [key = '', value = ''] = pair.replaceAll('+', ' ').split(/=(.*)/s).map(decoded);
    getOrCreate(values, key, () => []).push(value);
  }
  const map = new PlainMap();
  for (const [key, list] of values) map.set(key, new PlainList(list));
  return map;
}

export function urls(): Implementation[] {
  const getter = (name: string, get: (url: Url) => Value): Implementation =>
    define(name, ['kubernetes.URL'], ([url]) => get(url));
  return [
    define('url', ['string'], ([text], state) => parseUrl(text, state), readsFirst),
    define('isURL', ['string'], ([text], state) => {
      state.strain(text.length);
      return isUrl(text, state);
    }),
    getter('getScheme', ({ scheme }) => scheme),
    getter('getHost', ({ host }) => host),
    getter('getHostname', ({ host }) => host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/s, '$1')),
    getter('getPort', ({ host }) => /:(\d*)$/.exec(host)?.[1] ?? ''),
    getter('getEscapedPath', ({ path }) => path),
    define('getQuery', ['kubernetes.URL'], ([url], state) => {
      state.strain(url.query.length);
      return queryOf(url);
    }),
  ];
}
