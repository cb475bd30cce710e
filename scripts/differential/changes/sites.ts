// The places in an object where something can be changed.
import { isObject, type Json } from '../../../packages/core/src/object/json.js';
import type { Shape } from '../shape.js';

export type Path = readonly (string | number)[];

export interface Site {
  path: Path;
  shape: Shape;
  /** Undefined for a field that the schema has and the object lacks. */
  value: Json | undefined;
}

/** Everything below the value, and the absent fields of each struct that is there. */
export function sitesIn(value: Json | undefined, shape: Shape, path: Path = [], sites: Site[] = []): Site[] {
  const visit = (key: string | number, inner: Json | undefined): void => {
    const child = shape.child(key);
    if (!child) return;
    const site = { path: [...path, key], shape: child, value: inner };
    sites.push(site);
    sitesIn(inner, child, site.path, sites);
  };
  if (Array.isArray(value)) for (const [index, item] of value.entries()) visit(index, item);
  else if (isObject(value)) {
    for (const key of new Set([...Object.keys(value), ...shape.fields.keys()])) {
      visit(key, Object.hasOwn(value, key) ? value[key] : undefined);
    }
  }
  return sites;
}

/** A copy with the value at the path replaced, or removed if the replacement is undefined. */
export function withValue(whole: Json | undefined, path: Path, replacement: Json | undefined): Json | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return replacement;
  if (Array.isArray(whole)) {
    const item = withValue(whole[Number(key)], rest, replacement);
    return item === undefined ? whole.toSpliced(Number(key), 1) : whole.with(Number(key), item);
  }
  const { [key]: old, ...others } = isObject(whole) ? whole : {};
  const inner = withValue(old, rest, replacement);
  return inner === undefined ? others : { ...others, [key]: inner };
}

export function showPath(path: Path): string {
  const steps = path.map((key) => (typeof key === 'string' && /^[\w$-]+$/.test(key) ? `.${key}` : `[${key}]`));
  return steps.join('').replace(/^\./, '');
}

/** The object without the fields that the schema lacks, as an older server needs it. */
export function pruned(value: Json, shape: Shape): Json {
  if (Array.isArray(value)) return value.map((item) => pruned(item, shape.item));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => {
      const child = shape.child(key);
      return child && inner !== undefined ? [[key, pruned(inner, child)]] : [];
    }),
  );
}
