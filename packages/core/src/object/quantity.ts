import { isInt64 } from './json.js';
import { remembering } from './maps.js';

const QUANTITY = /^[+-]?(\d*)(?:\.(\d*))?(?:([numkMGTPE]|[KMGTPE]i)|[eE]([+-]?\d+))?$/;
// The server trims the JSON text, in which tabs and line breaks are escapes and so stay.
const PADDING = '[ \\u0085\\u00A0\\u1680\\u2000-\\u200A\\u202F\\u205F\\u3000]';
const TRIMMED = new RegExp(`^${PADDING}*(\\S+?)${PADDING}*$`);
const SMALLEST_EXPONENT = -9;
/** Far beyond any real amount, and still quick to compute with. */
const LARGEST_EXPONENT = 1000;
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

export const NANOS_PER_UNIT = 1_000_000_000n;
const LARGEST_BINARY = (2n ** 63n - 1n) * NANOS_PER_UNIT;

export type Notation = 'decimal' | 'binary' | 'exponent';

export interface Quantity {
  /** The amount in billionths. The server rounds what is finer away from zero. */
  nanos: bigint;
  notation: Notation;
}

const recall = remembering((text): (Quantity & { canonical: string }) | undefined => {
  const quantity = parseQuantity(TRIMMED.exec(text)?.[1] ?? '');
  return quantity && { nanos: quantity.nanos, notation: quantity.notation, canonical: formatQuantity(quantity) };
});

/** For a quantity in a manifest, where spaces may surround it. */
export function isQuantity(text: string): boolean {
  return recall(text) !== undefined;
}

/** The amount of a valid quantity, in billionths. An absent one is zero. */
export function nanosOf(text: string | undefined): bigint {
  return recall(text ?? '0')?.nanos ?? 0n;
}

/** The quantity as the server writes it: `0.5` is `500m`, and `1024Mi` is `1Gi`. */
export function canonicalQuantity(text: string): string {
  return recall(text)?.canonical ?? text;
}

/** The server keeps amounts of resources to a thousandth. */
export function roundedUpToMilli(text: string): string {
  const quantity = recall(text);
  if (!quantity || quantity.nanos % 1_000_000n === 0n) return text;
  return formatQuantity({ ...quantity, nanos: dividedAwayFromZero(quantity.nanos, 1_000_000n) * 1_000_000n });
}

export function parseQuantity(text: string): Quantity | undefined {
  const match = text === '' ? null : QUANTITY.exec(text);
  if (!match) return undefined;
  const [, whole = '', fraction = '', suffix = '', exponent] = match;
  if (!isInt64(BigInt(exponent ?? 0))) return undefined;
  const power = exponent === undefined ? powerOfTen(suffix) : Number(exponent);
  // With no digit at all, as in "Mi", the server reads zero wherever 64 bits are enough for its arithmetic.
  if (!whole && !fraction && (suffix === 'Pi' || suffix === 'Ei' || power < SMALLEST_EXPONENT)) return undefined;

  const binarySteps = Math.max(BINARY_SUFFIXES.indexOf(suffix), 0);
  const digits = BigInt(whole + fraction) << BigInt(10 * binarySteps);
  const shift = Math.max(Math.min(power, LARGEST_EXPONENT), -LARGEST_EXPONENT) - SMALLEST_EXPONENT - fraction.length;
  let nanos = shift >= 0 ? digits * 10n ** BigInt(shift) : dividedAwayFromZero(digits, 10n ** BigInt(-shift));
  if (binarySteps > 0 && nanos > LARGEST_BINARY) nanos = LARGEST_BINARY;
  const notation = binarySteps > 0 ? 'binary' : exponent === undefined ? 'decimal' : 'exponent';
  return { nanos: text.startsWith('-') ? -nanos : nanos, notation };
}

export function formatQuantity({ nanos, notation }: Quantity): string {
  if (nanos === 0n) return '0';
  const units = nanos / NANOS_PER_UNIT;
  if (notation === 'binary' && nanos % NANOS_PER_UNIT === 0n && (units >= 1024n || units <= -1024n)) {
    let [amount, steps] = [units, 0];
    for (; steps < BINARY_SUFFIXES.length - 1 && amount % 1024n === 0n; steps++) amount /= 1024n;
    return `${amount}${BINARY_SUFFIXES[steps]}`;
  }
  const [amount, steps] = withoutThousands(nanos, notation === 'exponent' ? Infinity : DECIMAL_SUFFIXES.length - 1);
  if (notation !== 'exponent') return `${amount}${DECIMAL_SUFFIXES[steps]}`;
  const power = SMALLEST_EXPONENT + 3 * steps;
  return power === 0 ? amount : `${amount}e${power}`;
}

function powerOfTen(suffix: string): number {
  const steps = DECIMAL_SUFFIXES.indexOf(suffix);
  return steps < 0 ? 0 : SMALLEST_EXPONENT + 3 * steps;
}

/** It works on the digits as text, since dividing again and again is quadratic in the digits. */
function withoutThousands(whole: bigint, maxSteps: number): [amount: string, steps: number] {
  const digits = String(whole);
  let steps = 0;
  while (steps < maxSteps && digits.endsWith('000', digits.length - 3 * steps)) steps++;
  return [digits.slice(0, digits.length - 3 * steps), steps];
}

function dividedAwayFromZero(dividend: bigint, divisor: bigint): bigint {
  return (dividend + (dividend < 0n ? 1n - divisor : divisor - 1n)) / divisor;
}

/** The quantity that people mean by `512MB`, `1gi` or `2 Gi`. */
export function suggestQuantity(text: string): string | undefined {
  const [, number, unit, binary] = /^\s*(\d+(?:\.\d+)?)\s*([kmgtpe])(i)?b?\s*$/i.exec(text) ?? [];
  if (!unit) return undefined;
  if (binary) return `${number}${unit.toUpperCase()}i`;
  if (unit === 'm' && !/b/i.test(text)) return `${number}m`;
  return number + (unit.toLowerCase() === 'k' ? 'k' : unit.toUpperCase());
}
