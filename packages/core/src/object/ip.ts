const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IPV4 = new RegExp(`^(?:${OCTET}\\.){3}${OCTET}$`);

export function isIpv4(text: string): boolean {
  return IPV4.test(text);
}

/** The shortest spelling of an IPv6 address, or undefined if the text is none. */
export function canonicalIpv6(text: string): string | undefined {
  const url = `http://[${text}]`;
  return /^[\da-f:.]+$/i.test(text) && URL.canParse(url) ? new URL(url).hostname.slice(1, -1) : undefined;
}

/** Kubernetes' older fields still take leading zeros, and read them as decimal. */
function withoutLeadingZeros(text: string): string {
  return text.replace(/(?<![\da-f])0+(?=[\da-f])/gi, '');
}

export interface IpAddress {
  /** An IPv4 address that is written as IPv6, `::ffff:10.0.0.1`, has family 4. */
  family: 4 | 6;
  value: bigint;
}

export interface Cidr {
  /** As written, with any bits beyond the prefix. */
  address: IpAddress;
  prefixLength: number;
}

const MAPPED_IPV4_PREFIX = 0xffffn;

/** Takes leading zeros. */
export function parseIp(text: string): IpAddress | undefined {
  const address = withoutLeadingZeros(text);
  if (isIpv4(address))
    return { family: 4, value: address.split('.').reduce((sum, octet) => (sum << 8n) + BigInt(octet), 0n) };
  const halves = canonicalIpv6(address)?.split('::');
  if (!halves) return undefined;
  const [head = [], tail = []] = halves.map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return from128Bits(groups.reduce((sum, group) => (sum << 16n) + BigInt(`0x${group}`), 0n));
}

/** Whether all programs read it alike: it has no leading zeros, and is not IPv4 written as IPv6. */
export function isUnambiguousIp(text: string): boolean {
  return isIpv4(text) || (canonicalIpv6(text) !== undefined && parseIp(text)?.family === 6);
}

function from128Bits(value: bigint): IpAddress {
  return value >> 32n === MAPPED_IPV4_PREFIX ? { family: 4, value: BigInt.asUintN(32, value) } : { family: 6, value };
}

/** Writes an address in its canonical spelling. */
export function formatIp({ family, value }: IpAddress): string {
  if (family === 4) return [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 0xffn).join('.');
  const groups = value
    .toString(16)
    .padStart(32, '0')
    .replace(/.{4}(?!$)/g, '$&:');
  return canonicalIpv6(groups) ?? groups;
}

/** Takes leading zeros. */
export function parseCidr(text: string): Cidr | undefined {
  const [, written = '', bits] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const address = parseIp(written);
  const prefixLength = Number(bits);
  return address && prefixLength <= (written.includes(':') ? 128 : 32) ? { address, prefixLength } : undefined;
}

export interface IpRange {
  first: IpAddress;
  /** How many bits vary within the range. */
  hostBits: number;
}

/** The addresses that a CIDR stands for. */
export function parseRange(text: string): IpRange | undefined {
  const cidr = parseCidr(text);
  if (!cidr) return undefined;
  const { family, value } = cidr.address;
  const hostBits = (text.includes(':') ? 128 : 32) - cidr.prefixLength;
  const wide = family === 4 ? (MAPPED_IPV4_PREFIX << 32n) + value : value;
  return { first: from128Bits((wide >> BigInt(hostBits)) << BigInt(hostBits)), hostBits };
}

export function formatRange({ first, hostBits }: IpRange): string {
  return `${formatIp(first)}/${(first.family === 4 ? 32 : 128) - hostBits}`;
}

export function isInRange({ family, value }: IpAddress, { first, hostBits }: IpRange): boolean {
  return family === first.family && (value ^ first.value) >> BigInt(hostBits) === 0n;
}

/** A test of whether an address is in one of these ranges. */
export function within(...cidrs: string[]): (address: IpAddress) => boolean {
  let ranges: IpRange[] | undefined;
  return (address) => {
    ranges ??= cidrs.map((cidr) => parseRange(cidr) as IpRange);
    return ranges.some((range) => isInRange(address, range));
  };
}

export const isUnspecified = within('0.0.0.0/32', '::/128');
export const isLoopback = within('127.0.0.0/8', '::1/128');
export const isLinkLocalUnicast = within('169.254.0.0/16', 'fe80::/10');

/** For IPv6, ff02::/16 with any flags. */
export function isLinkLocalMulticast({ family, value }: IpAddress): boolean {
  return family === 4 ? value >> 8n === 0xe00000n : ((value >> 112n) & 0xff0fn) === 0xff02n;
}
