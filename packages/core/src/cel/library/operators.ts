import { sizeOf } from '../runtime/collections.js';
import { compare, equals } from '../runtime/compare.js';
import { lengthOf } from '../runtime/text.js';
import { Bytes, CelError, checkedInt, checkedUint, type Value } from '../runtime/values.js';
import { OPERATORS } from '../syntax/index.js';
import { type Cost, define, type Implementation, needingTypes, readingCost } from './define.js';

const BY_ZERO = new CelError('a number is divided by zero');
const SMALLEST_INT = -(2n ** 63n);

const readsShorter: Cost = ([left = null, right = null], state) =>
  readingCost(Math.min(sizeOf(left, state), sizeOf(right, state)));
const readsBoth: Cost = ([left = null, right = null], state) => readingCost(sizeOf(left, state) + sizeOf(right, state));

function arithmetic(
  name: string,
  ofWholes: (left: bigint, right: bigint) => bigint | undefined,
  ofDoubles?: (left: number, right: number) => number,
): Implementation[] {
  const exactly = (left: bigint, right: bigint, checked: (result: bigint) => Value): Value => {
    const result = ofWholes(left, right);
    return result === undefined ? BY_ZERO : checked(result);
  };
  return [
    define(name, ['int', 'int'], ([left, right]) => exactly(left, right, checkedInt)),
    define(name, ['uint', 'uint'], ([left, right]) => exactly(left.value, right.value, checkedUint)),
    ...(ofDoubles ? [define(name, ['double', 'double'], ([left, right]) => ofDoubles(left, right))] : []),
  ];
}

function remainder(left: bigint, right: bigint): bigint | undefined {
  if (right === 0n) return undefined;
  // In Go the smallest int modulo -1 overflows, as its quotient does.
  return left === SMALLEST_INT && right === -1n ? -left : left % right;
}

function ordering(name: string, holds: (order: number) => boolean): Implementation {
  const decide = ([left, right]: readonly [Value, Value]): Value => {
    const order = compare(left, right);
    return order instanceof CelError ? order : holds(order);
  };
  return needingTypes(define(name, ['any', 'any'], decide, readsShorter));
}

export function operators(): Implementation[] {
  return [
    define(OPERATORS.equals, ['any', 'any'], ([left, right], state) => equals(left, right, state), readsShorter),
    define(
      OPERATORS.notEquals,
      ['any', 'any'],
      ([left, right], state) => equals(left, right, state) !== true,
      readsShorter,
    ),
    ordering('_<_', (order) => order < 0),
    ordering('_<=_', (order) => order <= 0),
    ordering('_>_', (order) => order > 0),
    ordering('_>=_', (order) => order >= 0),
    define(OPERATORS.not, ['bool'], ([value]) => !value),
    define(OPERATORS.negate, ['int'], ([value]) => checkedInt(-value)),
    define(OPERATORS.negate, ['double'], ([value]) => -value),
    ...arithmetic(
      '_+_',
      (left, right) => left + right,
      (left, right) => left + right,
    ),
    ...arithmetic(
      '_-_',
      (left, right) => left - right,
      (left, right) => left - right,
    ),
    ...arithmetic(
      '_*_',
      (left, right) => left * right,
      (left, right) => left * right,
    ),
    ...arithmetic(
      '_/_',
      (left, right) => (right === 0n ? undefined : left / right),
      (left, right) => left / right,
    ),
    ...arithmetic('_%_', remainder),
    needingTypes(define('_+_', ['string', 'string'], ([left, right]) => left + right, readsBoth)),
    needingTypes(
      define(
        '_+_',
        ['bytes', 'bytes'],
        ([left, right]) => new Bytes(Buffer.concat([left.bytes, right.bytes])),
        readsBoth,
      ),
    ),
    define('_+_', ['list', 'list'], ([left, right], state) => {
      state.strain(left.size + right.size);
      return left.concat(right, state);
    }),
    needingTypes(
      define(
        OPERATORS.in,
        ['any', 'list'],
        ([value, list], state) => list.includes(value, state),
        ([, list]) => list.size,
      ),
    ),
    define(OPERATORS.in, ['any', 'map'], ([key, map]) => {
      const found = map.find(key);
      return found instanceof CelError ? found : found !== undefined;
    }),
    define('size', ['list'], ([list]) => BigInt(list.size)),
    define('size', ['string'], ([text], state) => {
      const length = lengthOf(text);
      if (length !== text.length) state.strain(length);
      return BigInt(length);
    }),
    define('size', ['map'], ([map]) => map.unknown ?? BigInt(map.size)),
    define('size', ['bytes'], ([{ bytes }]) => BigInt(bytes.length)),
  ];
}
