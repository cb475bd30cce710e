import { type Json, valueAt } from './json.js';

/** A field's name, a list's index, or a map's key, which the API server prints in brackets. */
export type PathSegment = string | number | { key: string };

export type FieldPath = readonly PathSegment[];

export const WHOLE: FieldPath = [];

export function fieldPath(...segments: PathSegment[]): FieldPath {
  return segments;
}

/** The name, the key or the index alone. */
export function stepOf(segment: PathSegment): string | number {
  return typeof segment === 'object' ? segment.key : segment;
}

/** The API server's notation: `spec.containers[0].resources.limits[cpu]`. */
export function formatPath(path: FieldPath): string {
  let text = '';
  for (const segment of path) {
    if (typeof segment === 'string') text += text ? `.${segment}` : segment;
    else text += `[${typeof segment === 'number' ? segment : segment.key}]`;
  }
  return text;
}

/** The path with null for each index, so that it stays the same when items move. */
export function anywhereInLists(path: FieldPath): Json[] {
  return path.map((segment) => (typeof segment === 'number' ? null : segment));
}

/** Undefined if the path leads nowhere. */
export function valueIn(path: FieldPath, whole: Json): Json | undefined {
  return path.reduce<Json | undefined>((value, segment) => {
    if (typeof segment === 'number') return Array.isArray(value) ? value[segment] : undefined;
    return valueAt(value, typeof segment === 'string' ? segment : segment.key);
  }, whole);
}

/** Whether one of them leads to the other, or to something in it. */
export function overlaps(one: FieldPath, other: FieldPath): boolean {
  return isWithin(one, other) || isWithin(other, one);
}

/** Whether the path leads to that field, or to something in it. */
export function isWithin(path: FieldPath, field: FieldPath): boolean {
  return (
    path.length >= field.length &&
    field.every((segment, index) => stepOf(segment) === stepOf(path[index] as PathSegment))
  );
}
