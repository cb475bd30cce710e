import { Random } from '../random.js';

export class Dice extends Random {
  /** Repeat a choice to make it likelier. */
  oneOf<const Item>(...choices: [Item, ...Item[]]): Item {
    return choices[this.below(choices.length)] as Item;
  }

  maybe<Item>(probability: number, make: () => Item): Item | undefined {
    return this.chance(probability) ? make() : undefined;
  }

  /** Undefined if every key is left out. */
  someOf<Key extends string, Value>(
    keys: readonly Key[],
    probability: number,
    make: (key: Key) => Value,
  ): Record<string, Value> | undefined {
    const kept = keys.filter(() => this.chance(probability));
    return kept.length > 0 ? Object.fromEntries(kept.map((key) => [key, make(key)])) : undefined;
  }
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
