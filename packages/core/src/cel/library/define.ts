import type { Feature } from '../../release/release.js';
import { type CelList, type CelMap, sizeOf } from '../runtime/collections.js';
import type { EvalState } from '../runtime/eval-state.js';
import type { Bytes, Duration, Optional, Timestamp, Uint, Value } from '../runtime/values.js';
import type { Address, Network } from './addresses.js';
import type { NamedFormat } from './formats.js';
import type { QuantityValue } from './quantities.js';
import type { Url } from './urls.js';
import type { Version } from './versions.js';

interface ValuesByKind {
  any: Value;
  /** As the last operand, these may be left out. */
  'int?': bigint | undefined;
  'bool?': boolean | undefined;
  'string?': string | undefined;
  bool: boolean;
  int: bigint;
  uint: Uint;
  double: number;
  string: string;
  bytes: Bytes;
  duration: Duration;
  timestamp: Timestamp;
  optional: Optional;
  list: CelList;
  map: CelMap;
  'net.IP': Address;
  'net.CIDR': Network;
  'kubernetes.URL': Url;
  'kubernetes.Quantity': QuantityValue;
  'kubernetes.Semver': Version;
  'kubernetes.NamedFormat': NamedFormat;
}

export type Kinds = readonly (keyof ValuesByKind)[];
type Operands<Given extends Kinds> = { readonly [Index in keyof Given]: ValuesByKind[Given[Index]] };
export type Cost<Given = readonly (Value | undefined)[]> = (operands: Given, state: EvalState) => number;

export interface Implementation {
  readonly name: string;
  /** The kinds of its operands. A method's target is the first. */
  readonly kinds: Kinds;
  readonly compute: (operands: readonly Value[], state: EvalState) => Value;
  /** Without it, a call costs 1. */
  readonly cost: Cost | undefined;
  /** The server charges this cost only if static types single out the overload. */
  readonly needsTypes: boolean;
  /** The id of an overload, where the operands alone do not tell. */
  readonly onlyFor?: string;
}

export function define<const Given extends Kinds>(
  name: string,
  kinds: Given,
  compute: (operands: Operands<Given>, state: EvalState) => Value,
  cost?: Cost<Operands<Given>>,
): Implementation {
  return { name, kinds, compute, cost, needsTypes: false } as unknown as Implementation;
}

export function needingTypes(implementation: Implementation): Implementation {
  return { ...implementation, needsTypes: true };
}

/** Reading costs a tenth for each character. This is the server's own product, with its rounding errors. */
export function readingCost(size: number): number {
  return Math.ceil(size * 0.1);
}

export const readsFirst: Cost = ([first = null], state) => readingCost(sizeOf(first, state));
export const readsFirstTwice: Cost = ([first = null], state) => readingCost(2 * sizeOf(first, state));

/** For a cost that only a release with this feature charges. The others charge 1. */
export function chargedIf<Given>(feature: Feature, cost: Cost<Given>): Cost<Given> {
  return (operands, state) => (state.release.has(feature) ? cost(operands, state) : Math.min(1, cost(operands, state)));
}

export function matchingCost(textSize: number, patternSize: number): number {
  return readingCost(1 + textSize) * Math.ceil(patternSize / 4);
}

/** `order` gives -1, 0 or 1. */
export function comparisons<Kind extends keyof ValuesByKind>(
  kind: Kind,
  order: (left: ValuesByKind[Kind], right: ValuesByKind[Kind]) => number,
): Implementation[] {
  return [
    define('compareTo', [kind, kind], ([left, right]) => BigInt(order(left, right))),
    define('isLessThan', [kind, kind], ([left, right]) => order(left, right) < 0),
    define('isGreaterThan', [kind, kind], ([left, right]) => order(left, right) > 0),
  ];
}
