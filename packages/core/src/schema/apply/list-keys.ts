// The lists that create accepts, but that server-side apply cannot merge.
import { type FieldPath, formatPath } from '../../object/field-path.js';
import { duplicate, type Finding, required } from '../../object/finding.js';
import { type Json, valueAt } from '../../object/json.js';
import { listed, show } from '../../wording/show.js';
import type { ListKeys } from '../built-in/catalog.js';
import { keyOf } from './layout.js';

const CONSEQUENCE = 'server-side apply refuses such a list';

export function findUnmergeable(items: Json[], keys: ListKeys, path: FieldPath): Finding[] {
  const findings: Finding[] = [];
  const firstIndexes = new Map<unknown, number>();
  const [soleKey] = keys.length === 1 ? keys : [];
  for (const [index, item] of items.entries()) {
    if (item === null || (soleKey && soleKey[1] === undefined && valueAt(item, soleKey[0]) === undefined)) {
      const lack = item === null ? 'is null' : `has no ${soleKey?.[0]}`;
      findings.push(required([...path, index], `the item ${lack}; ${CONSEQUENCE}`));
      continue;
    }
    if (items.length === 1) break;
    const key = soleKey ? (valueAt(item, soleKey[0]) ?? soleKey[1]) : keyOf(item, keys);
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
  return `the ${listed(keys.map(([field, fallback]) => `${field} ${show(valueAt(item, field) ?? fallback)}`)).replace(' and ', ' with the ')}`;
}
