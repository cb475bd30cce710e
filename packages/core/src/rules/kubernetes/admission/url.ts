// A webhook's URL, as Go's url.Parse reads it. The URL class of JavaScript mends much that Go refuses, and refuses
// hosts and ports that Go takes.

import { canonicalIpv6 } from '../../../object/ip.js';
import { BAD_ESCAPE } from '../../../object/network-formats.js';
import { show } from '../../../object/show.js';
import type { Release } from '../../../release/release.js';

const PARTS = /^https:\/\/([^/?#]*)([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const CONTROL = /[^ -~\u0080-\uffff]/;
/** In a host, only "%" itself and bytes beyond ASCII may be escaped. */
const STRAY_IN_HOST = /[^\w!$&'()*+,;=:[\]<>".~%\u0080-\uffff-]|%(?!25|[89a-f][\da-f])/i;

/** What is wrong, to follow "the URL" in a sentence. The URL is not shown, since it may hold a password or a token. */
export function webhookUrlProblem(url: string, release: Release): string | undefined {
  const parts = PARTS.exec(url);
  if (!parts) return 'does not start with "https://"';
  const [, host = '', path = '', query, fragment] = parts;
  if (CONTROL.test(url)) return 'holds a control character, such as a line break';
  if (host.includes('@')) return 'has a user or a password';
  if (query) return 'has a query';
  if (fragment) return 'has a fragment';
  if (BAD_ESCAPE.test(path)) return 'has a "%" without two hexadecimal digits after it';
  if (host === '') return 'has no host';
  // Go once passed over what precedes the last "[", and read the address after it.
  const opening = release.has('validatesBracketedUrlHosts') ? host.lastIndexOf('[') : -1;
  if (opening > 0 && release.has('refusesBracketsInUrlHosts')) return 'has a "[" within its host';
  if (opening < 0 && /:.*:/s.test(host) && release.has('refusesColonsInHttpHosts'))
    return 'has a ":" within its host, which only an IPv6 address in brackets may have';
  return opening < 0 ? hostProblem(host) : (hostProblem(host.slice(opening)) ?? addressProblem(host.slice(opening)));
}

function addressProblem(bracketed: string): string | undefined {
  const address = bracketed.slice(1, bracketed.lastIndexOf(']')).replace(/%25.+/s, '');
  return canonicalIpv6(address) ? undefined : 'has brackets around what is no IPv6 address';
}

function hostProblem(host: string): string | undefined {
  const isBracketed = host.startsWith('[');
  const nameEnd = isBracketed ? host.lastIndexOf(']') + 1 : host.lastIndexOf(':');
  if (isBracketed && nameEnd === 0) return 'has no "]" to end its host';
  if (nameEnd >= 0 && !/^(:\d*)?$/.test(host.slice(nameEnd))) return 'has a port that is not a number';
  const stray = STRAY_IN_HOST.exec(isBracketed ? host.replace(/%25.*/s, unescapeZone) : host)?.[0];
  return stray && `has ${show(stray)} in its host`;
}

/** The zone of an IPv6 address may escape a space, or what needs no escape. What else it escapes is left a stray. */
function unescapeZone(zone: string): string {
  return zone.replace(/%([\da-f]{2})/gi, (_, hex: string) => {
    const code = Number.parseInt(hex, 16);
    return code > 0x7f ? '% ' : String.fromCharCode(code).replace(/[ %]/, '_');
  });
}
