// The wording for a value of the wrong type, which built-in and custom kinds share.
import { isNumeric, isObject, type Json } from '../../object/json.js';
import { show, typeName } from '../../object/show.js';

/** A string in the place of one of these may be a whole object, and so a Secret. */
const COLLECTIONS = ['a map', 'a list'];

/** `conceal` keeps the value out, for a Secret. */
export function describeWrongType(expected: string, value: Json, conceal = false): string {
  const isShown = !conceal && value !== null && typeof value !== 'object' && !COLLECTIONS.includes(expected);
  const found = isShown ? `the ${isNumeric(value) ? 'number' : typeof value} ${show(value)}` : typeName(value);
  return `expected ${expected}, but found ${found}${adviceFor(expected, value)}`;
}

function adviceFor(expected: string, value: Json): string {
  if (expected === 'a string') {
    if (typeof value === 'boolean')
      return '; put it in quotes, since YAML reads true, false, yes, no, on, off, y and n as booleans';
    if (isNumeric(value)) return '; put it in quotes';
  }
  if (expected === 'a list' && isObject(value)) return '; start each item with "- "';
  const isQuotedLiteral =
    typeof value === 'string' &&
    (expected === 'a boolean'
      ? /^(?:true|false)$/i.test(value)
      : /^(?:an integer|a number)$/.test(expected) && /^-?\d+$/.test(value));
  return isQuotedLiteral ? '; remove the quotes' : '';
}
