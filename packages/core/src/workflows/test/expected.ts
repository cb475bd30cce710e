// What a test object expects, and the slips that would let it pass without testing anything.
import { ANNOTATIONS, EXPECT, hasExpectation } from '../../object/expectation.js';
import type { KubeObject } from '../../object/identity.js';
import { isObject, type Json, objectAt, valueAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { closest } from '../../object/suggest.js';

export interface Expectation {
  /** Rule ids, sorted and each once. */
  expected: string[];
  problems: string[];
}

export function expectationOf(object: KubeObject): Expectation {
  if (!hasExpectation(object)) return { expected: [], problems: slipsIn(object) };
  const value = valueAt(object, ...ANNOTATIONS, EXPECT) ?? '';
  if (typeof value !== 'string')
    return { expected: [], problems: [`${EXPECT} must be a string, such as "policy/a, policy/b"`] };
  const ids = value.trim() === 'none' ? [] : value.split(/[,\s]+/).filter(Boolean);
  return { expected: [...new Set(ids)].sort(), problems: [] };
}

function slipsIn(object: KubeObject): string[] {
  const misspelt = Object.keys(objectAt(object, ...ANNOTATIONS)).find((key) => closest(key, [EXPECT]));
  if (misspelt) return [`the annotation ${show(misspelt)} means nothing; did you mean ${show(EXPECT)}?`];
  return hasKey(object) ? [`${EXPECT} counts only in the object's own metadata.annotations`] : [];
}

function hasKey(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some(hasKey);
  return isObject(value) && (Object.hasOwn(value, EXPECT) || Object.values(value).some(hasKey));
}
