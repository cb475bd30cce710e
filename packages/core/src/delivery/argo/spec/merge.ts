// The ways in which Argo CD lays one map over another, with each value keeping its place.
import { Written } from '../../../manifest/written.js';
import { isObject, type Json } from '../../../object/json.js';

export function mapOf(members: Iterable<readonly [string, Written]>): Written {
  return new Written({}).with(Object.fromEntries(members));
}

/** Maps are merged, and all else is replaced. */
export function overlaid(base: Written, over: Written): Written {
  if (!isObject(base.value) || !isObject(over.value)) return over;
  return base.with(Object.fromEntries(over.entries().map(([key, one]) => [key, overlaid(base.at(key), one)])));
}

/** RFC 7386: as `overlaid`, but null deletes. */
export function mergePatched(base: Written, patch: Written): Written {
  if (!isObject(patch.value)) return patch.value === null ? new Written(undefined) : patch;
  const members = patch.entries().map(([key, one]) => [key, mergePatched(base.at(key), one)]);
  return (isObject(base.value) ? base : patch.as({})).with(Object.fromEntries(members));
}

/** As `overlaid`, but Go's zero values count as not set. */
export function overlaidWhereSet(base: Written, over: Written): Written {
  if (isZero(over.value) && base.value !== undefined) return base;
  if (!isObject(base.value) || !isObject(over.value)) return over;
  return base.with(Object.fromEntries(over.entries().map(([key, one]) => [key, overlaidWhereSet(base.at(key), one)])));
}

export function isZero(value: Json | undefined): boolean {
  return Array.isArray(value) ? value.length === 0 : !value;
}
