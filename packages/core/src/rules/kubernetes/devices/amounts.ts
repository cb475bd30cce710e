// The arithmetic of a device's capacity.
import { isInt64 } from '../../../object/json.js';
import { nanosOf } from '../../../object/quantity.js';
import type { Check } from '../checks/index.js';

/** The whole capacity, and what a request gets that names no amount. */
export interface Shares {
  total: string;
  preset: string;
}

export const isAbove = (amount: string, other: string): boolean => nanosOf(amount) > nanosOf(other);

/**
 * As the server counts: rounded up to whole units, given in billionths. Undefined where its count is erratic, which is
 * beyond 64 bits and for a negative fraction.
 */
export function inUnits(amount: string, unit: bigint): bigint | undefined {
  const nanos = nanosOf(amount);
  const isWhole = nanos % unit === 0n;
  const count = nanos / unit + (isWhole ? 0n : 1n);
  return isInt64(count) && (isWhole || nanos > 0n) ? count : undefined;
}

export function within(total: string): Check<string> {
  return (amount, site) => {
    if (isAbove(amount, total)) site.invalid(`${amount} is more than the capacity, ${total}`);
  };
}
