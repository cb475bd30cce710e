// Tells a slip of the fingers from a field of another release. A release names its fields with real words, and a slip seldom makes one.
import { distance } from 'fastest-levenshtein';
import { isObject, type Json, type JsonObject } from '../../object/json.js';
import { closest } from '../../object/suggest.js';
import type { Structural } from '../custom/structural.js';
import type { CatalogueEntry } from './catalogue.js';
import { words } from './generated/words.js';

const WORD = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+/g;
/** A word up to this long may be an acronym, and those differ by one letter: sns and sqs, tls and mtls. */
const ACRONYM_LENGTH = 3;
/** Two slips in a shorter word make another word too often. */
const LONG_WORD = 8;

/** The words of the bundled catalogue's field names. */
let vocabulary: Set<string> | undefined;

/**
 * The field that an unknown name is certainly meant to be.
 * @param holder is the map that has the name, and `schema` is its schema
 */
export function misspeltFor(
  name: string,
  holder: JsonObject,
  schema: Structural,
  { formerFields }: CatalogueEntry,
): string | undefined {
  const [written, names] = [wordsOf(name), [...schema.properties.keys()]];
  const meant = closest(name, names) ?? names.find((one) => singular(wordsOf(one)) === singular(written));
  const field = meant === undefined ? undefined : schema.properties.get(meant);
  if (meant === undefined || !field || formerFields?.includes(name)) return undefined;
  const known = wordsOf(meant);
  if (isMistyped(written.join(''), known.join(''))) return meant;

  const isAbsent = !Object.hasOwn(holder, meant);
  const standsIn = isAbsent && hasShapeOf(holder[name], field);
  if (singular(written) === singular(known)) {
    // A field that becomes a list gets a plural name beside the old one, as source and sources did.
    const wasNeverSingular = formerFields !== undefined && field.type === 'array' && name.length < meant.length;
    return standsIn || (isAbsent && wasNeverSingular) ? meant : undefined;
  }
  if (standsIn && schema.required.includes(meant) && distance(name, meant) === 1) return meant;
  vocabulary ??= new Set(wordsOf(words).filter((word) => word.length > 1));
  return written.some((word) => !vocabulary?.has(word)) && isSlip(written, known) ? meant : undefined;
}

/** The same letters, but perhaps for one that is doubled or two that are swapped. */
function isMistyped(written: string, known: string): boolean {
  if (written === known) return true;
  let at = 0;
  while (written[at] === known[at]) at++;
  const [before = '', letter = '', next = ''] = [known[at - 1], known[at], known[at + 1]];
  const [start, isWord] = [known.slice(0, at), known.length > ACRONYM_LENGTH && !/\d/.test(written[at] ?? '')];
  return isWord && [start + before + known.slice(at), start + next + letter + known.slice(at + 2)].includes(written);
}

function wordsOf(name: string): string[] {
  return (name.match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** The same for a name and its plural, though not always a word: both cache and caches give "cach". */
function singular(name: string[]): string {
  const stemOf = (word: string): string =>
    word
      .replace(/(?<!http|s)s$/, '')
      .replace(/ie$/, 'y')
      .replace(/(?<=[cs]h|ss|x)e$/, '');
  return name.map((word) => (word.length > 2 ? stemOf(word) : word)).join('');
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
