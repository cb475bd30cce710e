// The scalar types of built-in kinds, as the server's JSON decoder takes them.
import { isBase64 } from '../../object/base64.js';
import { isInt32, isInt64, isNumeric, type Json } from '../../object/json.js';
import { canonicalQuantity, isQuantity, suggestQuantity } from '../../object/quantity.js';
import { show } from '../../object/show.js';
import { isMicroTime, isTime } from '../../object/time.js';

export interface Scalar {
  /** The type in words, to follow "expected" in a message. */
  expected: string;
  accepts(value: Json): boolean;
  /** What null stands for in a list or a map. */
  zero: Json;
  /** The one spelling of a value that has several. */
  normalize?(value: Json): Json;
  /** The range in words, for an integer that is refused only for its size. */
  range?: string;
  /** What server-side apply makes of an integer that is too large, without a word. */
  overflow?(value: number | bigint): Json;
  /** What is wrong with a string, to follow the value in a sentence. */
  formatProblem?(text: string): string | undefined;
}

const INT32_RANGE = 'from -2147483648 to 2147483647';

const isString = (value: Json): boolean => typeof value === 'string';
const isByte = (value: Json): boolean => value === null || (isInt32(value) && value >= 0 && value <= 255);

export const SCALARS: Readonly<Record<string, Scalar>> = {
  string: { expected: 'a string', zero: '', accepts: isString },
  boolean: { expected: 'a boolean', zero: false, accepts: (value) => typeof value === 'boolean' },
  number: { expected: 'a number', zero: 0, accepts: isNumeric },
  int32: {
    expected: 'an integer',
    zero: 0,
    accepts: isInt32,
    range: INT32_RANGE,
    overflow: (value) => (isInt64(value) ? Number(BigInt.asIntN(32, BigInt(value))) : 0),
  },
  int64: {
    expected: 'an integer',
    zero: 0,
    accepts: isInt64,
    range: 'that fits 64 bits',
    overflow: () => -(2n ** 63n),
  },
  intOrString: {
    expected: 'an integer or a string',
    zero: 0,
    accepts: (value) => isString(value) || isInt32(value),
    range: INT32_RANGE,
  },
  bytes: {
    expected: 'a base64 string',
    zero: '',
    // Go also decodes a list of numbers into bytes.
    accepts: (value) => isString(value) || (Array.isArray(value) && value.every(isByte)),
    normalize: (value) => (Array.isArray(value) ? Buffer.from(value.map(Number)).toString('base64') : value),
    formatProblem: (text) =>
      isBase64(text) ? undefined : 'is not base64 (A-Z, a-z, 0-9, "+" and "/", padded with "=")',
  },
  quantity: {
    expected: 'a quantity',
    zero: '0',
    accepts: (value) => isString(value) || isNumeric(value),
    normalize: (value) => canonicalQuantity(String(value)),
    formatProblem(text) {
      if (isQuantity(text)) return undefined;
      const meant = suggestQuantity(text);
      return `is not a quantity${meant ? `; did you mean ${show(meant)}?` : ', such as 250m, 1.5 or 512Mi'}`;
    },
  },
  time: {
    expected: 'a time',
    zero: null,
    accepts: isString,
    formatProblem: (text) => (isTime(text) ? undefined : 'is not a time such as 2026-03-31T09:30:00Z'),
  },
  microTime: {
    expected: 'a time',
    zero: null,
    accepts: isString,
    formatProblem: (text) =>
      isMicroTime(text) ? undefined : 'is not a time with six decimals, such as 2026-03-31T09:30:00.000000Z',
  },
};
