/** A Map or a WeakMap. */
interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

export function getOrCreate<Key, Value>(map: Store<Key, Value>, key: Key, create: () => NoInfer<Value>): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The first item with each key. */
export function distinctBy<Item>(items: readonly Item[], keyOfItem: (item: Item) => string): Item[] {
  if (items.length < 2) return [...items];
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(keyOfItem(item)).size);
}

const MAX_REMEMBERED = 4096;
const LONGEST_REMEMBERED = 256;

/** Memoises a function for the first few thousand short texts, since manifests repeat their names and values. */
export function remembering<Answer>(compute: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, { answer: Answer }>();
  return (text) => {
    const known = answers.get(text);
    if (known) return known.answer;
    const answer = compute(text);
    // A part of a file's text would keep the whole alive, so it is copied.
    if (answers.size < MAX_REMEMBERED && text.length <= LONGEST_REMEMBERED) answers.set([...text].join(''), { answer });
    return answer;
  };
}
