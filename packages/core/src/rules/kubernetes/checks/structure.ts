// Checks made of checks.
import type { RuleInfo } from '../../../object/rule.js';
import type { Feature } from '../../../release/release.js';
import { type FieldCheck, FieldTable } from './field-table.js';
import type { Check, Site } from './site.js';

export type Fields<T> = { readonly [Field in keyof T]?: Check<NonNullable<T[Field]>> };

/** Runs a check on a value that may be absent. */
export function run<T>(check: Check<T>, value: NoInfer<T> | undefined, site: Site, old?: NoInfer<T>): void {
  if (value !== undefined) check(value, site, old);
  else check.whenAbsent?.(site, old);
}

/** A check from one function, which is also given an absent value. */
export function evenIfAbsent<T>(judge: (value: T | undefined, site: Site, old?: T) => void): Check<T> {
  const check: Check<T> = (value, site, old) => judge(value, site, old);
  check.whenAbsent = (site, old) => judge(undefined, site, old);
  return check;
}

/** Absent values are most of what a check meets, so a wrapper is only run on them if what it wraps would be. */
export function wrapping<T>(
  inner: readonly Pick<Check<never>, 'whenAbsent'>[],
  judge: (value: T | undefined, site: Site, old?: T) => void,
): Check<T> {
  return inner.some(({ whenAbsent }) => whenAbsent) ? evenIfAbsent(judge) : judge;
}

/** A struct: a check for each field that has one, then those of the whole. */
export function shape<T>(fields: NoInfer<Fields<T>>, ...whole: NoInfer<Check<T>>[]): Check<T> {
  let table: FieldTable<T> | undefined;
  return (value, site, old) => {
    table ??= new FieldTable(Object.entries(fields) as FieldCheck<T>[]);
    table.check(value, site, old);
    for (const check of whole) check(value, site, old);
  };
}

export function all<T>(...checks: NoInfer<Check<T>>[]): Check<T> {
  return wrapping<T>(checks, (value, site, old) => {
    for (const check of checks) run(check, value, site, old);
  });
}

/** Stops at the first check that finds something, for where the later ones would only repeat it. */
export function firstOf<T>(...checks: NoInfer<Check<T>>[]): Check<T> {
  return wrapping<T>(checks, (value, site, old) => {
    const { findings } = site.walk;
    const before = findings.length;
    for (const check of checks) if (findings.length === before) run(check, value, site, old);
  });
}

/** Reports under this rule, unless a check further in names another. */
export function about<T>(rule: RuleInfo, ...checks: NoInfer<Check<T>>[]): Check<T> {
  return wrapping<T>(checks, (value, site, old) => {
    const here = site.about(rule);
    for (const check of checks) run(check, value, here, old);
  });
}

/** Chooses by the value, which must be present. */
export function when<T>(
  holds: NoInfer<(value: T, site: Site, old?: T) => unknown>,
  then: NoInfer<Check<T>>,
  otherwise?: NoInfer<Check<T>>,
): Check<T> {
  return (value, site, old) => (holds(value, site, old) ? then : otherwise)?.(value, site, old);
}

/** Chooses by the circumstances, whether the value is present or not. */
export function where<T>(
  holds: (site: Site) => unknown,
  then: NoInfer<Check<T>> | undefined,
  otherwise?: NoInfer<Check<T>>,
): Check<T> {
  return wrapping<T>([then ?? {}, otherwise ?? {}], (value, site, old) => {
    const chosen = holds(site) ? then : otherwise;
    if (chosen) run(chosen, value, site, old);
  });
}

/** Chooses by whether the release has a gate on, or has made a change. */
export function ifFeature<T>(feature: Feature, check: NoInfer<Check<T>>, otherwise?: NoInfer<Check<T>>): Check<T> {
  return where<T>((site) => site.release.has(feature), check, otherwise);
}

export function unlessFeature<T>(feature: Feature, check: NoInfer<Check<T>>): Check<T> {
  return where<T>((site) => !site.release.has(feature), check);
}
