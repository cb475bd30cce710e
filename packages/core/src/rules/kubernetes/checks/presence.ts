// Which fields must, may and must not be there.
import { listed, show } from '../../../object/show.js';
import type { Check, Site } from './site.js';
import { evenIfAbsent } from './structure.js';

type FieldOf<T> = NoInfer<keyof T & string>;

/** An empty list counts as absent, as it does on the server. */
export function isSet(value: unknown): boolean {
  return value !== undefined && !(Array.isArray(value) && value.length === 0);
}

/** `advice` follows the message, after a semicolon. */
export function required<T>(check?: NoInfer<Check<T>>, advice?: string): Check<T> {
  return evenIfAbsent<T>((value, site, old) => {
    if (value !== undefined && value !== '' && isSet(value)) return check?.(value, site, old);
    const fault = value === undefined ? 'is missing or empty' : 'is empty';
    site.required(`the required field ${show(site.name)} ${fault}${advice ? `; ${advice}` : ''}`);
  });
}

/** `circumstance` follows "cannot be set", as in `for an init container`. */
export function forbidden(circumstance: string): Check<unknown> {
  return (value, site) => {
    if (isSet(value)) site.forbidden(`${show(site.name)} cannot be set ${circumstance}; remove it`);
  };
}

/** `advice` follows the message, after a semicolon. */
export function deprecated(advice: string): Check<unknown> {
  return (value, site) => {
    if (isSet(value)) site.deprecated(`${show(site.name)} is deprecated; ${advice}`);
  };
}

export function atLeastOneOf<T>(...fields: FieldOf<T>[]): Check<T> {
  return (value, site) => {
    if (!fields.some((field) => isSet(value[field]))) reportNone(site, 'at least one', fields);
  };
}

export function atMostOneOf<T>(...fields: FieldOf<T>[]): Check<T> {
  return (value, site) => reportSeveral(site, setAmong(value, fields));
}

export function exactlyOneOf<T>(...fields: FieldOf<T>[]): Check<T> {
  return (value, site) => {
    const present = setAmong(value, fields);
    if (present.length === 0) reportNone(site, 'one', fields);
    else reportSeveral(site, present);
  };
}

function setAmong<T>(value: T, fields: readonly (keyof T & string)[]): string[] {
  return fields.filter((field) => isSet(value[field]));
}

function reportNone(site: Site, count: string, fields: string[]): void {
  site.required(`${count} of ${listed(fields.map(show), 'or')} must be set`);
}

function reportSeveral(site: Site, [first, ...others]: string[]): void {
  for (const field of others)
    site.at(field).forbidden(`${show(first)} and ${show(field)} exclude each other; keep one of them`);
}
