// Objects that no server could take, and that the rules cannot be trusted to survive.
import type { KubeObject } from '../object/identity.js';
import { countValues, isObject, type Json } from '../object/json.js';
import { MAX_REQUEST_BYTES, MIB } from '../object/sizes.js';
import { LIMITS } from './limits.js';

const WHY = `the server takes at most ${MAX_REQUEST_BYTES / MIB} MiB for a whole object`;

/** `size` is the length of its document, which spares nearly every object the search. */
export function excessOf(object: KubeObject | undefined, size: number): string | undefined {
  if (size > LIMITS.objectValues && countValues(object) > LIMITS.objectValues)
    return `the object has more than the limit of ${LIMITS.objectValues} values; ${WHY}`;
  if (size > LIMITS.textCharacters && hasLongText(object))
    return `the object has a key or value longer than the limit of ${LIMITS.textCharacters / MIB} MiB; ${WHY}`;
  return undefined;
}

function hasLongText(value: Json | undefined): boolean {
  if (typeof value === 'string') return value.length > LIMITS.textCharacters;
  if (Array.isArray(value)) return value.some(hasLongText);
  return isObject(value) && Object.keys(value).some((key) => hasLongText(key) || hasLongText(value[key]));
}
