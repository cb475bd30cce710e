// Numbers, quantities and percentages.
import { nanosOf } from '../../../object/quantity.js';
import { show } from '../../../object/show.js';
import type { Check } from './site.js';
import { all } from './structure.js';

export function between(min: number, max: number): Check<number | bigint> {
  const bounds = max === Infinity ? `${min} or more` : min === -Infinity ? `${max} or less` : `from ${min} to ${max}`;
  return (value, site) => {
    if (value < min || value > max) site.invalid(`the value is ${value}, but must be ${bounds}`);
  };
}

export const atLeast = (min: number): Check<number | bigint> => between(min, Infinity);
export const atMost = (max: number): Check<number | bigint> => between(-Infinity, max);
export const nonNegative: Check<number | bigint> = atLeast(0);
export const positive: Check<number | bigint> = atLeast(1);

export const nonNegativeQuantity: Check<string> = (amount, site) => {
  if (nanosOf(amount) < 0n) site.invalid(`the amount is ${amount}, but must be 0 or more`);
};

export const positiveQuantity: Check<string> = (amount, site) => {
  if (nanosOf(amount) <= 0n) site.invalid(`the amount is ${amount}, but must be more than 0`);
};

/** The number in `25%`. */
function percentOf(value: number | string | undefined): number | undefined {
  return typeof value === 'string' && /^\d+%$/.test(value) ? Number(value.slice(0, -1)) : undefined;
}

export const countOrPercent: Check<number | string> = (value, site) => {
  if (typeof value === 'number') nonNegative(value, site);
  else if (percentOf(value) === undefined) {
    const advice = /^\d+$/.test(value) ? `; write ${value} without quotes` : '';
    site.invalid(`${show(value)} is neither a number nor a percentage such as "25%"${advice}`);
  }
};

const atMost100Percent: Check<number | string> = (value, site) => {
  const percent = percentOf(value) ?? 0;
  if (percent > 100) site.invalid(`the value is ${show(value)}, but must be 100% or less`);
};

/** A number of pods, or a part of them. */
export const countOrShare: Check<number | string> = all(countOrPercent, atMost100Percent);

export function isZero(countOrPercentage: number | string | undefined): boolean {
  return countOrPercentage === 0 || percentOf(countOrPercentage) === 0;
}
