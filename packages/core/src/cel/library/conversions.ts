import { Bytes, CelError, checkedInt, checkedUint, OVERFLOW, typeValueOf, type Value } from '../runtime/values.js';
import { define, type Implementation, needingTypes, readsFirst } from './define.js';

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const HEXADECIMAL = /^([+-]?)0x([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i;
/** No 64-bit integer has more, so a longer text is refused before it is parsed. */
const MAX_DIGITS = 20;

const isNot = (what: string): CelError => new CelError(`a string is not ${what}`);

function parseWhole(text: string, sign: RegExp, checked: (value: bigint) => Value): Value {
  const digits = text.replace(sign, '');
  if (!/^\d+$/.test(digits)) return isNot('a whole number');
  return digits.replace(/^0+/, '').length > MAX_DIGITS ? OVERFLOW : checked(BigInt(text));
}

/** Reads a number as Go's strconv does. */
function parseDouble(text: string): Value {
  if (/^nan$/i.test(text)) return Number.NaN;
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  const [, sign, whole = '', fraction = '', power] = HEXADECIMAL.exec(text) ?? [];
  if (!DECIMAL.test(text) && !whole && !fraction) return isNot('a number');
  const value =
    power === undefined
      ? Number(text)
      : Number(`${sign}1`) * Number(`0x${whole}${fraction}`) * 2 ** (Number(power) - 4 * fraction.length);
  return Number.isFinite(value) ? value : OVERFLOW;
}

function parseBool(text: string): Value {
  if (['1', 't', 'T', 'true', 'TRUE', 'True'].includes(text)) return true;
  return ['0', 'f', 'F', 'false', 'FALSE', 'False'].includes(text) ? false : isNot('true or false');
}

/** As Go's %g: the shortest digits, with an exponent from a million up and below a ten-thousandth. */
export function formatDouble(value: number): string {
  if (Number.isNaN(value)) return 'NaN';
  if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf';
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  const size = Math.abs(value);
  return size < 1e-4 || size >= 1e6 ? withWideExponent(value.toExponential()) : String(value);
}

function withWideExponent(text: string): string {
  return text.replace(/(?<=e[+-])\d$/, '0$&');
}

export function decodeUtf8({ bytes }: Bytes): string | CelError {
  const buffer = Buffer.from(bytes);
  const text = buffer.toString();
  return Buffer.from(text).equals(buffer) ? text : new CelError('some bytes are not UTF-8');
}

export function conversions(): Implementation[] {
  const unchanged = (['bool', 'int', 'uint', 'double', 'string', 'bytes', 'duration', 'timestamp'] as const).map(
    (kind) => define(kind, [kind], ([value]) => value),
  );
  return [
    ...unchanged,
    define('dyn', ['any'], ([value]) => value),
    define('type', ['any'], ([value]) => typeValueOf(value)),
    define('bool', ['string'], ([text]) => parseBool(text)),
    define('int', ['string'], ([text]) => parseWhole(text, /^[+-]/, checkedInt)),
    define('int', ['uint'], ([{ value }]) => checkedInt(value)),
    define('int', ['double'], ([value]) => (Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : OVERFLOW)),
    define('uint', ['string'], ([text]) => parseWhole(text, /^/, checkedUint)),
    define('uint', ['int'], ([value]) => checkedUint(value)),
    define('uint', ['double'], ([value]) =>
      value >= 0 && value < 2 ** 64 ? checkedUint(BigInt(Math.trunc(value))) : OVERFLOW,
    ),
    define('double', ['string'], ([text]) => parseDouble(text)),
    define('double', ['int'], ([value]) => Number(value)),
    define('double', ['uint'], ([{ value }]) => Number(value)),
    define('string', ['int'], ([value]) => String(value)),
    define('string', ['uint'], ([{ value }]) => String(value)),
    define('string', ['bool'], ([value]) => String(value)),
    define('string', ['double'], ([value]) => formatDouble(value)),
    needingTypes(define('string', ['bytes'], ([bytes]) => decodeUtf8(bytes), readsFirst)),
    needingTypes(define('bytes', ['string'], ([text]) => new Bytes(Buffer.from(text)), readsFirst)),
  ];
}
