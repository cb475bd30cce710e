// JSON with no schema: a whole number is an int, and an object is a map.
import { isInt64, isObject, type Json, type JsonObject } from '../../object/json.js';
import { UNKNOWN_VALUE } from '../../object/unknown-value.js';
import { CelList, CelMap } from './collections.js';
import { FILLED_IN_LATER, type Value } from './values.js';

/** Converts members only when they are read. */
export function fromJson(json: Json): Value {
  if (Array.isArray(json)) return new JsonList(json);
  if (isObject(json)) return json === UNKNOWN_VALUE ? FILLED_IN_LATER : new JsonMap(json);
  if (isInt64(json)) return BigInt(json);
  return typeof json === 'bigint' ? Number(json) : json;
}

export class JsonList extends CelList {
  private converted: Value[] | undefined;

  constructor(private readonly json: readonly Json[]) {
    super();
  }

  get items(): readonly Value[] {
    this.converted ??= this.json.map(fromJson);
    return this.converted;
  }
}

/** Computes each value when it is first read, and only once. */
export abstract class LazyMap extends CelMap {
  private found: Map<string, Value> | undefined;
  private names: readonly string[] | undefined;

  protected abstract listKeys(): readonly string[];
  protected abstract compute(key: string): Value | undefined;

  get size(): number {
    return this.keys().length;
  }

  keys(): readonly string[] {
    this.names ??= this.listKeys();
    return this.names;
  }

  find(key: Value): Value | undefined {
    if (typeof key !== 'string') return undefined;
    const known = this.found?.get(key);
    if (known !== undefined) return known;
    const value = this.compute(key);
    if (value !== undefined && this.isWorthKeeping(value)) {
      this.found ??= new Map();
      this.found.set(key, value);
    }
    return value;
  }

  protected isWorthKeeping(value: Value): boolean {
    return typeof value === 'object';
  }
}

export class JsonMap extends LazyMap {
  constructor(private readonly json: JsonObject) {
    super();
  }

  protected listKeys(): string[] {
    return Object.keys(this.json).filter((key) => this.json[key] !== undefined);
  }

  protected compute(key: string): Value | undefined {
    const member = Object.hasOwn(this.json, key) ? this.json[key] : undefined;
    return member === undefined ? undefined : fromJson(member);
  }
}

/** Named values, each computed when it is first read. It can itself be a value, as `variables` is in a policy. */
export class LazyVariables extends LazyMap {
  constructor(private readonly definitions: ReadonlyMap<string, () => Value>) {
    super();
  }

  protected listKeys(): string[] {
    return [...this.definitions.keys()];
  }

  protected compute(name: string): Value | undefined {
    return this.definitions.get(name)?.();
  }

  protected override isWorthKeeping(): boolean {
    return true;
  }
}
