// What the server estimates for one call, apart from its arguments.

import type { Release } from '../../release/release.js';
import type { Overload } from '../declarations/index.js';
import { SORTABLE_TYPES } from '../declarations/overload.js';
import { type CelType, describeType, FORMAT, URL_TYPE } from '../declarations/types.js';
import { LIST_COST, sortingFactor } from '../runtime/eval-state.js';
import type { Expr } from '../syntax/index.js';
import { isSameSort, partsOf } from './unifier.js';

/** The server counts in 64 bits, and stops there. */
export const UNBOUNDED = 2 ** 64;

export interface Size {
  readonly min: number;
  readonly max: number;
}

export interface Operand extends Size {
  readonly expr: Expr;
  readonly type: CelType;
  /** Whether the size was worked out from the expression, and not just looked up in the schema. */
  readonly isComputed: boolean;
  /** A number or the like, whose size the schema does not tell. Only the language's own functions know that it is 1. */
  readonly isScalar: boolean;
  maxItemSize(): number;
}

export interface CallCost {
  readonly cost: number;
  readonly size?: Size;
}

/** The target comes first. */
type Estimator = (first: Operand, second: Operand, third: Operand, release: Release) => CallCost;

const upTo = (max: number): Size => ({ min: 0, max: Math.min(max, UNBOUNDED) });
const scan = (size: number): number => Math.ceil(size * 0.1);
const search = (text: Size, pattern: Size): number => scan(text.max + 1) * Math.ceil(pattern.max * 0.25);
const shorter = (left: Operand, right: Operand): number =>
  Math.min(left.isScalar ? 1 : left.max, right.isScalar ? 1 : right.max);

export const exactly = (size: number): Size => ({ min: size, max: size });
/** A negative literal counts as 0. */
const literalOr = ({ expr }: Operand, otherwise: number): number =>
  expr.kind === 'literal' && expr.type === 'int' ? Math.max(0, Number(expr.value)) : otherwise;

const parsing: Estimator = (text) => ({ cost: scan(text.max) });
const copying: Estimator = (text) => ({ cost: scan(text.max), size: text });
const finding: Estimator = (text, pattern) => ({ cost: search(text, pattern), size: upTo(text.max) });
const comparing: Estimator = (left, right) => ({ cost: scan(shorter(left, right)) });
const sumOf = (left: Size, right: Size): Size => ({ min: left.min + right.min, max: left.max + right.max });
const joining: Estimator = (left, right) => ({ cost: scan(left.max + right.max), size: sumOf(left, right) });

const traversing: Estimator = (target) => {
  const [item] = partsOf(target.type);
  if (!item) return { cost: scan(target.max) };
  return {
    cost: target.max * (1 + (item.kind === 'string' || item.kind === 'bytes' ? scan(target.maxItemSize()) : 0)),
  };
};

/** A value that is not known to be a list may be one. */
const including: Estimator = (target, ...rest) =>
  partsOf(target.type).length > 0 ? traversing(target, ...rest) : { cost: target.max };

/** For cel-go's list extension. The server takes the number of steps for the size of the result, too. */
function building(size: Size, factor = 1): CallCost {
  return { cost: Math.ceil(size.max * factor) + 1 + LIST_COST, size };
}

function pairing({ min, max }: Size, factor: number): CallCost {
  return building({ ...upTo(max * max), min: min * min }, factor);
}

const slicing: Estimator = (list, start, end) => {
  const length = literalOr(end, list.max) - literalOr(start, 0);
  // The server's subtraction wraps around.
  return building(exactly(length < 0 ? UNBOUNDED : length));
};

const replacing: Estimator = (text, sought, replacement) => {
  let max = Math.ceil(text.max / sought.min) * replacement.max;
  if (sought.min === 0) max = (text.max + 1) * replacement.max + text.max;
  else if (replacement.max <= sought.min) max = text.max;
  let min = Math.ceil(text.min / sought.max) * replacement.min;
  if (sought.max === 0) min = (text.min + 1) * replacement.min + text.min;
  else if (sought.max <= replacement.min) min = text.min;
  return { cost: Math.ceil(text.max * 0.2), size: { ...upTo(max), min } };
};

const splitting: Estimator = (text, _, { expr }) => {
  const limit = expr.kind === 'literal' && expr.type === 'int' ? Number(BigInt.asUintN(64, expr.value)) : text.max;
  return { cost: Math.ceil(text.max * 0.2), size: upTo(limit) };
};

const joiningList: Estimator = (list, separator) => {
  const items = list.type.kind === 'list' ? list.max * list.maxItemSize() : 0;
  const size = upTo(items + separator.max * Math.max(0, list.max - 1));
  return { cost: scan(size.max), size };
};

const equating: Estimator = (left, right, third, release) => {
  const name = describeType(left.type);
  if (
    !release.has('celEstimatesLibraryEquality') ||
    !isSameSort(left.type, right.type) ||
    !/^(?:kubernetes|net)\./.test(name)
  )
    return comparing(left, right, third, release);
  if (name === describeType(URL_TYPE)) return { cost: scan(right.isComputed ? right.max : 1) };
  return { cost: name === describeType(FORMAT) ? scan(64) : 1 };
};

function table(groups: Record<string, Estimator>): ReadonlyMap<string, Estimator> {
  return new Map(Object.entries(groups).flatMap(([keys, estimator]) => keys.split(' ').map((key) => [key, estimator])));
}

const BY_NAME = table({
  'isSorted sum min max indexOf lastIndexOf': traversing,
  'lowerAscii upperAscii substring trim': copying,
  'find findAll': finding,
  'cidr isCIDR isIP semver isSemver': parsing,
  'quantity isQuantity': (text, _, __, release) => ({
    cost: release.has('celEstimatesQuantities') ? scan(text.max) : 1,
  }),
  url: (text, _, __, release) => ({ cost: scan(text.max), ...(release.has('celEstimatesUrlSizes') && { size: text }) }),
  replace: replacing,
  split: splitting,
  join: joiningList,
  'ip.isCanonical': (text) => ({ cost: Math.ceil(text.max * 0.2) }),
  validate: (_, text) => ({ cost: scan(text.max) * 32 }),
  'sets.contains sets.intersects': (left, right) => ({ cost: left.max * right.max + 1 }),
  'sets.equivalent': (left, right) => ({ cost: 2 * left.max * right.max + 1 }),
});

const BY_ID = table({
  'logical_and logical_or conditional': () => ({ cost: 0 }),
  equals: equating,
  'not_equals less_string less_equals_string greater_string greater_equals_string': comparing,
  'less_bytes less_equals_bytes greater_bytes greater_equals_bytes': comparing,
  'add_string add_bytes': joining,
  add_list: (left, right) => ({ cost: 1, size: sumOf(left, right) }),
  in_list: (_, list) => ({ cost: list.max }),
  'string_format string_to_ip': parsing,
  'starts_with_string ends_with_string': (_, affix) => ({ cost: scan(affix.max) }),
  contains_string: (text, part) => ({ cost: scan(text.max) * scan(part.max) }),
  matches_string: (text, pattern) => ({ cost: search(text, pattern) }),
  matches: (text, pattern, _, release) => ({
    cost: release.has('celPricesMatchesFunction') ? search(text, pattern) : 1,
  }),
  string_to_bytes: ({ min, max }) => ({ cost: scan(max), size: { min, max: max * 4 } }),
  bytes_to_string: ({ min, max }) => ({ cost: scan(max), size: { min: Math.floor(min / 4), max } }),
  strings_quote: ({ min, max }) => ({ cost: scan(max), size: { min: min + 2, max: max * 2 + 2 } }),
  dra_includes_dyn_dyn: () => ({ cost: 48 }),
  cidr_contains_ip_ip: () => ({ cost: 4 }),
  cidr_contains_ip_string: (_, text) => ({ cost: 4 + scan(text.max) }),
  cidr_contains_cidr: () => ({ cost: 7 }),
  cidr_contains_cidr_string: (_, text) => ({ cost: 7 + scan(text.max) }),
  list_includes_dyn_dyn: including,
  list_slice: slicing,
  'list_reverse list_flatten': ({ min, max }) => building({ min, max }),
  list_flatten_int: ({ min, max }, depth) => building({ min, max }, literalOr(depth, UNBOUNDED)),
  lists_range: (count) => building(exactly(literalOr(count, UNBOUNDED))),
  list_distinct: (list) => pairing(list, 2),
  ...Object.fromEntries(
    SORTABLE_TYPES.flatMap(({ kind }): [string, Estimator][] => [
      [`list_${kind}_sort`, (list) => pairing(list, sortingFactor(kind))],
      [`list_${kind}_sortByAssociatedKeys`, (_, keys) => pairing(keys, sortingFactor(kind))],
    ]),
  ),
});

/** Stands for an argument that the call does not have. */
const NOTHING: Operand = {
  expr: { kind: 'literal', type: 'null', value: null, offset: 0 },
  type: { kind: 'null' },
  min: 0,
  max: 0,
  isComputed: true,
  isScalar: false,
  maxItemSize: () => 0,
};

/** Any other call costs 1. */
export function costOfCall({ name, id }: Overload, operands: readonly Operand[], release: Release): CallCost {
  const [first = NOTHING, second = NOTHING, third = NOTHING] = operands;
  return (BY_NAME.get(name) ?? BY_ID.get(id))?.(first, second, third, release) ?? { cost: 1 };
}
