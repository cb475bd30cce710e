// Lists by their x-kubernetes-list-type. That of the left operand decides what `==` and `+` mean.
import { CelList, CelMap } from '../../../../cel/runtime/collections.js';
import { equals } from '../../../../cel/runtime/compare.js';
import type { EvalState } from '../../../../cel/runtime/eval-state.js';
import { JsonList } from '../../../../cel/runtime/json-values.js';
import { CelError, mismatch, type Value } from '../../../../cel/runtime/values.js';
import { escapeProperty } from '../../../../cel/static/escape.js';
import { canonicalJson, type Json } from '../../../../object/json.js';

/** Making a key is about this much slower than a step. */
const KEY_EFFORT = 50;

export class TypedList extends CelList {
  private converted: readonly Value[] | undefined;

  /** A list that a rule has built has no JSON. */
  constructor(
    protected readonly json: readonly Json[] | undefined,
    private readonly convert: () => readonly Value[],
  ) {
    super();
  }

  get items(): readonly Value[] {
    this.converted ??= this.convert();
    return this.converted;
  }

  override get size(): number {
    return (this.json ?? this.items).length;
  }

  override untyped(): CelList {
    return this.json ? new JsonList(this.json) : this;
  }
}

/** Its order does not matter, and `+` is a union. */
export class SetList extends TypedList {
  override equals(other: Value, state: EvalState): boolean | CelError {
    if (!(other instanceof CelList)) return mismatch('==', [this, other]);
    if (other.size !== this.size) return false;
    if (this.items.some((item) => item instanceof CelList || item instanceof CelMap))
      return new CelError('the server cannot compare sets of lists or maps');
    state.strain(this.size);
    // The server looks for typed items among untyped ones, so it finds no time, and no whole number that is a double.
    const members = new Set(this.untyped().items);
    return other.items.every((item) => members.has(item));
  }

  override concat(other: CelList): CelList {
    const union = [...new Set([...this.items, ...other.items])];
    return new SetList(undefined, () => union);
  }
}

/** Its order does not matter, and `+` replaces the items that have the same key. */
export class KeyedList extends TypedList {
  constructor(
    json: readonly Json[] | undefined,
    convert: () => readonly Value[],
    private readonly keyNames: readonly string[],
  ) {
    super(json, convert);
  }

  override equals(other: Value, state: EvalState): boolean | CelError {
    if (!(other instanceof CelList)) return mismatch('==', [this, other]);
    if (other.size !== this.size) return false;
    state.strain(KEY_EFFORT * this.size);
    const ours = new Map(this.items.map((item) => [this.keyOf(item), item]));
    for (const theirs of other.items) {
      const item = ours.get(this.keyOf(theirs));
      const outcome = item !== undefined && equals(item, theirs, state);
      if (outcome !== true) return outcome;
    }
    return true;
  }

  override concat(other: CelList): CelList {
    const merged = [...this.items];
    const places = new Map(merged.map((item, index) => [this.keyOf(item), index]));
    for (const item of other.items) merged[places.get(this.keyOf(item)) ?? merged.length] = item;
    return new KeyedList(undefined, () => merged, this.keyNames);
  }

  /** The server looks a key up by its escaped name, so one such as `namespace` tells no items apart. */
  private keyOf(item: Value): string {
    const fields = item instanceof CelMap ? item.untyped() : undefined;
    const parts = this.keyNames.map((name) => fields?.find(escapeProperty(name) ?? name));
    return canonicalJson(parts.map((part) => (part === undefined || typeof part === 'object' ? null : part)));
  }
}
