import type { EvalState } from './eval-state.js';
import { compareText } from './text.js';
import { CelError, FILLED_IN_LATER, mismatch, Uint, Unfinished, type Value } from './values.js';

/** Long strings are compared many characters at a time. */
const CHARACTERS_PER_STEP = 256;

export function equals(left: Value, right: Value, state: EvalState): boolean | CelError {
  if (right === FILLED_IN_LATER || right instanceof Unfinished) return right;
  if (typeof left === 'string') {
    state.strain(1 + left.length / CHARACTERS_PER_STEP);
    return left === right;
  }
  state.strain(1);
  if (left === null || right === null || typeof left === 'boolean') return left === right;
  if (typeof left !== 'object') return compareNumbers(left, right) === 0;
  switch (left.kind) {
    case 'error':
      return left;
    case 'list':
    case 'map':
      return left.equals(right, state);
    case 'uint':
    case 'bytes':
    case 'duration':
    case 'timestamp':
      return compare(left, right) === 0;
    case 'type':
      return typeof right === 'object' && right.kind === 'type' && left.name === right.name;
    case 'optional':
      if (typeof right !== 'object' || right.kind !== 'optional') return false;
      return left.value === undefined || right.value === undefined
        ? left.value === right.value
        : equals(left.value, right.value, state);
    default:
      return typeof right === 'object' && right.kind === left.kind && left.identity === right.identity;
  }
}

/** -1, 0 or 1. */
export function compare(left: Value, right: Value): number | CelError {
  const order = orderOf(left, right);
  if (order === undefined) return mismatch('<', [left, right]);
  return Number.isNaN(order) ? new CelError('NaN has no order') : order;
}

function orderOf(left: Value, right: Value): number | undefined {
  if (typeof left === 'string') return typeof right === 'string' ? compareText(left, right) : undefined;
  if (typeof left === 'boolean') return typeof right === 'boolean' ? Number(left) - Number(right) : undefined;
  if (typeof left !== 'object') return compareNumbers(left, right);
  if (left?.kind === 'uint') return compareNumbers(left.value, right);
  if (left === null || right === null || typeof right !== 'object') return undefined;
  if (left.kind === 'bytes' && right.kind === 'bytes') return Buffer.compare(left.bytes, right.bytes);
  const isTime = left.kind === 'duration' || left.kind === 'timestamp';
  return isTime && right.kind === left.kind ? compareNumbers(left.nanos, right.nanos) : undefined;
}

/** Beside a double, a whole number is rounded to one. */
export function compareNumbers(left: bigint | number, other: Value): number | undefined {
  const right = other instanceof Uint ? other.value : other;
  if (typeof right !== 'bigint' && typeof right !== 'number') return undefined;
  if (typeof left !== typeof right) return compareNumbers(Number(left), Number(right));
  if (left === right) return 0;
  if (left < right) return -1;
  return left > right ? 1 : Number.NaN;
}
