import { isObject, type Json, type JsonObject, setOwn, valueAt } from '../object/json.js';

/** As Helm and Flux merge values: maps in depth, and all else is replaced, by null too. */
export function mergedValues(layers: readonly (Json | undefined)[]): JsonObject {
  const result: JsonObject = {};
  for (const [key, value] of layers.filter(isObject).flatMap((layer) => Object.entries(layer)))
    setOwn(result, key, isObject(value) ? mergedValues([valueAt(result, key), value]) : value);
  return result;
}
