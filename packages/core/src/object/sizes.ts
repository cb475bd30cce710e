import type { Json } from './json.js';

export const MIB = 2 ** 20;

/** The largest body that the API server reads. */
export const MAX_REQUEST_BYTES = 3 * MIB;

/** It stops at the limit, since a value whose parts are shared can stand for far more than fits into memory. */
export function isTooLargeToSend(value: Json): boolean {
  let room = MAX_REQUEST_BYTES;
  const fits = (part: Json | undefined): boolean => {
    room -= 2 + (typeof part === 'string' ? part.length : 0);
    if (room < 0 || typeof part !== 'object' || part === null) return room >= 0;
    return Array.isArray(part) ? part.every(fits) : Object.keys(part).every((key) => fits(key) && fits(part[key]));
  };
  return !fits(value);
}
