import { type CelList, PlainList } from '../runtime/collections.js';
import type { EvalState } from '../runtime/eval-state.js';
import { lengthOf, sliceOf } from '../runtime/text.js';
import { CelError, mismatch, type Value } from '../runtime/values.js';
import { type Cost, define, type Implementation, readingCost, readsFirst, readsFirstTwice } from './define.js';
import { formatString, quote } from './string-format.js';

type Search = readonly [text: string, sought: string, from?: bigint];

/** Unlike JavaScript's, Go's white space has U+0085 and lacks U+FEFF. */
const NOT_SPACE = /\P{White_Space}/u;

const outOfRange = (index: bigint): CelError => new CelError(`the index ${index} is outside a string`);
const searching: Cost<Search> = ([text]) => Math.trunc(Buffer.byteLength(text) * 0.1);
const comparingAffix: Cost<readonly [string, string]> = ([text, affix], { release }) =>
  readingCost(lengthOf(release.has('celChargesAffixes') ? affix : text));

function substring(text: string, start: bigint, end = BigInt(lengthOf(text))): Value {
  if (end > lengthOf(text)) return outOfRange(end);
  return start < 0n || start > end ? outOfRange(start) : sliceOf(text, Number(start), Number(end));
}

function search(
  method: 'indexOf' | 'lastIndexOf',
  text: string,
  sought: string,
  from: bigint,
  state: EvalState,
): Value {
  if (sought === '' && !state.release.has('celBoundsEmptySearches')) return from;
  if (from < 0n) return outOfRange(from);
  if (sought === '') return from > lengthOf(text) ? BigInt(lengthOf(text)) : from;
  if (from >= lengthOf(text)) return state.release.has('celSearchesPastEnd') ? -1n : outOfRange(from);
  const found = text[method](sought, sliceOf(text, 0, Number(from)).length);
  return found < 0 ? -1n : BigInt(lengthOf(text.slice(0, found)));
}

function indexOf([text, sought, from = 0n]: Search, state: EvalState): Value {
  return search('indexOf', text, sought, from, state);
}

function lastIndexOf([text, sought, from]: Search, state: EvalState): Value {
  if (from !== undefined) return search('lastIndexOf', text, sought, from, state);
  const length = BigInt(lengthOf(text));
  if (text === '' && sought !== '' && state.release.has('celSearchesEmptyTextBackwards')) return -1n;
  return sought === '' ? length : search('lastIndexOf', text, sought, length - 1n, state);
}

/** Gives at most `limit` parts, if that is not negative. */
function split(text: string, separator: string, limit = -1n): string[] {
  const parts = separator === '' ? [...text] : text.split(separator);
  if (limit < 0n || limit >= parts.length) return parts;
  const whole = Number(limit) - 1;
  return limit === 0n ? [] : [...parts.slice(0, whole), parts.slice(whole).join(separator)];
}

function replace(
  [text, sought, replacement, limit = -1n]: readonly [string, string, string, bigint?],
  state: EvalState,
): string {
  const parts = sought === '' ? ['', ...text, ''] : text.split(sought);
  const replaced = limit < 0n || limit >= parts.length ? parts.length : Number(limit) + 1;
  state.strain((replaced * replacement.length) / 16);
  return [parts.slice(0, replaced).join(replacement), ...parts.slice(replaced)].join(sought);
}

function trim(text: string): string {
  let end = text.length;
  while (end > 0 && !NOT_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(Math.max(text.search(NOT_SPACE), 0), end);
}

function join({ items }: CelList, separator: string, state: EvalState): Value {
  const stray = items.find((item) => typeof item !== 'string');
  if (stray !== undefined) return mismatch('join', [stray]);
  state.strain(items.length);
  const separators = lengthOf(separator) * Math.max(items.length - 1, 0);
  state.charge(readingCost(2 * (items as string[]).reduce((sum, item) => sum + lengthOf(item), separators)));
  return items.join(separator);
}

export function strings(): Implementation[] {
  const chargesItself = (): number => 0;
  return [
    define(
      'contains',
      ['string', 'string'],
      ([text, part]) => text.includes(part),
      ([text, part]) => readingCost(lengthOf(text)) * readingCost(lengthOf(part)),
    ),
    define('startsWith', ['string', 'string'], ([text, start]) => text.startsWith(start), comparingAffix),
    define('endsWith', ['string', 'string'], ([text, end]) => text.endsWith(end), comparingAffix),
    define('jsonpatch.escapeKey', ['string'], ([key]) => key.replaceAll('~', '~0').replaceAll('/', '~1')),
    define('charAt', ['string', 'int'], ([text, index], state) => {
      const length = lengthOf(text);
      if (length !== text.length) state.strain(length);
      return index < 0n || index > length ? outOfRange(index) : sliceOf(text, Number(index), Number(index) + 1);
    }),
    define('indexOf', ['string', 'string', 'int?'], indexOf, searching),
    define('lastIndexOf', ['string', 'string', 'int?'], lastIndexOf, searching),
    define(
      'lowerAscii',
      ['string'],
      ([text]) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
      readsFirst,
    ),
    define(
      'upperAscii',
      ['string'],
      ([text]) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()),
      readsFirst,
    ),
    define('replace', ['string', 'string', 'string', 'int?'], replace, readsFirstTwice),
    define('split', ['string', 'string', 'int?'], (operands) => new PlainList(split(...operands)), readsFirstTwice),
    define('substring', ['string', 'int', 'int?'], (operands) => substring(...operands), readsFirst),
    define('trim', ['string'], ([text]) => trim(text), readsFirst),
    define('join', ['list', 'string?'], ([list, separator = ''], state) => join(list, separator, state), chargesItself),
    define(
      'format',
      ['string', 'list'],
      ([template, { items }], state) => formatString(template, items, state),
      readsFirst,
    ),
    define('strings.quote', ['string'], ([text]) => quote(text), readsFirst),
  ];
}
