// Addresses of several sorts, as the Go parsers behind a CRD's `format` take them.

const HOST_CHARACTER = '[0-9\\p{S}\\p{L}]';
const SINGLE_HOST = new RegExp(`^${HOST_CHARACTER}-?${HOST_CHARACTER}*$`, 'u');
const HOST_LABEL = new RegExp(`^(?!-)(?:${HOST_CHARACTER}|-)+(?<!-)$`, 'u');
const MAC = /^(?:[\da-f]{2}([:-])[\da-f]{2}(?:\1[\da-f]{2})*|[\da-f]{4}(?:\.[\da-f]{4})+)$/i;
const MAC_DIGITS = [12, 16, 40];
export const BAD_ESCAPE = /%(?![\da-f]{2})/i;
const URI_HOST = /^(?:[\w.~!$&'()*+,;=:[\]<>"\u0080-\uFFFF-]|%25|%[89a-f][\da-f])*$/i;
const ATOM = "[\\w!#$%&'*+/=?^`{|}~\\u0080-\\uFFFF-]+";
const DOT_ATOM = `${ATOM}(?:\\.${ATOM})*`;
/** A choice for each character would take twice the stack. */
const QUOTED = '"[^"\\\\]*(?:\\\\.[^"\\\\]*)*"';
const ADDRESS = `(?:${DOT_ATOM}|(?!"")${QUOTED})@[ \\t]*(?:${DOT_ATOM}|\\[[\\da-fA-F:.]+\\])`;
const MAILBOX = new RegExp(
  `^(?:${ADDRESS}|[^<>@,;:"]*(?:${QUOTED}[^<>@,;:"]*)*<[ \\t]*${ADDRESS}>)(?:[ \\t]*\\(.*\\))?$`,
);

export function isHostname(text: string): boolean {
  const labels = text.split('.');
  if (Buffer.byteLength(text) > 255 || labels.some((label) => Buffer.byteLength(label) > 63)) return false;
  if (labels.length === 1) return SINGLE_HOST.test(text);
  return /^\p{L}{2,}$/u.test(labels.pop() ?? '') && labels.every((label) => HOST_LABEL.test(label));
}

export function isMac(text: string): boolean {
  return MAC.test(text) && MAC_DIGITS.includes(text.replace(/[:.-]/g, '').length);
}

/** The digits alone, with no separator. */
export function isBareMac(text: string): boolean {
  return /^[\da-f]+$/i.test(text) && MAC_DIGITS.includes(text.length);
}

/** As in `https://a:1:2` or `http://::1`, which a newer Go refuses. */
export function hasColonsInHttpHost(text: string): boolean {
  const authority = /^https?:\/\/([^/?]*)/i.exec(text)?.[1] ?? '';
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  return !host.startsWith('[') && host.indexOf(':') !== host.lastIndexOf(':');
}

/** An absolute URI, or an absolute path. */
export function isRequestUri(text: string): boolean {
  if (text === '*') return true;
  if (/[^\x20-\x7E\u0080-\uFFFF]/.test(text)) return false;
  const [, scheme, rest = ''] = /^([a-z][a-z\d+.-]*:)?([^?]*)/i.exec(text) ?? [];
  if (!rest.startsWith('/')) return scheme !== undefined;
  const [, authority, path = rest] = (scheme && /^\/\/([^/]*)(.*)$/s.exec(rest)) || [];
  return !BAD_ESCAPE.test(path) && (authority === undefined || isAuthority(authority));
}

function isAuthority(authority: string): boolean {
  const at = authority.lastIndexOf('@');
  const user = authority.slice(0, Math.max(at, 0));
  const host = authority.slice(at + 1);
  const hasValidPort = host.startsWith('[') ? /\](?::\d*)?$/.test(host) : /^[^:]*$|:\d*$/.test(host);
  return /^[\w.:~!$&'()*+,;=%@-]*$/.test(user) && !BAD_ESCAPE.test(user) && hasValidPort && URI_HOST.test(host);
}

/** One address, bare or with a name, or alone in a group. */
export function isEmail(text: string): boolean {
  const trimmed = text.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, '');
  return MAILBOX.test(/^[^<>@,;:"]+:[ \t]*(.*);$/.exec(trimmed)?.[1]?.trimEnd() ?? trimmed);
}
