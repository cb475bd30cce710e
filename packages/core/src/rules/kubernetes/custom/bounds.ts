// The limits that a schema puts on one value, leaving its members aside.

import { lengthOf } from '../../../cel/runtime/text.js';
import { isPassword } from '../../../manifest/secrets.js';
import type { FieldPath } from '../../../object/field-path.js';
import { duplicate, type Finding, invalid, tooLong, tooMany } from '../../../object/finding.js';
import { goPattern } from '../../../object/go-pattern.js';
import { canonicalJson, isInt64, isObject, type Json, type JsonObject, valueAt } from '../../../object/json.js';
import { getOrCreate } from '../../../object/maps.js';
import { counted, listed, show } from '../../../object/show.js';
import type { Release } from '../../../release/release.js';
import type { Structural } from '../../../schema/custom/structural.js';

const RELATIVE_TOLERANCE = 1e-9;

export function checkString(text: string, schema: Structural, path: FieldPath): Finding[] {
  const { minLength, maxLength, pattern } = schema;
  const subject = (): string => (isPassword(schema) ? 'the value' : show(text));
  const length = lengthOf(text);
  const has = (): string => `${subject()} has ${counted(length, 'character')}`;
  if (maxLength !== undefined && length > maxLength)
    return [tooLong(path, `${has()}, but may have at most ${maxLength}`)];
  if (minLength !== undefined && length < minLength)
    return [invalid(path, `${has()}, but needs at least ${minLength}`)];

  const matches = pattern === '' || goPattern(pattern)?.test(text);
  // Each release of Go knows more names of Unicode classes.
  if (matches === undefined && /\\p\{/i.test(pattern)) return [];
  if (matches === undefined)
    return [invalid(path, `the CRD cannot be installed, since Go cannot read its pattern ${pattern}`)];
  return matches ? [] : [invalid(path, `${subject()} does not match the pattern ${pattern}`)];
}

export function checkNumber(value: number | bigint, schema: Structural, path: FieldPath, release: Release): Finding[] {
  // The server compares a whole number with the whole part of a bound.
  const isWhole = isInt64(value);
  const [minimum, maximum, factor] = [schema.minimum, schema.maximum, schema.multipleOf].map((bound) =>
    isWhole && bound !== undefined ? Math.trunc(bound) : bound,
  );
  const demands: string[] = [];
  if (minimum !== undefined && (schema.exclusiveMinimum ? value <= minimum : value < minimum)) {
    demands.push(`${schema.exclusiveMinimum ? 'more than' : 'at least'} ${minimum}`);
  }
  if (maximum !== undefined && (schema.exclusiveMaximum ? value >= maximum : value > maximum)) {
    demands.push(`${schema.exclusiveMaximum ? 'less than' : 'at most'} ${maximum}`);
  }
  if (factor !== undefined && !isMultiple(value, factor, isWhole, release)) {
    demands.push(
      `a multiple of ${schema.multipleOf}${factor === schema.multipleOf ? '' : `, which the server cuts to ${factor} for a whole number`}`,
    );
  }
  return demands.map((demand) => invalid(path, `the value is ${value}, but must be ${demand}`));
}

function isMultiple(value: number | bigint, factor: number, isWhole: boolean, release: Release): boolean {
  if (factor <= 0) return false;
  if (isWhole) return BigInt(value) % BigInt(factor) === 0n;
  return isNearlyWhole(factor < 1 ? (1 / factor) * Number(value) : Number(value) / factor, release);
}

/** An older server forgives a rounding error only above a whole number, so 19.99 is no multiple of 0.01 there. */
export function isNearlyWhole(value: number, release: Release): boolean {
  const size = Math.abs(value);
  if (size > Number.MAX_SAFE_INTEGER) return false;
  if (release.has('roundsToNearestWhole')) {
    const nearest = Math.round(size);
    return size === nearest || Math.abs(size - nearest) < RELATIVE_TOLERANCE * nearest;
  }
  const whole = Math.trunc(size);
  return size === whole || size - whole < RELATIVE_TOLERANCE * (size + whole);
}

export function checkCount(
  count: number,
  noun: string,
  min: number | undefined,
  max: number | undefined,
  path: FieldPath,
): Finding[] {
  if (max !== undefined && count > max)
    return [tooMany(path, `this has ${counted(count, noun)}, but may have at most ${max}`)];
  if (min !== undefined && count < min)
    return [invalid(path, `this has ${counted(count, noun)}, but needs at least ${min}`)];
  return [];
}

export function checkUniqueness(items: Json[], { listType, listMapKeys }: Structural, path: FieldPath): Finding[] {
  if (items.length < 2 || (listType !== 'set' && listType !== 'map')) return [];
  const firstIndex = new Map<string, number>();
  return items.flatMap((item, index) => {
    const keys = listType === 'map' && isObject(item) ? pick(item, listMapKeys) : undefined;
    const identity = canonicalJson(keys ?? item);
    const first = getOrCreate(firstIndex, identity, () => index);
    if (first === index) return [];
    const repeated = keys ? listed(listMapKeys.map((key) => `${key} ${show(valueAt(keys, key))}`)) : show(item);
    return [duplicate([...path, index], `item ${first} of this list already ${keys ? 'has' : 'is'} ${repeated}`)];
  });
}

function pick(object: JsonObject, keys: string[]): JsonObject {
  return Object.fromEntries(keys.filter((key) => Object.hasOwn(object, key)).map((key) => [key, object[key]]));
}
