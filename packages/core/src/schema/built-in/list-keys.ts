// What tells the items of a list apart for server-side apply.
import { type FieldPath, formatPath } from '../../object/field-path.js';
import { duplicate, type Finding, required } from '../../object/finding.js';
import { canonicalJson, isObject, type Json, valueAt } from '../../object/json.js';
import { listed, show } from '../../object/show.js';
import type { ListKeys } from './catalog.js';

const CONSEQUENCE = 'server-side apply refuses such a list';

/** Equal for the items that are one to server-side apply. */
export function keyOf(item: Json | undefined, keys: ListKeys): string {
  return canonicalJson(keys.length === 0 ? item : keys.map((key) => keyValue(item, key) ?? null));
}

/** A null is a key like any other. Only a field that is left out takes its default. */
function keyValue(item: Json | undefined, [field, fallback]: ListKeys[number]): Json | undefined {
  return isObject(item) && item[field] === null ? null : (valueAt(item, field) ?? fallback);
}

/** Create accepts such a list, but server-side apply cannot merge it. */
export function findUnmergeable(items: Json[], keys: ListKeys, path: FieldPath): Finding[] {
  const findings: Finding[] = [];
  const firstIndexes = new Map<unknown, number>();
  const [soleKey] = keys.length === 1 ? keys : [];
  for (const [index, item] of items.entries()) {
    if (item === null || (soleKey && keyValue(item, soleKey) === undefined)) {
      const lack = item === null ? 'is null' : `has no ${soleKey?.[0]}`;
      findings.push(required([...path, index], `the item ${lack}; ${CONSEQUENCE}`));
      continue;
    }
    if (items.length === 1) break;
    const key = soleKey ? keyValue(item, soleKey) : keyOf(item, keys);
    const first = firstIndexes.get(key);
    if (first === undefined) firstIndexes.set(key, index);
    else {
      const twin = formatPath([...path.slice(-1), first]);
      findings.push(
        duplicate([...path, index], `${describeKey(item, keys)} is already in ${twin}; ${CONSEQUENCE}, so keep one`),
      );
    }
  }
  return findings;
}

function describeKey(item: Json, keys: ListKeys): string {
  if (keys.length === 0) return show(item);
  return `the ${listed(keys.map((key) => `${key[0]} ${show(keyValue(item, key))}`)).replace(' and ', ' with the ')}`;
}
