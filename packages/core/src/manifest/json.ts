import { isObject, type Json } from '../object/json.js';
import { LIMITS } from './limits.js';
import { nestingFault, TOO_MANY_NODES } from './read-fault.js';
import { buildContent, type Content } from './value-builder.js';

/** What one pass over the brackets and quotes of a JSON value tells. */
export interface Outline {
  /** The offset past the closing bracket, or the end of the text if there is none. */
  end: number;
  members: number;
  /** About the number of values. */
  separators: number;
  /** Where the nesting first passes the limit. */
  tooDeepAt?: number;
}

export function outlineJson(text: string, start: number): Outline {
  const outline: Outline = { end: text.length, members: 0, separators: 0 };
  for (let at = start, depth = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = closingQuote(text, at);
    else if (character === ':') outline.members++;
    else if (character === ',') outline.separators++;
    else if (character === '{' || character === '[') {
      outline.separators++;
      if (++depth > LIMITS.nesting) outline.tooDeepAt ??= at - start;
    } else if ((character === '}' || character === ']') && --depth === 0) return { ...outline, end: at + 1 };
  }
  return outline;
}

/**
 * Undefined if the text is not JSON.
 * @throws ReadFault
 */
export function parseJson(text: string, { members, separators, tooDeepAt }: Outline): Content | undefined {
  if (tooDeepAt !== undefined) throw nestingFault(tooDeepAt);
  if (separators > LIMITS.documentNodes) throw TOO_MANY_NODES;
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  // JSON.parse is much the faster, but it drops duplicate keys and rounds large integers.
  return countExactMembers(value) === members
    ? { value, duplicateKeys: [], size: text.length }
    : buildContent(text, 'json');
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/** NaN if a number may have been rounded. */
function countExactMembers(value: Json | undefined): number {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER ? Number.NaN : 0;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countExactMembers(item);
  else if (isObject(value)) for (const key in value) count += 1 + countExactMembers(value[key]);
  return count;
}
