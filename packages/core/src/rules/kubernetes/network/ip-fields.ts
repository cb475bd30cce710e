// Addresses and ranges. Older fields warn of an odd spelling, and newer ones take only the canonical one.
import {
  formatIp,
  formatRange,
  isIpv4,
  isLinkLocalMulticast,
  isLinkLocalUnicast,
  isLoopback,
  isUnambiguousIp,
  isUnspecified,
  parseCidr,
  parseIp,
  parseRange,
} from '../../../object/ip.js';
import { show } from '../../../object/show.js';
import { type Check, firstOf, ifFeature, lenientIp, syntax } from '../checks/index.js';

const UNREACHABLE = Object.entries({
  'the unspecified address': isUnspecified,
  'a loopback address': isLoopback,
  'a link-local address': isLinkLocalUnicast,
  'a link-local multicast address': isLinkLocalMulticast,
});

/** Only warns, and passes over what is no address. Older releases do not warn of IPv4 in IPv6 form. */
export const ipSpelling: Check<string> = (text, site) => {
  const canonical = respelt(text);
  if (!canonical || (!site.release.has('warnsOfAllIpSpellings') && text === `::ffff:${canonical}`)) return;
  site.dubious(`${show(text)} is an unusual spelling, which programs may read differently; write ${show(canonical)}`);
};

export const strictIp: Check<string> = firstOf(
  lenientIp,
  syntax((text) => {
    const canonical = respelt(text);
    return canonical && `is not in the canonical spelling; write ${show(canonical)}`;
  }),
);

/** An address to which another machine can send traffic. */
export const reachableIp: Check<string> = (text, site) => {
  const address = parseIp(text);
  if (!address) return lenientIp(text, site);
  const what = UNREACHABLE.find(([, is]) => is(address))?.[0];
  if (what) site.invalid(`${show(text)} is ${what}, but must be one that other machines can reach`);
};

/** A range in any spelling: with leading zeros, and with bits beyond the prefix. */
export const lenientCidr: Check<string> = syntax((text) => {
  if (parseCidr(text)) return undefined;
  if (!parseIp(text)) return 'is not a range in CIDR form, such as 10.0.0.0/8 or fd00::/64';
  return `has no prefix length; for this address alone, add /${text.includes(':') ? 128 : 32}`;
});

/** Passes over what is no range. */
export const unambiguousCidr: Check<string> = ifFeature(
  'StrictIPCIDRValidation',
  syntax((text) => {
    const [address = '', length = ''] = text.split('/');
    return isUnambiguousIp(address) && !/^0\d/.test(length) && !hasHostBits(text) ? undefined : cidrFormProblem(text);
  }),
);

/** Only warns, and passes over what is no range. Older releases do not warn of bits beyond the prefix. */
export const cidrSpelling: Check<string> = (text, site) => {
  if (!site.release.has('warnsOfAllIpSpellings') && isPlainlySpelt(text)) return;
  const problem = cidrFormProblem(text);
  if (problem) site.dubious(`${show(text)} ${problem}`);
};

export const strictCidr: Check<string> = firstOf(lenientCidr, syntax(cidrFormProblem));

/** The canonical spelling of an address that has another. */
function respelt(text: string): string | undefined {
  const address = isIpv4(text) ? undefined : parseIp(text);
  const canonical = address && formatIp(address);
  return canonical === text ? undefined : canonical;
}

function isPlainlySpelt(text: string): boolean {
  const parsed = parseCidr(text);
  return (
    parsed !== undefined &&
    text.replace(/^::ffff:(?=.*\.)/, '') === `${formatIp(parsed.address)}/${parsed.prefixLength}`
  );
}

function hasHostBits(text: string): boolean {
  return parseCidr(text)?.address.value !== parseRange(text)?.first.value;
}

function cidrFormProblem(text: string): string | undefined {
  const range = parseRange(text);
  const canonical = range && formatRange(range);
  if (!range || canonical === text) return undefined;
  const fault = hasHostBits(text) ? 'has bits set beyond its prefix' : 'is not in the canonical spelling';
  return `${fault}; the range that it stands for is ${show(canonical)}`;
}
