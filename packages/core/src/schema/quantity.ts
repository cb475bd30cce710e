import { isInt64 } from '../object/json.js';

const QUANTITY = /^[+-]?(\d*)(?:\.(\d*))?(?:([numkMGTPE]|[KMGTPE]i)|[eE]([+-]?\d+))?$/;
// The server trims the JSON text, in which tabs and line breaks are escapes and so stay.
const PADDING = '[ \\u0085\\u00A0\\u1680\\u2000-\\u200A\\u202F\\u205F\\u3000]';
const TRIMMED = new RegExp(`^${PADDING}*(\\S+?)${PADDING}*$`);
const SMALLEST_EXPONENT = -9;

export function isQuantity(text: string): boolean {
  const match = QUANTITY.exec(TRIMMED.exec(text)?.[1] ?? '?');
  if (!match) return false;
  const [, whole, fraction, suffix, exponent = '0'] = match;
  if (!isInt64(BigInt(exponent))) return false;
  // With no digit at all, as in "Mi", the server reads zero wherever 64 bits are enough for its arithmetic.
  return Boolean(whole || fraction) || (suffix !== 'Pi' && suffix !== 'Ei' && Number(exponent) >= SMALLEST_EXPONENT);
}

/** The quantity that people mean by `512MB`, `1gi` or `2 Gi`. */
export function suggestQuantity(text: string): string | undefined {
  const [, number, unit, binary] = /^\s*(\d+(?:\.\d+)?)\s*([kmgtpe])(i)?b?\s*$/i.exec(text) ?? [];
  if (!unit) return undefined;
  if (binary) return `${number}${unit.toUpperCase()}i`;
  if (unit === 'm' && !/b/i.test(text)) return `${number}m`;
  return number + (unit.toLowerCase() === 'k' ? 'k' : unit.toUpperCase());
}
