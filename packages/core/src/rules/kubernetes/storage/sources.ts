// A volume's choice of one source among many.

import { show } from '../../../object/show.js';
import type { RemovedDriver } from '../../../release/changes.js';
import { firstVersionWithout } from '../../../release/release.js';
import { all, type Check, deprecated, type Fields } from '../checks/index.js';

/** Checks the first source that is set, in the order of the table, and refuses the others. */
export function oneSource<T>(sources: NoInfer<Fields<T>>): Check<T> {
  const checks = sources as Record<keyof T, Check<T[keyof T]>>;
  const ranks = new Map(Object.keys(sources).map((field, rank) => [field, rank]));
  const byRank = (a: string, b: string): number => (ranks.get(a) as number) - (ranks.get(b) as number);
  return (volume, site) => {
    const fields = Object.keys(volume as object) as (keyof T & string)[];
    const [chosen, ...others] = fields.filter((field) => ranks.has(field) && volume[field] !== undefined).sort(byRank);
    if (chosen === undefined) return;
    checks[chosen](volume[chosen], site.at(chosen));
    for (const field of others)
      site.at(field).forbidden(`a volume has one source, but this has ${show(chosen)} and ${show(field)}; keep one`);
  };
}

/** For a driver that Kubernetes has removed, though its field remains. */
export function removed<T>(driver: RemovedDriver, check: Check<T>): Check<T> {
  return all<T>(
    check,
    deprecated(`it does not work from Kubernetes ${firstVersionWithout(driver)} on, so move to a CSI driver`),
  );
}
