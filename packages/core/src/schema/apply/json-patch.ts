// A JSON patch as the API server's library applies it. It departs from RFC 6902, and so from other libraries: an index
// may be negative, and a key that is missing can be replaced, copied and tested.

import type { PatchOperation } from '../../object/invocation.js';
import { canonicalJson, copyOf, isObject, type Json, type JsonObject, setOwn } from '../../object/json.js';
import { show } from '../../object/show.js';
import { isTooLargeToSend } from '../../object/sizes.js';

type Container = JsonObject | Json[];

/** The paths that the patch has set to null. Such a null equals null, and reads as an empty map, unlike one of the document. */
type Nulls = ReadonlySet<string>;

class Misfit extends Error {}

/** It copies only what is on the patch's paths. If a test does not hold, the document stays as it is. */
export function applyJsonPatch(
  document: Json,
  operations: readonly PatchOperation[],
): { result: Json } | { problem: string; operation: PatchOperation } {
  let result = document;
  const nulls = new Set<string>();
  for (const operation of operations) {
    try {
      if (operation.op !== 'test') result = applied(result, operation, nulls);
      else if (!holds(result, operation, nulls)) return { result: document };
      if (operation.value === null) nulls.add(operation.path);
    } catch (error) {
      if (!(error instanceof Misfit)) throw error;
      return { problem: `${show(operation.op)} at ${show(operation.path)} ${error.message}`, operation };
    }
  }
  return { result };
}

/** The keys and indexes of a JSON pointer. */
export function stepsOf(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((step) => step.replace(/~[01]/g, (escaped) => (escaped === '~0' ? '~' : '/')));
}

function applied(document: Json, { op, path, from, value = null }: PatchOperation, nulls: Nulls): Json {
  if (op === 'add') return edited(document, path, (parent, key) => add(parent, key, value));
  if (op === 'remove') return edited(document, path, remove);
  if (op === 'replace') return path === '' ? value : edited(document, path, (parent, key) => set(parent, key, value));
  if (op !== 'move' && op !== 'copy') throw new Misfit('is no operation of a JSON patch');
  if (!from) throw new Misfit('lacks "from"');
  const taken = read(document, from, nulls) ?? null;
  const result = edited(op === 'move' ? edited(document, from, remove) : document, path, (parent, key) =>
    add(parent, key, taken),
  );
  // Each copy can double the document.
  if (op === 'copy' && isTooLargeToSend(result)) throw new Misfit('makes the object too large to store');
  return result;
}

/** A test with no value asks whether the key is missing or null. One with the value null never holds for such a key. */
function holds(document: Json, { path, value }: PatchOperation, nulls: Nulls): boolean {
  const member = path === '' ? document : read(document, path, nulls);
  const found = member === null && !nulls.has(path) ? undefined : member;
  return found === undefined || value === undefined ? found === value : canonicalJson(found) === canonicalJson(value);
}

function read(document: Json, pointer: string, nulls: Nulls): Json | undefined {
  const parent = pointer.slice(0, pointer.lastIndexOf('/'));
  if (parent && nulls.has(parent) && read(document, parent, nulls) === null) return undefined;
  return nonEmptySteps(pointer).reduce<Json | undefined>((value, key) => get(asContainer(value), key), document);
}

function edited(document: Json, pointer: string, edit: (copy: Container, key: string) => void): Json {
  const visit = (value: Json | undefined, [key = '', ...rest]: string[]): Json => {
    const container = asContainer(value);
    const copy = Array.isArray(container) ? [...container] : copyOf(container);
    if (rest.length === 0) edit(copy, key);
    else set(copy, key, visit(get(copy, key), rest));
    return copy;
  };
  return visit(document, nonEmptySteps(pointer));
}

function nonEmptySteps(pointer: string): string[] {
  const steps = stepsOf(pointer);
  if (steps.length === 0) throw new Misfit('needs a path that starts with "/"');
  return steps;
}

function asContainer(value: Json | undefined): Container {
  if (isObject(value) || Array.isArray(value)) return value;
  throw new Misfit('needs a map or list on the way that the object does not have');
}

function get(parent: Container, key: string): Json | undefined {
  if (Array.isArray(parent)) return parent[indexIn(parent.length, key)];
  return Object.hasOwn(parent, key) ? parent[key] : undefined;
}

function set(parent: Container, key: string, value: Json): void {
  if (Array.isArray(parent)) parent[indexIn(parent.length, key)] = value;
  else setOwn(parent, key, value);
}

function add(parent: Container, key: string, value: Json): void {
  if (Array.isArray(parent)) parent.splice(key === '-' ? parent.length : indexIn(parent.length + 1, key), 0, value);
  else setOwn(parent, key, value);
}

function remove(parent: Container, key: string): void {
  if (Array.isArray(parent)) parent.splice(indexIn(parent.length, key), 1);
  else if (get(parent, key) !== undefined) delete parent[key];
  else throw new Misfit('needs a key that the object does not have');
}

function indexIn(length: number, key: string): number {
  const index = /^[+-]?\d+$/.test(key) ? Number(key) : Number.NaN;
  if (index >= -length && index < length) return index < 0 ? index + length : index;
  throw new Misfit(`needs an item ${show(key)} that the list does not have`);
}
