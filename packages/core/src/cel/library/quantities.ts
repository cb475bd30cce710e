import { NANOS_PER_UNIT, parseQuantity } from '../../object/quantity.js';
import { compareNumbers } from '../runtime/compare.js';
import { CelError, type Opaque } from '../runtime/values.js';
import { chargedIf, comparisons, define, type Implementation, readsFirst } from './define.js';

export interface QuantityValue extends Opaque {
  readonly kind: 'kubernetes.Quantity';
  /** The amount, in billionths. */
  readonly identity: bigint;
  /**
   * The server holds a quantity as 64 bits times this power of ten, or as a big decimal if it is undefined. That decides
   * what is an integer: `1000m` and `1.5Gi` are not.
   */
  readonly scale: number | undefined;
}

const KIND = 'kubernetes.Quantity';
const NANO = -9;
const MAX_DIGITS = 18;
const NUMBER = /^[+-]?0*(\d*)(?:\.(\d*))?/;

const mantissaOf = (nanos: bigint, scale: number): bigint => nanos / 10n ** BigInt(scale - NANO);
const fits = (whole: bigint): boolean => BigInt.asIntN(64, whole) === whole;
const ofInt = (value: bigint): QuantityValue => ({ kind: KIND, identity: value * NANOS_PER_UNIT, scale: 0 });

function parse(text: string): QuantityValue | CelError {
  const quantity = parseQuantity(text);
  return quantity
    ? { kind: KIND, identity: quantity.nanos, scale: scaleOf(text) }
    : new CelError('a string is not a quantity such as 500m or 2Gi');
}

function scaleOf(text: string): number | undefined {
  const [number = '', whole = '', fraction = ''] = NUMBER.exec(text) ?? [];
  const suffix = text.slice(number.length);
  const digits = Math.max(whole.length, 1) + fraction.length;
  if (suffix.endsWith('i'))
    return fraction === '' && digits + 3 * ' KMGTPE'.indexOf(suffix.charAt(0)) < 15 ? 0 : undefined;
  const unit = String(parseQuantity(`1${suffix}`)?.nanos);
  const isTooFine = /^e-\d\d/i.test(suffix.replace(/-0+/, '-'));
  const scale = unit.length - 1 + NANO - fraction.length;
  return digits <= MAX_DIGITS && scale >= NANO && !isTooFine ? scale : undefined;
}

function add(left: QuantityValue, right: QuantityValue, sign: bigint): QuantityValue {
  const identity = left.identity + sign * right.identity;
  if (left.scale === undefined || right.scale === undefined) return { kind: KIND, identity, scale: undefined };
  if (right.identity === 0n) return left;
  const scale = left.identity === 0n ? right.scale : Math.min(left.scale, right.scale);
  return { kind: KIND, identity, scale: fits(mantissaOf(identity, scale)) ? scale : undefined };
}

function integerOf({ identity, scale = NANO }: QuantityValue): bigint | undefined {
  const whole = identity / NANOS_PER_UNIT;
  return scale >= 0 && fits(whole) ? whole : undefined;
}

function approximately({ identity, scale = NANO }: QuantityValue): number {
  const power = Number(`1e${Math.abs(scale)}`);
  return Number(mantissaOf(identity, scale)) * (scale < 0 ? 1 / power : power);
}

export function quantities(): Implementation[] {
  return [
    define('quantity', ['string'], ([text]) => parse(text), chargedIf('celChargesQuantities', readsFirst)),
    define(
      'isQuantity',
      ['string'],
      ([text]) => parseQuantity(text) !== undefined,
      chargedIf('celChargesQuantities', readsFirst),
    ),
    define('sign', [KIND], ([{ identity }]) => BigInt(compareNumbers(identity, 0n) ?? 0)),
    define('isInteger', [KIND], ([quantity]) => integerOf(quantity) !== undefined),
    define('asInteger', [KIND], ([quantity]) => integerOf(quantity) ?? new CelError('a quantity is not an integer')),
    define('asApproximateFloat', [KIND], ([quantity]) => approximately(quantity)),
    ...comparisons(KIND, (left, right) => compareNumbers(left.identity, right.identity) ?? 0),
    ...Object.entries({ add: 1n, sub: -1n }).flatMap(([name, sign]) => [
      define(name, [KIND, KIND], ([left, right]) => add(left, right, sign)),
      define(name, [KIND, 'int'], ([left, right]) => add(left, ofInt(right), sign)),
    ]),
  ];
}
