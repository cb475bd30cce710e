// Finds the same item in the lists of several releases.
import { groupBy } from '../../object/maps.js';

/** One thing, by each version that has it, the oldest first. */
export type ByVersion<Item> = Map<string, Item>;

export function newestOf<Item>(versions: ByVersion<Item>): Item {
  return [...versions.values()].at(-1) as Item;
}

/**
 * Keeps the order of every list. Items with equal keys are paired in turn.
 * @param likenesses from the strictest to the loosest. Each pairs what those before it have left
 */
export function align<Whole, Item>(
  wholes: ByVersion<Whole>,
  itemsOf: (whole: Whole) => readonly Item[],
  likenesses: readonly ((item: Item) => string)[],
): ByVersion<Item>[] {
  let rows: ByVersion<Item>[] = [];
  for (const [version, whole] of wholes) {
    const items = itemsOf(whole);
    const paired = pair(rows, items, likenesses);
    const addedBefore = new Map<ByVersion<Item>, ByVersion<Item>[]>();
    const added: ByVersion<Item>[] = [];
    for (const [index, item] of items.entries()) {
      const row = paired[index]?.set(version, item);
      if (!row) added.push(new Map([[version, item]]));
      else if (added.length > 0) addedBefore.set(row, added.splice(0));
    }
    rows = rows.flatMap((row) => [...(addedBefore.get(row) ?? []), row]).concat(added);
  }
  return rows;
}

/** The row of each item, by its index. */
function pair<Item>(
  rows: ByVersion<Item>[],
  items: readonly Item[],
  likenesses: readonly ((item: Item) => string)[],
): (ByVersion<Item> | undefined)[] {
  const paired = items.map((): ByVersion<Item> | undefined => undefined);
  let free = rows;
  for (const keyOf of likenesses) {
    if (free.length === 0) break;
    const byKey = groupBy(free.toReversed(), (row) => keyOf(newestOf(row)));
    for (const [index, item] of items.entries()) paired[index] ??= byKey.get(keyOf(item))?.pop();
    const taken = new Set(paired);
    free = free.filter((row) => !taken.has(row));
  }
  return paired;
}
