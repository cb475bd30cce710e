import { show } from '../../../object/show.js';
import type { Check } from '../checks/index.js';

/** A wildcard must be the only item of its list. */
export function alone(wildcard: string): Check<string[]> {
  return (items, site) => {
    if (items.length > 1 && items.includes(wildcard))
      site.invalid(`${show(wildcard)} covers all ${site.name}, so it must be the only entry; remove it or the others`);
  };
}
