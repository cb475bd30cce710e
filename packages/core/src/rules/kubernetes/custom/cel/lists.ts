// Lists by their x-kubernetes-list-type. That of the left operand decides what `==` and `+` mean.
import { CelList, CelMap } from '../../../../cel/runtime/collections.js';
import { equals } from '../../../../cel/runtime/compare.js';
import type { EvalState } from '../../../../cel/runtime/eval-state.js';
import { JsonList } from '../../../../cel/runtime/json-values.js';
import { Bytes, CelError, Duration, mismatch, Timestamp, type Value } from '../../../../cel/runtime/values.js';
import { escapeProperty } from '../../../../cel/static/escape.js';
import { canonicalJson, type Json } from '../../../../object/json.js';

/** Making a key is about this much slower than a step. */
const KEY_EFFORT = 50;
const NOT_SCALARS = new CelError('the server cannot handle sets of lists or maps');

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

const comparesByValue = ({ release }: EvalState): boolean => release.has('celComparesListItemsByValue');
const isCollection = (item: Value): boolean => item instanceof CelList || item instanceof CelMap;

/** What tells the members of a set apart. The same moment in two time zones is two members. */
function identityOf(item: Value): Value {
  if (item instanceof Bytes) return `\ud800bytes ${item.bytes}`;
  if (item instanceof Duration) return `\ud800duration ${item.nanos}`;
  return item instanceof Timestamp ? `\ud800timestamp ${item.nanos} ${item.offsetMinutes}` : item;
}

/** Its order does not matter, and `+` is a union. */
export class SetList extends TypedList {
  override equals(other: Value, state: EvalState): boolean | CelError {
    if (!(other instanceof CelList)) return mismatch('==', [this, other]);
    if (other.size !== this.size) return false;
    if (this.items.some(isCollection)) return NOT_SCALARS;
    state.strain(this.size);
    if (comparesByValue(state)) {
      const [ours, theirs] = [new Set(this.items.map(identityOf)), new Set(other.items.map(identityOf))];
      return ours.size === theirs.size && [...theirs].every((identity) => ours.has(identity));
    }
    // An older server looks for typed items among untyped ones, so it finds no time, and no whole number that is a double.
    const members = new Set(this.untyped().items);
    return other.items.every((item) => members.has(item));
  }

  override concat(other: CelList, state: EvalState): CelList | CelError {
    const items = [...this.items, ...other.items];
    if (comparesByValue(state) && items.some(isCollection)) return NOT_SCALARS;
    const union = new Map(items.map((item) => [comparesByValue(state) ? identityOf(item) : item, item]));
    return new SetList(undefined, () => [...union.values()]);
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
    const keyOf = (item: Value): string => this.keyOf(item, comparesByValue(state) && !this.json);
    const ours = new Map(this.items.map((item) => [keyOf(item), item]));
    const seen = new Set<string>();
    for (const theirs of other.items) {
      const key = keyOf(theirs);
      const item = ours.get(key);
      const outcome = item !== undefined && equals(item, theirs, state);
      if (outcome !== true) return outcome;
      seen.add(key);
    }
    return !comparesByValue(state) || seen.size === ours.size;
  }

  override concat(other: CelList, state: EvalState): CelList {
    const keyOf = (item: Value): string => this.keyOf(item, comparesByValue(state));
    const merged = [...this.items];
    const places = new Map(merged.map((item, index) => [keyOf(item), index]));
    for (const item of other.items) merged[places.get(keyOf(item)) ?? merged.length] = item;
    return new KeyedList(undefined, () => merged, this.keyNames);
  }

  /** The server looks a key up by its escaped name, so without the schema one such as `namespace` tells no items apart. */
  private keyOf(item: Value, isTyped: boolean): string {
    const fields = item instanceof CelMap ? (isTyped ? item : item.untyped()) : undefined;
    const parts = this.keyNames.map((name) => identityOf(fields?.find(escapeProperty(name) ?? name) ?? null));
    return canonicalJson(parts.map((part) => (typeof part === 'object' ? null : part)));
  }
}
