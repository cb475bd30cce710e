// A map of CEL with some members in the place of its own.
import { CelMap } from '../../cel/runtime/collections.js';
import { LazyMap } from '../../cel/runtime/json-values.js';
import type { Value } from '../../cel/runtime/values.js';

export function memberOf(value: Value, name: string): Value {
  return (value instanceof CelMap && value.find(name)) || null;
}

export function overlaid(value: Value, members: Record<string, Value>): Value {
  return value instanceof CelMap ? new Overlaid(value, new Map(Object.entries(members))) : value;
}

class Overlaid extends LazyMap {
  constructor(
    private readonly under: CelMap,
    private readonly over: ReadonlyMap<string, Value>,
  ) {
    super();
  }

  protected listKeys(): string[] {
    return [...new Set([...(this.under.keys() as string[]), ...this.over.keys()])];
  }

  protected compute(key: string): Value | undefined {
    return this.over.get(key) ?? this.under.find(key);
  }
}
