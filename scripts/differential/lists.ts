import { getOrCreate } from '../../packages/core/src/object/maps.js';

const BATCH_SIZE = 48;

export function batchesOf<Item>(items: Item[]): Item[][] {
  const length = Math.ceil(items.length / BATCH_SIZE);
  return Array.from({ length }, (_, index) => items.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE));
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), () => []).push(item);
  return groups;
}
