import { equals } from './compare.js';
import type { EvalState } from './eval-state.js';
import { lengthOf } from './text.js';
import { Bytes, CelError, kindOf, Optional, Uint, type Value } from './values.js';

export abstract class CelList {
  readonly kind = 'list';

  abstract get items(): readonly Value[];

  get size(): number {
    return this.items.length;
  }

  /** The same data without what a schema says of it. */
  untyped(): CelList {
    return this;
  }

  equals(other: Value, state: EvalState): boolean | CelError {
    if (!(other instanceof CelList) || other.size !== this.size) return false;
    const theirs = other.items;
    for (const [index, item] of this.items.entries()) {
      const outcome = equals(item, theirs[index] as Value, state);
      if (outcome !== true) return outcome;
    }
    return true;
  }

  concat(other: CelList, _: EvalState): CelList | CelError {
    const items = this.items.concat(other.items);
    return this.size > 0 && other.size > 0 ? new JoinedList(items) : new PlainList(items);
  }

  includes(value: Value, state: EvalState): boolean {
    return this.items.some((item) => equals(item, value, state) === true);
  }
}

export class PlainList extends CelList {
  constructor(readonly items: readonly Value[]) {
    super();
  }
}

/** The server keeps a sum of lists in a form of its own, which shows when a mutation is turned into JSON. */
export class JoinedList extends PlainList {}

export abstract class CelMap {
  readonly kind = 'map';
  /** Only if it may have keys that are not known. It stands for whatever needs them all. */
  declare readonly unknown?: CelError;

  abstract get size(): number;
  abstract keys(): readonly Value[];
  /** Undefined if there is no such key. */
  abstract find(key: Value): Value | undefined;

  /** The same data without what a schema says of it. */
  untyped(): CelMap {
    return this;
  }

  equals(other: Value, state: EvalState): boolean | CelError {
    if (!(other instanceof CelMap) || other.size !== this.size) return false;
    return this.keys().every((key) => {
      const theirs = other.find(key);
      return theirs !== undefined && equals(this.find(key) as Value, theirs, state) !== false;
    });
  }
}

type Key = string | boolean | bigint | number;

export class PlainMap extends CelMap {
  private readonly entries = new Map<Key, readonly [key: Value, value: Value]>();

  get size(): number {
    return this.entries.size;
  }

  keys(): Value[] {
    return Array.from(this.entries.values(), ([key]) => key);
  }

  find(key: Value): Value | undefined {
    const identity = identityOf(key);
    return identity === undefined ? undefined : this.entries.get(identity)?.[1];
  }

  /** Only while the map is being built. */
  set(key: Value, value: Value): CelError | undefined {
    const identity = identityOf(key);
    if (identity === undefined) return new CelError(`a ${kindOf(key)} cannot be the key of a map`);
    this.entries.set(identity, [key, value]);
    return undefined;
  }
}

/** What `Object{...}` or `JSONPatch{...}` builds. */
export class StructValue extends PlainMap {
  constructor(readonly typeName: string) {
    super();
  }

  override equals(other: Value, state: EvalState): boolean | CelError {
    return other instanceof StructValue && other.typeName === this.typeName && super.equals(other, state);
  }
}

/** Equal numbers are one key, whatever their types. */
function identityOf(key: Value): Key | undefined {
  if (typeof key === 'number') return Number.isInteger(key) ? BigInt(key) : key;
  if (typeof key !== 'object') return key;
  if (key instanceof Uint) return key.value;
  return key?.kind === 'duration' || key?.kind === 'timestamp' ? `\ud800${key.kind}${key.nanos}` : undefined;
}

/** As the server's costs measure a value. */
export function sizeOf(value: Value, state: EvalState): number {
  if (typeof value === 'string') return lengthOf(value);
  if (typeof value !== 'object') return 1;
  if (value instanceof CelList || value instanceof CelMap) return value.size;
  if (value instanceof Bytes) return value.bytes.length;
  const content = value instanceof Optional && state.release.has('celChargesOptionalsBySize') ? value.value : undefined;
  return content === undefined ? 1 : sizeOf(content, state);
}
