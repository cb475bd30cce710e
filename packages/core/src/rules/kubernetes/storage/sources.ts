// A volume's choice of one source among many.
import { show } from '../../../wording/show.js';
import { all, type Check, deprecated } from '../checks/index.js';

export type Sources<T> = { readonly [Field in keyof T]?: Check<NonNullable<T[Field]>> };

/** Checks the first source that is set, in the order of the table, and refuses the others. */
export function oneSource<T>(sources: NoInfer<Sources<T>>): Check<T> {
  const entries = Object.entries(sources) as [keyof T & string, Check<T[keyof T]>][];
  return (volume, site) => {
    let chosen: string | undefined;
    for (const [field, check] of entries) {
      const source = volume[field];
      if (source === undefined) continue;
      if (chosen)
        site.at(field).forbidden(`a volume has one source, but this has ${show(chosen)} and ${show(field)}; keep one`);
      else check(source, site.at(field));
      chosen ??= field;
    }
  };
}

/** For a driver that was part of Kubernetes until this minor version. */
export function removedIn<T>(minor: number, check: Check<T>): Check<T> {
  return all<T>(check, deprecated(`it does not work from Kubernetes 1.${minor} on, so move to a CSI driver`));
}
