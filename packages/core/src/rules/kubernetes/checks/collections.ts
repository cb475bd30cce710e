// Lists and maps.
import { formatPath } from '../../../object/field-path.js';
import type { Json } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import type { Check, Site } from './site.js';

/** An item's old version is the one at the same index. */
export function each<Item>(...checks: NoInfer<Check<Item>>[]): Check<Item[]> {
  return (items, site, old) => {
    for (let index = 0; index < items.length; index++) {
      const here = site.child(index);
      for (const check of checks) check(items[index] as Item, here, old?.[index]);
    }
  };
}

export function eachEntry<Value>(checks: {
  key?: Check<string>;
  value?: NoInfer<Check<Value>>;
}): Check<Record<string, Value>> {
  return (map, site, old) => {
    for (const key of Object.keys(map)) {
      const here = site.child({ key });
      checks.key?.(key, here);
      checks.value?.(map[key] as Value, here, old && Object.hasOwn(old, key) ? old[key] : undefined);
    }
  };
}

/** For a list or a map. */
export function maxItems(limit: number): Check<object> {
  return (collection, site) => {
    const count = Array.isArray(collection) ? collection.length : Object.keys(collection).length;
    if (count > limit) site.tooMany(`${show(site.name)} has ${count} entries, but at most ${limit} are allowed`);
  };
}

/** No two items have the same value in this field. Items that lack it are passed over. */
export function uniqueBy<Item>(field: NoInfer<keyof Item & string>): Check<Item[]> {
  return unique<Item>((item) => (item[field] === undefined ? undefined : `the ${field} ${show(item[field] as Json)}`), {
    at: field,
    identify: (item) => item[field],
  });
}

/** For a list of scalars. */
export const distinct: Check<(string | number)[]> = unique<string | number>(show, { identify: (item) => item });

/**
 * No two items are alike. `describe` names an item in the message, or gives undefined to pass it over. Items are told
 * apart by `identify`, and else by that name, in which `show` would cut a long value.
 */
export function unique<Item>(
  describe: NoInfer<(item: Item) => string | undefined>,
  {
    at,
    identify = describe,
  }: NoInfer<{ at?: keyof Item & string; identify?: (item: Item, site: Site) => unknown }> = {},
): Check<Item[]> {
  return (items, site) => {
    if (items.length < 2) return;
    const firstIndexes = new Map<unknown, number>();
    for (const [index, item] of items.entries()) {
      const identity = identify(item, site);
      if (identity === undefined) continue;
      const first = firstIndexes.get(identity);
      if (first === undefined) firstIndexes.set(identity, index);
      else {
        const message = `${describe(item)} is already in ${formatPath([site.name, first])}; each must be different`;
        (at ? site.at(index, at) : site.at(index)).duplicate(message);
      }
    }
  };
}

/** A wildcard must be the only item of its list. */
export function alone(wildcard: string): Check<string[]> {
  return (items, site) => {
    if (items.length > 1 && items.includes(wildcard))
      site.invalid(`${show(wildcard)} covers all ${site.name}, so it must be the only entry; remove it or the others`);
  };
}
