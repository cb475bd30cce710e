import type { Check, Site } from './site.js';

export type FieldCheck<T> = [field: keyof T & string, check: Check<T[keyof T]>];

const FIELDS_IN_A_MASK = 30;

/**
 * Runs the checks of a struct's fields, in their order. Most fields are absent, and to ask for an absent field is slow,
 * so it goes by those that are there, with a bit for each.
 */
export class FieldTable<T> {
  readonly #members: {
    field: keyof T & string;
    check: Check<T[keyof T]>;
    whenAbsent: Check<T[keyof T]>['whenAbsent'];
  }[];
  readonly #bits = new Map<string, number>();
  readonly #dueIfAbsent: number = 0;
  readonly #rest: FieldTable<T> | undefined;

  constructor(checks: FieldCheck<T>[]) {
    this.#members = checks
      .slice(0, FIELDS_IN_A_MASK)
      .map(([field, check]) => ({ field, check, whenAbsent: check.whenAbsent }));
    this.#rest = checks.length > FIELDS_IN_A_MASK ? new FieldTable(checks.slice(FIELDS_IN_A_MASK)) : undefined;
    for (const { field, whenAbsent } of this.#members) {
      const bit = 1 << this.#bits.size;
      this.#bits.set(field, bit);
      if (whenAbsent) this.#dueIfAbsent |= bit;
    }
  }

  check(value: T, site: Site, old: T | undefined): void {
    let present = 0;
    for (const field in value) present |= this.#bits.get(field) ?? 0;
    for (let index = 0, due = present | this.#dueIfAbsent; due >> index !== 0; index++) {
      const member = (due >> index) & 1 ? this.#members[index] : undefined;
      if (!member) continue;
      const { field, check, whenAbsent } = member;
      const found = (present >> index) & 1 ? value[field] : undefined;
      if (found !== undefined) check(found, site.child(field), old?.[field]);
      else whenAbsent?.(site.child(field), old?.[field]);
    }
    this.#rest?.check(value, site, old);
  }
}
