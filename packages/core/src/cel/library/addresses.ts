// IP addresses and CIDRs, read strictly: no leading zeros, no zones, and no IPv4 written as IPv6.
import {
  canonicalIpv6,
  formatIp,
  type IpAddress,
  type IpRange,
  isInRange,
  isIpv4,
  isLinkLocalMulticast,
  isLinkLocalUnicast,
  isLoopback,
  isUnspecified,
  parseIp,
  within,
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

const isBroadcastOrMulticast = within('255.255.255.255/32', '224.0.0.0/4', 'ff00::/8');
const isGlobalUnicast = (address: IpAddress): boolean =>
  ![isUnspecified, isLoopback, isLinkLocalUnicast, isBroadcastOrMulticast].some((is) => is(address));
const CLASSES = { isUnspecified, isLoopback, isLinkLocalUnicast, isLinkLocalMulticast, isGlobalUnicast };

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

function containsIp([network, sought]: readonly [Network, Address | string]): Value {
  const address = typeof sought === 'string' ? parseAddress(sought) : sought;
  return address instanceof CelError ? address : isInRange(address, rangeOf(network));
}

function containsCidr([network, sought]: readonly [Network, Network | string]): Value {
  const other = typeof sought === 'string' ? parseNetwork(sought) : sought;
  if (other instanceof CelError) return other;
  return network.prefixLength <= other.prefixLength && containsIp([network, other.address]);
}

function isCanonical([text]: readonly [string]): Value {
  const address = parseAddress(text);
  return address instanceof CelError ? address : address.identity === text;
}

/** The server measures a CIDR by the bytes of its prefix. */
const bytesOf = ({ prefixLength }: Network): number => Math.ceil(prefixLength / 8);
const containingIp = ([network]: readonly [Network, Value]): number => readingCost(2 * bytesOf(network));
const containingCidr = (operands: readonly [Network, Value]): number =>
  containingIp(operands) + readingCost(bytesOf(operands[0])) + 1;

export function addresses(): Implementation[] {
  return [
    define('ip', ['string'], ([text]) => parseAddress(text), readsFirst),
    define('isIP', ['string'], ([text]) => !(parseAddress(text) instanceof CelError), readsFirst),
    define('ip.isCanonical', ['string'], isCanonical, readsFirstTwice),
    define('string', ['net.IP'], ([{ identity }]) => identity),
    define('family', ['net.IP'], ([{ family }]) => BigInt(family)),
    ...Object.entries(CLASSES).map(([name, is]) => define(name, ['net.IP'], ([address]) => is(address))),
    define('cidr', ['string'], ([text]) => parseNetwork(text), readsFirst),
    define('isCIDR', ['string'], ([text]) => !(parseNetwork(text) instanceof CelError), readsFirst),
    define('string', ['net.CIDR'], ([{ identity }]) => identity),
    define('ip', ['net.CIDR'], ([{ address }]) => address),
    define('prefixLength', ['net.CIDR'], ([{ prefixLength }]) => BigInt(prefixLength)),
    define('masked', ['net.CIDR'], ([network]) => networkOf(addressOf(rangeOf(network).first), network.prefixLength)),
    define('containsIP', ['net.CIDR', 'net.IP'], containsIp, containingIp),
    define('containsIP', ['net.CIDR', 'string'], containsIp, containingIp),
    define('containsCIDR', ['net.CIDR', 'net.CIDR'], containsCidr, containingCidr),
    define('containsCIDR', ['net.CIDR', 'string'], containsCidr, containingCidr),
  ];
}
