// The list functions of Kubernetes, and cel-go's for sets and lists.
import { SORTABLE_TYPES } from '../declarations/overload.js';
import { CelList, CelMap, PlainList } from '../runtime/collections.js';
import { compare, equals } from '../runtime/compare.js';
import { type EvalState, LIST_COST, sortingFactor } from '../runtime/eval-state.js';
import {
  Bytes,
  CelError,
  checkedInt,
  checkedUint,
  Duration,
  kindOf,
  mismatch,
  Uint,
  type Value,
} from '../runtime/values.js';
import { OPERATORS } from '../syntax/index.js';
import { type Cost, define, type Implementation, needingTypes } from './define.js';
import { checkedDuration } from './time-text.js';

const MAX_RANGE = 1_000_000n;

function traversalCost(value: Value, state: EvalState): number {
  state.strain(1);
  if (typeof value === 'string') return Math.trunc(Buffer.byteLength(value) * 0.1);
  if (value instanceof Bytes) return Math.trunc(value.bytes.length * 0.1);
  if (value instanceof CelList) return value.items.reduce((sum: number, item) => sum + traversalCost(item, state), 0);
  if (!(value instanceof CelMap)) return 1;
  return value
    .keys()
    .reduce((sum: number, key) => sum + traversalCost(key, state) + traversalCost(value.find(key) ?? null, state), 0);
}

const traversing: Cost = ([list = null], state) => traversalCost(list, state);
const allocating = (size: number): number => Math.max(size, 0) + 1 + LIST_COST;
const pairing =
  (times: number): Cost<readonly [CelList, CelList]> =>
  ([left, right]) =>
    1 + times * left.size * right.size;
/** The last list is the one whose items are compared. */
const selfPairing: Cost<readonly CelList[]> = (lists) => {
  const { items } = lists.at(-1) as CelList;
  return allocating(Math.trunc(items.length ** 2 * sortingFactor(kindOf(items[0] ?? null))));
};

function add(left: Value, right: Value): Value {
  if (typeof left === 'bigint' && typeof right === 'bigint') return checkedInt(left + right);
  if (typeof left === 'number' && typeof right === 'number') return left + right;
  if (left instanceof Uint && right instanceof Uint) return checkedUint(left.value + right.value);
  if (left instanceof Duration && right instanceof Duration) return checkedDuration(left.nanos + right.nanos);
  return mismatch('sum', [left, right]);
}

function summingFrom(zero: Value): Implementation {
  return define('sum', ['list'], ([{ items }]) => (items.length === 0 ? zero : items.reduce(add)), traversing);
}

function searching(name: string, method: 'findIndex' | 'findLastIndex'): Implementation {
  const indexOf = ([{ items }, sought]: readonly [CelList, Value], state: EvalState): Value =>
    BigInt(items[method]((item) => equals(item, sought, state) === true));
  return define(name, ['list', 'any'], indexOf, traversing);
}

function extreme(name: string, { items }: CelList, replacedAt: 1 | -1): Value {
  if (items.length === 0) return new CelError(`an empty list has no ${name}`);
  return items.reduce((best, item) => (item instanceof CelError || compare(best, item) === replacedAt ? item : best));
}

function isSorted({ items }: CelList): Value {
  return (
    items.find((item) => item instanceof CelError) ??
    items.every((item, index) => index === 0 || compare(items[index - 1] as Value, item) !== 1)
  );
}

function containsAll(list: CelList, { items }: CelList, state: EvalState): boolean {
  return items.every((item) => list.includes(item, state));
}

/** Unlike `<`, it does not compare numbers of different types. */
function sortedBy(list: CelList, { items: keys }: CelList): Value {
  const { items } = list;
  const [first] = keys;
  if (first === undefined) return list;
  const kind = kindOf(first);
  const stray = SORTABLE_TYPES.some((type) => type.kind === kind) ? keys.find((key) => kindOf(key) !== kind) : first;
  if (stray !== undefined) return mismatch('sort', stray === first ? [first] : [first, stray]);
  const order = [...keys.keys()].sort((left, right) =>
    compare(keys[left] as Value, keys[right] as Value) === -1 ? -1 : 0,
  );
  return new PlainList(order.map((index) => items[index] as Value));
}

function flattened({ items }: CelList, depth: bigint, state: EvalState): Value[] {
  state.strain(items.length);
  return items.flatMap((item) => (item instanceof CelList && depth > 0n ? flattened(item, depth - 1n, state) : [item]));
}

function slice([{ items }, start, end]: readonly [CelList, bigint, bigint]): Value {
  if (start < 0n || start > end || end > items.length)
    return new CelError(`a list of ${items.length} has no part from ${start} to ${end}`);
  return new PlainList(items.slice(Number(start), Number(end)));
}

function distinct([list]: readonly [CelList], state: EvalState): Value {
  const kept: Value[] = [];
  for (const item of list.items) if (!kept.some((other) => equals(item, other, state) === true)) kept.push(item);
  return list.size === 0 ? list : new PlainList(kept);
}

function isRefusedRange(count: bigint, { release }: EvalState): boolean {
  return release.has('celBoundsRanges') && (count < 0n || count > MAX_RANGE);
}

function range([count]: readonly [bigint], state: EvalState): Value {
  if (isRefusedRange(count, state)) return new CelError(`a range has 0 to ${MAX_RANGE} numbers, not ${count}`);
  return new PlainList(Array.from({ length: Number(count) }, (_, index) => BigInt(index)));
}

function includes([target, sought]: readonly [Value, Value], state: EvalState): Value {
  return target instanceof CelList ? target.includes(sought, state) : equals(target, sought, state) === true;
}

export function lists(): Implementation[] {
  return [
    define('isSorted', ['list'], ([list]) => isSorted(list), traversing),
    ...Object.entries({ uint: new Uint(0n), double: 0, duration: new Duration(0n) }).map(([type, zero]) => ({
      ...summingFrom(zero),
      onlyFor: `list_${type}_sum_${type}`,
    })),
    summingFrom(0n),
    define('min', ['list'], ([list]) => extreme('minimum', list, 1), traversing),
    define('max', ['list'], ([list]) => extreme('maximum', list, -1), traversing),
    searching('indexOf', 'findIndex'),
    searching('lastIndexOf', 'findLastIndex'),
    define('includes', ['any', 'any'], includes, traversing),
    define('sets.contains', ['list', 'list'], ([whole, part], state) => containsAll(whole, part, state), pairing(1)),
    define(
      'sets.equivalent',
      ['list', 'list'],
      ([left, right], state) => containsAll(left, right, state) && containsAll(right, left, state),
      pairing(2),
    ),
    define(
      'sets.intersects',
      ['list', 'list'],
      ([{ items }, other], state) => items.some((item) => other.includes(item, state)),
      pairing(1),
    ),
    define('slice', ['list', 'int', 'int'], slice, ([list, start, end]) =>
      allocating(start >= 0n && end <= list.size ? Number(end - start) : 0),
    ),
    define(
      'flatten',
      ['list', 'int?'],
      ([list, depth = 1n], state) =>
        depth < 0n ? new CelError('a depth is negative') : new PlainList(flattened(list, depth, state)),
      ([list, depth = 1n]) => allocating(list.size * Number(depth)),
    ),
    define(
      'reverse',
      ['list'],
      ([{ items }]) => new PlainList(items.toReversed()),
      ([list]) => allocating(list.size),
    ),
    define('distinct', ['list'], distinct, selfPairing),
    needingTypes(define('sort', ['list'], ([list]) => sortedBy(list, list), selfPairing)),
    needingTypes(define(OPERATORS.sortByKeys, ['list', 'list'], (operands) => sortedBy(...operands), selfPairing)),
    define('lists.range', ['int'], range, ([count], state) =>
      allocating(isRefusedRange(count, state) ? 1 : Number(count)),
    ),
  ];
}
