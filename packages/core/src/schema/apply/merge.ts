// What server-side apply makes of a manifest and the stored object, before defaults and validation.
import type { FieldPath, PathSegment } from '../../object/field-path.js';
import { isAbsent, isObject, type Json, type JsonObject, setOwn } from '../../object/json.js';
import type { ListKeys } from '../built-in/catalog.js';
import { keyOf } from '../built-in/list-keys.js';
import type { Layout } from './layout.js';
import { isGuessed, type Ownership } from './ownership.js';

export class Merge {
  readonly result: Json;
  /** Whether the stored object has no record of who set its fields. */
  readonly isGuessed: boolean;
  /** For each merged list, the index in the manifest of each of its items. */
  readonly #origins = new WeakMap<Json[], (number | undefined)[]>();
  readonly #dropsEmptied: boolean;

  /** With no record of owners, a map that the manifest empties stays, unless `dropsEmptied`: it may hold defaults. */
  constructor(manifest: Json, stored: Json, ownership: Ownership, layout: Layout, dropsEmptied = false) {
    this.#dropsEmptied = dropsEmptied;
    this.isGuessed = isGuessed(ownership);
    this.result = this.#merge(manifest, stored, ownership, layout) ?? null;
  }

  /** The manifest's path for one in the result. It ends at a list whose item is not from the manifest. */
  inManifest(path: FieldPath): FieldPath {
    const translated: PathSegment[] = [];
    let value: Json | undefined = this.result;
    for (const segment of path) {
      if (typeof segment !== 'number') {
        translated.push(segment);
        value = isObject(value) ? value[typeof segment === 'string' ? segment : segment.key] : undefined;
        continue;
      }
      const list: Json[] = Array.isArray(value) ? value : [];
      const origins = this.#origins.get(list);
      const index = origins ? origins[segment] : segment;
      if (index === undefined) break;
      translated.push(index);
      value = list[segment];
    }
    return translated;
  }

  #merge(written: Json | undefined, stored: Json | undefined, owners: Ownership, layout: Layout): Json | undefined {
    if (isAbsent(stored)) return written === undefined ? stored : written;
    if (written === undefined && !owners.applier) return stored;
    const isReleased = owners.applier && owners.others.length === 0 && claimsNothing(written, layout);
    // A list that was empty already was never claimed, so it cannot be given up.
    if (isReleased && !(Array.isArray(stored) && isEmpty(stored) && written !== undefined)) return undefined;

    const merged = this.#members(written, stored, owners, layout);
    if (!merged) return written === undefined ? stored : written;
    if (!isEmpty(merged)) return merged;
    // The server leaves null, not an empty map, where it removes the last entry.
    return isObject(written) && !isEmpty(stored) && (this.#dropsEmptied || !isGuessed(owners)) ? null : written;
  }

  /** Undefined for what is replaced whole. To a map or list that goes by key, null adds nothing and takes nothing. */
  #members(
    written: Json | undefined,
    stored: Json,
    owners: Ownership,
    layout: Layout,
  ): JsonObject | Json[] | undefined {
    const [members, items] = [written ?? {}, written ?? []];
    if (isObject(stored) && isObject(members) && !layout.isAtomic) return this.#map(members, stored, owners, layout);
    if (!Array.isArray(stored) || !Array.isArray(items) || !layout.keys) return undefined;
    return this.#list(items, stored, owners, layout.keys, layout.item());
  }

  #map(written: JsonObject, stored: JsonObject, owners: Ownership, layout: Layout): JsonObject {
    const merged: JsonObject = {};
    const [now, before] = [new Map(Object.entries(written)), new Map(Object.entries(stored))];
    for (const name of new Set([...now.keys(), ...before.keys()])) {
      const here = narrowed(owners, (fields) => fields.member(name));
      const member = this.#merge(now.get(name), before.get(name), here, layout.member(name));
      if (member !== undefined) setOwn(merged, name, member);
    }
    return merged;
  }

  /** The manifest decides the order. An item that stays from before keeps its place ahead of the one that it preceded. */
  #list(written: Json[], stored: Json[], owners: Ownership, keys: ListKeys, layout: Layout): Json[] {
    const lookups = narrowed(owners, (fields) => fields.items(keys));
    const writtenKeys = written.map((item) => keyOf(item, keys));
    const isWritten = new Set(writtenKeys);
    const before = new Map<string, { item: Json; preceding: Json[] }>();
    let unwritten: Json[] = [];
    for (const item of stored) {
      const key = keyOf(item, keys);
      if (!isWritten.has(key)) unwritten.push(item);
      else if (!before.has(key)) {
        before.set(key, { item, preceding: unwritten });
        unwritten = [];
      }
    }

    const merged: Json[] = [];
    const origins: (number | undefined)[] = [];
    const add = (item: Json | undefined, old: Json | undefined, origin?: number): void => {
      const key = keyOf(item ?? old, keys);
      const here = narrowed(lookups, (lookup) => lookup(key));
      const result = this.#merge(item, old, here, layout);
      if (result === undefined) return;
      merged.push(result);
      origins.push(origin);
    };
    for (const [index, key] of writtenKeys.entries()) {
      const old = before.get(key);
      for (const item of old?.preceding.splice(0) ?? []) add(undefined, item);
      add(written[index], old?.item, index);
    }
    for (const item of unwritten) add(undefined, item);
    this.#origins.set(merged, origins);
    return merged;
  }
}

/** The owners of a part, where `step` leads from each owner's fields to those of the part. */
function narrowed<From, To>({ applier, others }: Ownership<From>, step: (from: From) => To | undefined): Ownership<To> {
  return { applier: applier && step(applier), others: others.map(step).filter((to) => to !== undefined) };
}

/** An empty list that goes by key is no claim on its field, nor is a map that holds only such lists. */
function claimsNothing(written: Json | undefined, layout: Layout): boolean {
  if (Array.isArray(written)) return written.length === 0 && layout.keys !== undefined;
  if (!isObject(written)) return written === undefined;
  const names = Object.keys(written);
  return (
    names.length > 0 && !layout.isAtomic && names.every((name) => claimsNothing(written[name], layout.member(name)))
  );
}

function isEmpty(value: Json): boolean {
  return typeof value === 'object' && Object.keys(value ?? {}).length === 0;
}
