import { orNothing } from './attempt.js';

/** An integer beyond 2^53 is a bigint, since Kubernetes keeps all 64 bits. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json | undefined;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The API server reads null as absent. */
export function isAbsent(value: unknown): value is null | undefined {
  return value === null || value === undefined;
}

export function isNumeric(value: unknown): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

export function isInt32(value: unknown): value is number {
  return typeof value === 'number' && (value | 0) === value;
}

export function isInt64(value: unknown): value is number | bigint {
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value;
  return typeof value === 'number' && Number.isInteger(value) && Math.abs(value) < 2 ** 63;
}

/** Follows keys through objects of any shape. Undefined if the way is not there, or ends in null. */
export function valueAt(value: Json | undefined, ...keys: string[]): Exclude<Json, null> | undefined {
  return follow(value, keys);
}

export function follow(value: Json | undefined, keys: readonly string[]): Exclude<Json, null> | undefined {
  let current = value;
  for (let depth = 0; depth < keys.length; depth++) {
    const key = keys[depth] as string;
    if (!isObject(current) || !Object.hasOwn(current, key)) return undefined;
    current = current[key];
  }
  return current ?? undefined;
}

/** Empty unless a string is there. */
export function stringAt(value: Json | undefined, ...keys: string[]): string {
  const found = follow(value, keys);
  return typeof found === 'string' ? found : '';
}

/** Empty unless a list is there. */
export function listAt(value: Json | undefined, ...keys: string[]): Json[] {
  const found = follow(value, keys);
  return Array.isArray(found) ? found : [];
}

/** Empty unless an object is there. */
export function objectAt(value: Json | undefined, ...keys: string[]): JsonObject {
  const found = follow(value, keys);
  return isObject(found) ? found : {};
}

/** Assigns a user's key, which may be `__proto__`. */
export function setOwn(target: JsonObject, key: string, value: Json | undefined): void {
  if (key !== '__proto__') target[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** A copy that keys can be added to. After a spread, Node 20 would give each such object a shape of its own, which slows every later read. */
export function copyOf(object: JsonObject): JsonObject {
  const copy: JsonObject = {};
  for (const key in object) setOwn(copy, key, object[key]);
  return copy;
}

/** JSON with sorted keys: equal values give equal text. */
export function canonicalJson(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value ?? null);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const members = keys.sort().map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}

/** Undefined for what is not JSON. The parser's message is dropped, since it quotes the text. */
export function parseEmbeddedJson(text: string): Json | undefined {
  return orNothing(() => JSON.parse(text) as Json);
}

/** Counts the value itself, and each value at any depth within it. */
export function countValues(value: Json | undefined): number {
  let count = 1;
  if (typeof value === 'object' && value !== null)
    for (const member of Array.isArray(value) ? value : Object.values(value)) count += countValues(member);
  return count;
}
