import { show } from './show.js';
import { UserError } from './user-error.js';

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const PART = /(\d{1,9}(?:\.\d+)?)(ms|s|m|h)/g;

/**
 * In milliseconds.
 * @throws UserError
 */
export function parseDuration(text: string): number {
  if (text !== '0' && (text === '' || text.replace(PART, '') !== ''))
    throw new UserError(`${show(text)} is not a duration such as 30s, 15m or 1h30m`);
  return [...text.matchAll(PART)].reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0);
}

/** A parser of durations that also refuses one outside this range. */
export function durationBetween(from: string, to: string): (text: string) => number {
  return (text) => {
    const duration = parseDuration(text);
    if (duration >= parseDuration(from) && duration <= parseDuration(to)) return duration;
    throw new UserError(`${text} is not between ${from} and ${to}`);
  };
}
