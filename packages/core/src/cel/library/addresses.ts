// IP addresses and CIDRs, read strictly: no leading zeros, no zones, and no IPv4 written as IPv6.
import {
  canonicalIpv6,
  formatIp,
  type IpAddress,
  type IpRange,
  isInRange,
  isIpv4,
  parseIp,
  parseRange,
} from '../../object/ip.js';
import { CelError, type Opaque, type Value } from '../runtime/values.js';
import { define, type Implementation, readingCost, readsFirst, readsFirstTwice } from './define.js';

export interface Address extends Opaque, IpAddress {
  readonly kind: 'net.IP';
  readonly identity: string;
}

export interface Network extends Opaque {
  readonly kind: 'net.CIDR';
  readonly identity: string;
  /** As written, with any bits beyond the prefix. */
  readonly address: Address;
  readonly prefixLength: number;
}

const RANGES = {
  isUnspecified: ['0.0.0.0/32', '::/128'],
  isLoopback: ['127.0.0.0/8', '::1/128'],
  isLinkLocalUnicast: ['169.254.0.0/16', 'fe80::/10'],
};
const NOT_GLOBAL_UNICAST = [...Object.values(RANGES).flat(), '255.255.255.255/32', '224.0.0.0/4', 'ff00::/8'];

const addressOf = (ip: IpAddress): Address => ({ kind: 'net.IP', identity: formatIp(ip), ...ip });

function networkOf(address: Address, prefixLength: number): Network {
  return { kind: 'net.CIDR', identity: `${address.identity}/${prefixLength}`, address, prefixLength };
}

function parseAddress(text: string): Address | CelError {
  const family = isIpv4(text) ? 4 : canonicalIpv6(text) && 6;
  const ip = family ? parseIp(text) : undefined;
  return ip && ip.family === family ? addressOf(ip) : new CelError('a string is not an IP address');
}

function parseNetwork(text: string): Network | CelError {
  const [, written = '', bits] = /^([^/]*)\/(0|[1-9]\d*)$/.exec(text) ?? [];
  const address = parseAddress(written);
  if (address instanceof CelError || Number(bits) > widthOf(address))
    return new CelError('a string is not a CIDR such as 10.0.0.0/16');
  return networkOf(address, Number(bits));
}

const widthOf = ({ family }: IpAddress): number => (family === 4 ? 32 : 128);

function rangeOf({ address, prefixLength }: Network): IpRange {
  const hostBits = widthOf(address) - prefixLength;
  return {
    first: { family: address.family, value: (address.value >> BigInt(hostBits)) << BigInt(hostBits) },
    hostBits,
  };
}

function within(cidrs: readonly string[]): (address: Address) => boolean {
  const ranges = cidrs.map((cidr) => parseRange(cidr) as IpRange);
  return (address) => ranges.some((range) => isInRange(address, range));
}

/** For IPv6, ff02::/16 with any flags. */
function isLinkLocalMulticast({ family, value }: Address): boolean {
  return family === 4 ? value >> 8n === 0xe00000n : ((value >> 112n) & 0xff0fn) === 0xff02n;
}

function containsIp(network: Network, address: Address | CelError): Value {
  return address instanceof CelError ? address : isInRange(address, rangeOf(network));
}

function containsCidr(network: Network, other: Network | CelError): Value {
  return other instanceof CelError
    ? other
    : network.prefixLength <= other.prefixLength && containsIp(network, other.address);
}

/** The server measures a CIDR by the bytes of its prefix. */
const bytesOf = ({ prefixLength }: Network): number => Math.ceil(prefixLength / 8);
const containingIp = ([network]: readonly [Network, Value]): number => readingCost(2 * bytesOf(network));
const containingCidr = (operands: readonly [Network, Value]): number =>
  containingIp(operands) + readingCost(bytesOf(operands[0])) + 1;

export function addresses(): Implementation[] {
  const test = (name: string, holds: (address: Address) => boolean): Implementation =>
    define(name, ['net.IP'], ([address]) => holds(address));
  const isSpecial = within(NOT_GLOBAL_UNICAST);
  return [
    define('ip', ['string'], ([text]) => parseAddress(text), readsFirst),
    define('isIP', ['string'], ([text]) => !(parseAddress(text) instanceof CelError), readsFirst),
    define(
      'ip.isCanonical',
      ['string'],
      ([text]) => {
        const address = parseAddress(text);
        return address instanceof CelError ? address : address.identity === text;
      },
      readsFirstTwice,
    ),
    define('string', ['net.IP'], ([{ identity }]) => identity),
    define('family', ['net.IP'], ([{ family }]) => BigInt(family)),
    ...Object.entries(RANGES).map(([name, cidrs]) => test(name, within(cidrs))),
    test('isLinkLocalMulticast', isLinkLocalMulticast),
    test('isGlobalUnicast', (address) => !isSpecial(address)),
    define('cidr', ['string'], ([text]) => parseNetwork(text), readsFirst),
    define('isCIDR', ['string'], ([text]) => !(parseNetwork(text) instanceof CelError), readsFirst),
    define('string', ['net.CIDR'], ([{ identity }]) => identity),
    define('ip', ['net.CIDR'], ([{ address }]) => address),
    define('prefixLength', ['net.CIDR'], ([{ prefixLength }]) => BigInt(prefixLength)),
    define('masked', ['net.CIDR'], ([network]) => networkOf(addressOf(rangeOf(network).first), network.prefixLength)),
    define('containsIP', ['net.CIDR', 'net.IP'], (operands) => containsIp(...operands), containingIp),
    define(
      'containsIP',
      ['net.CIDR', 'string'],
      ([network, text]) => containsIp(network, parseAddress(text)),
      containingIp,
    ),
    define('containsCIDR', ['net.CIDR', 'net.CIDR'], (operands) => containsCidr(...operands), containingCidr),
    define(
      'containsCIDR',
      ['net.CIDR', 'string'],
      ([network, text]) => containsCidr(network, parseNetwork(text)),
      containingCidr,
    ),
  ];
}
