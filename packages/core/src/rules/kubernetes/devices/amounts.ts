// The arithmetic of a device's capacity.
import { nanosOf } from '../../../object/quantity.js';
import type { Check } from '../checks/index.js';

/** The whole capacity, and what a request gets that names no amount. */
export interface Shares {
  total: string;
  preset: string;
}

export const isAbove = (amount: string, other: string): boolean => nanosOf(amount) > nanosOf(other);

/** As the server counts, rounding away from zero. `unit` is in billionths. */
export function inUnits(amount: string, unit: bigint): bigint {
  const nanos = nanosOf(amount);
  return (nanos + (nanos < 0n ? 1n - unit : unit - 1n)) / unit;
}

export function within(total: string): Check<string> {
  return (amount, site) => {
    if (isAbove(amount, total)) site.invalid(`${amount} is more than the capacity, ${total}`);
  };
}
