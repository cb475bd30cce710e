// Tells a slip of the fingers from a field of another release. A release names its fields with real words, and a slip seldom makes one.
import { distance } from 'fastest-levenshtein';
import { isObject, type Json, type JsonObject } from '../../object/json.js';
import { closest } from '../../object/suggest.js';
import type { Structural } from '../custom/structural.js';
import { bundledFieldNames } from './bundled-entries.js';

const WORD = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+/g;
/** A word up to this long may be an acronym, and those differ by one letter: sns and sqs, tls and mtls. */
const ACRONYM_LENGTH = 3;
/** Two slips in a shorter word make another word too often. */
const LONG_WORD = 8;

let vocabulary: Set<string> | undefined;

/**
 * The field that an unknown name is certainly meant to be.
 * @param holder is the map that has the name, and `schema` is its schema
 */
export function misspeltFor(name: string, holder: JsonObject, schema: Structural): string | undefined {
  const meant = closest(name, schema.properties.keys());
  const field = meant === undefined ? undefined : schema.properties.get(meant);
  if (meant === undefined || !field) return undefined;
  const [written, known] = [wordsOf(name), wordsOf(meant)];
  if (written.join('') === known.join('')) return meant;

  const standsIn = !Object.hasOwn(holder, meant) && hasShapeOf(holder[name], field);
  // A field that becomes a list gets a plural name beside the old one, as source and sources did.
  if (singular(written) === singular(known) || (standsIn && schema.required.includes(meant)))
    return standsIn ? meant : undefined;
  vocabulary ??= new Set(bundledFieldNames().flatMap(wordsOf));
  return written.some((word) => !vocabulary?.has(word)) && isSlip(written, known) ? meant : undefined;
}

function wordsOf(name: string): string[] {
  return (name.match(WORD) ?? []).map((word) => word.toLowerCase());
}

function singular(words: string[]): string {
  return words.map((word) => (word.length > 2 ? word.replace(/(?<!http|s)s$/, '').replace(/ie$/, 'y') : word)).join('');
}

/** Any scalar will do for another, since a placeholder is a string. */
function hasShapeOf(value: Json | undefined, { type }: Structural): boolean {
  if (type === '' || value === null) return true;
  return Array.isArray(value) === (type === 'array') && isObject(value) === (type === 'object');
}

function isSlip(written: string[], known: string[]): boolean {
  const [ours, theirs] = withoutSharedWords(written, known);
  // A whole word more or less, or another number, is a new meaning.
  if (ours === '' || theirs === '' || ours.replace(/\D/g, '') !== theirs.replace(/\D/g, '')) return false;
  const edits = distance(ours, theirs);
  const hasSameLetters = [...new Set(ours)].sort().join() === [...new Set(theirs)].sort().join();
  if (hasSameLetters && edits <= 2) return true;
  // A short word that has lost a letter is told by the rest of the name.
  if (theirs.length <= ACRONYM_LENGTH) return edits === 1 && ours.length < theirs.length && known.length > 1;
  if (edits === 1) return true;
  const isAffixed = [ours, theirs].some((one, at, both) => both[1 - at]?.includes(one));
  return edits === 2 && theirs.length >= LONG_WORD && !isAffixed && ours.slice(0, 2) === theirs.slice(0, 2);
}

function withoutSharedWords(a: string[], b: string[]): [string, string] {
  if (a.length > 0 && a[0] === b[0]) return withoutSharedWords(a.slice(1), b.slice(1));
  if (a.length > 0 && a.at(-1) === b.at(-1)) return withoutSharedWords(a.slice(0, -1), b.slice(0, -1));
  return [a.join(''), b.join('')];
}
