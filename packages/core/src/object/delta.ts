// What differs between two versions of a value whose lists may have shifted.
import { type FieldPath, formatPath, type PathSegment, stepOf } from './field-path.js';
import { canonicalJson, isObject, type Json, valueAt } from './json.js';
import { groupBy } from './maps.js';

/** Its paths are those of the later version. */
export interface Delta {
  /** The values that were set or removed, and the items that were added. */
  changed: FieldPath[];
  /** The lists whose items came, went or moved, with the earlier index of each item. */
  moves: { list: FieldPath; origins: (number | null)[] }[];
}

export function deltaOf(before: Json, after: Json): Delta {
  const delta: Delta = { changed: [], moves: [] };
  const visit = (old: Json | undefined, now: Json | undefined, path: FieldPath): void => {
    if (old === now) return;
    if (Array.isArray(now) && (now.length > 0 || Array.isArray(old))) {
      const items = Array.isArray(old) ? old : [];
      const origins = originsOf(items, now);
      if (items.length !== now.length || origins.some((origin, index) => origin !== index))
        delta.moves.push({ list: path, origins });
      for (const [index, origin] of origins.entries()) {
        if (origin === null) delta.changed.push([...path, index]);
        else visit(items[origin], now[index], [...path, index]);
      }
    } else if (isObject(now) && (isObject(old) || Object.keys(now).length > 0)) {
      const keys = new Set([...Object.keys(now), ...(isObject(old) ? Object.keys(old) : [])]);
      for (const key of keys) visit(memberOf(old, key), memberOf(now, key), [...path, segmentOf(key)]);
    } else delta.changed.push(path);
  };
  visit(before, after, []);
  return delta;
}

export function isEmptyDelta({ changed, moves }: Delta): boolean {
  return changed.length + moves.length === 0;
}

/** The path in the earlier version. It ends at a list whose item was not there. */
export function pathBefore(path: FieldPath, { moves }: Delta): FieldPath {
  const earlier: PathSegment[] = [];
  for (const [depth, segment] of path.entries()) {
    const origin = typeof segment === 'number' ? originsAt(path.slice(0, depth), moves)?.[segment] : undefined;
    if (origin === null) break;
    earlier.push(origin ?? segment);
  }
  return earlier;
}

/** The path in the later version. Undefined if its item is gone. */
export function pathAfter(path: FieldPath, { moves }: Delta): FieldPath | undefined {
  const later: PathSegment[] = [];
  for (const segment of path) {
    const index = typeof segment === 'number' ? originsAt(later, moves)?.indexOf(segment) : undefined;
    if (index === -1) return undefined;
    later.push(index ?? segment);
  }
  return later;
}

/** For each item, its index in the earlier list. Items pair off if they are equal, then by name, then by place. */
export function originsOf(before: readonly Json[], after: readonly Json[]): (number | null)[] {
  const origins: (number | null)[] = after.map(() => null);
  const free = new Set(before.keys());
  const pairBy = (keyOf: (item: Json | undefined) => string | undefined): void => {
    const candidates = groupBy([...free], (index) => keyOf(before[index]));
    for (const [index, item] of after.entries()) {
      const key = origins[index] === null ? keyOf(item) : undefined;
      const origin = key === undefined ? undefined : candidates.get(key)?.shift();
      if (origin === undefined) continue;
      origins[index] = origin;
      free.delete(origin);
    }
  };
  pairBy(canonicalJson);
  for (const field of ['name', 'mountPath', 'containerPort', 'port', 'key'])
    pairBy((item) => (valueAt(item, field) === undefined ? undefined : canonicalJson(valueAt(item, field))));
  pairBy(() => '');
  return origins;
}

function originsAt(path: FieldPath, moves: Delta['moves']): (number | null)[] | undefined {
  const wanted = formatPath(path.map(stepOf));
  return moves.find(({ list }) => formatPath(list.map(stepOf)) === wanted)?.origins;
}

/** A null is a value, which a custom resource may keep. */
function memberOf(value: Json | undefined, key: string): Json | undefined {
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

function segmentOf(key: string): PathSegment {
  return /^\w+$/.test(key) ? key : { key };
}
