// What kubectl makes of a scalar: YAML 1.1, less base 60 and timestamps, with Go's integer prefixes.
import { isBase64 } from '../object/base64.js';
import { isInt64, isNumeric } from '../object/json.js';

export type Scalar = null | boolean | number | bigint | string;

const WORDS = new Map<string, Scalar>([
  ...spellings(['y', 'yes', 'true', 'on'], true),
  ...spellings(['n', 'no', 'false', 'off'], false),
  ...spellings(['', '~', 'null'], null),
  ...['.nan', '.NaN', '.NAN'].map((word): [string, Scalar] => [word, Number.NaN]),
  ...['.inf', '.Inf', '.INF'].flatMap((word): [string, Scalar][] => [
    [word, Infinity],
    [`+${word}`, Infinity],
    [`-${word}`, -Infinity],
  ]),
]);
const LONGEST_WORD = 5;
const SMALL_DECIMAL = /^[1-9]\d{0,14}$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const LONGEST_INTEGER = 1000;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
const TIMESTAMP = /^\d{4}-\d\d?-\d\d?(?:$|[Tt ])/;

function spellings(words: string[], value: Scalar): [string, Scalar][] {
  return words
    .flatMap((word) => [word, word.toUpperCase(), word.slice(0, 1).toUpperCase() + word.slice(1)])
    .map((spelling) => [spelling, value]);
}

/** An unquoted scalar. The result may be infinite or NaN, which JSON cannot carry. */
export function resolvePlain(text: string): Scalar {
  const word = text.length <= LONGEST_WORD ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  const first = text.charAt(0);
  if (first > '9' || first < '+') return text;
  if (SMALL_DECIMAL.test(text)) return Number(text);
  // After a leading point, an underscore counts only between digits.
  const digits = text.replace(first === '.' ? /(?<=\d)_(?=\d)/g : /_/g, '');
  return parseInteger(digits) ?? parseFinite(digits) ?? text;
}

/** Undefined if the text does not fit the tag. An unknown tag leaves the text as it is. */
export function resolveTagged(tag: string, text: string): Scalar | undefined {
  const value = resolvePlain(text);
  switch (tag.replace(/^!<tag:yaml\.org,2002:(.*)>$/, '!!$1')) {
    case '!!null':
      return value === null ? value : undefined;
    case '!!bool':
      return typeof value === 'boolean' ? value : undefined;
    case '!!int':
      return isNumeric(value) ? parseInteger(text.replaceAll('_', '')) : undefined;
    case '!!float':
      return isNumeric(value) ? Number(value) : undefined;
    case '!!timestamp':
      return TIMESTAMP.test(text) ? text : undefined;
    case '!!binary':
      return isBase64(text) ? Buffer.from(text, 'base64').toString() : undefined;
    default:
      return text;
  }
}

/** JSON keys are strings, so `on: x` has the key "true". Undefined for null, which cannot be a key. */
export function keyText(value: Scalar, text: string): string | undefined {
  if (value === null) return undefined;
  const isFloat = typeof value === 'number' && parseInteger(text.replaceAll('_', '')) === undefined;
  return isFloat ? formatFloatKey(value) : String(value);
}

function parseInteger(text: string): number | bigint | undefined {
  const [, sign, digits] = (text.length <= LONGEST_INTEGER && INTEGER.exec(text)) || [];
  if (digits === undefined) return undefined;
  const magnitude = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  const value = sign === '-' ? -magnitude : magnitude;
  if (isInt64(value)) return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  return sign === '' && value < 2n ** 64n ? Number(value) : undefined;
}

function parseFinite(text: string): number | undefined {
  const value = FLOAT.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** The fewest digits that tell one 32-bit float from the next, with Go's exponent. */
function formatFloatKey(value: number): string {
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return Number.isNaN(single) ? '.nan' : single > 0 ? '.inf' : '-.inf';
  let digits = 1;
  while (Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  const shortest = Number(single.toPrecision(digits));
  const isPlain = shortest === 0 || (Math.abs(shortest) >= 1e-4 && Math.abs(shortest) < 1e6);
  return isPlain ? String(shortest) : shortest.toExponential().replace(/e([-+])(\d)$/, 'e$10$2');
}
