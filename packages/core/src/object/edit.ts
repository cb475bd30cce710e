import { isObject, type Json, type JsonObject, setOwn } from './json.js';

/** Sets the value at a path of map keys, creating the maps that are absent or null. With no value, removes the key. */
export interface Edit {
  path: readonly string[];
  value?: Json;
}

/** Copies only the maps on the edits' paths, so the original and whatever shares its parts stay as they are. */
export function applyEdits<Target extends JsonObject>(original: Target, edits: readonly Edit[]): Target {
  return edits.reduce((map, { path, value }) => withValueAt(map, path, value) as Target, original);
}

function withValueAt(map: JsonObject, [key = '', ...rest]: readonly string[], value: Json | undefined): JsonObject {
  const inner = Object.hasOwn(map, key) ? map[key] : undefined;
  const copy = { ...map };
  if (value === undefined && rest.length === 0) delete copy[key];
  else if (rest.length === 0) setOwn(copy, key, value);
  else if (value !== undefined || isObject(inner))
    setOwn(copy, key, withValueAt(isObject(inner) ? inner : {}, rest, value));
  return copy;
}
