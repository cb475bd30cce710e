import { isNumeric, isObject, type Json } from './json.js';

const MAX_SHOWN_LENGTH = 80;
const MAX_LISTED = 20;

/** A user's value inside a message: quoted, on one line, and short. */
export function show(value: Json | undefined): string {
  if (Array.isArray(value) || isObject(value)) return typeName(value);
  if (typeof value !== 'string') return String(value ?? null);
  return value.length > MAX_SHOWN_LENGTH
    ? `${JSON.stringify(value.slice(0, MAX_SHOWN_LENGTH))}...`
    : JSON.stringify(value);
}

export function typeName(value: Json | undefined): string {
  if (Array.isArray(value)) return 'a list';
  if (isObject(value)) return 'a map';
  if (isNumeric(value)) return 'a number';
  return value === null || value === undefined ? 'null' : `a ${typeof value}`;
}

/** `a, b and c`, with the count of those beyond the limit. */
export function listed(items: readonly string[], conjunction: 'and' | 'or' = 'and', limit = MAX_LISTED): string {
  const shown = items.length > limit ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** Lists values as `listed` does. It shows only those within the limit, so a long list costs no more. */
export function listedValues(values: readonly Json[]): string {
  const rest = values.length > MAX_LISTED ? [`${values.length - MAX_LISTED} more`] : [];
  return listed([...values.slice(0, MAX_LISTED).map(show), ...rest], 'and', Infinity);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `U+001B` */
export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** `\u001b` */
export function toEscape(character: string): string {
  return character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
