// Structs in which one field decides what the others may be.

import { forbidden, required } from './presence.js';
import type { Check } from './site.js';
import { run, shape } from './structure.js';
import { oneOf } from './texts.js';

/** Chooses by the value of one field, such as a union's `type`. A value with no entry is not checked. */
export function byField<T>(field: NoInfer<keyof T>, cases: NoInfer<Record<string, Check<T>>>): Check<T> {
  const checks = new Map(Object.entries(cases));
  return (value, site, old) => checks.get(String(value[field] ?? ''))?.(value, site, old);
}

/** A struct whose `field` names one of the cases, and which that case then checks. */
export function union<T>(field: NoInfer<keyof T & string>, cases: NoInfer<Record<string, Check<T>>>): Check<T> {
  const discriminator = required<string>(oneOf(...Object.keys(cases)));
  const byCase = byField<T>(field, cases);
  return (value, site, old) => {
    run(discriminator, value[field] as string | undefined, site.child(field));
    byCase(value, site, old);
  };
}

/** For a requirement of a selector. `advice` is for missing values, and `circumstance` for needless ones. */
export function valuesFitOperator(
  advice: string | undefined,
  circumstance: string,
): Check<{ operator?: string; values?: string[] }> {
  const some = shape<{ values?: string[] }>({ values: required(undefined, advice) });
  const none = shape<{ values?: string[] }>({ values: forbidden(circumstance) });
  return byField('operator', { In: some, NotIn: some, Exists: none, DoesNotExist: none });
}
