// Durations as the API server reads them, in nanoseconds.

export const MILLISECOND = 1_000_000n;
export const SECOND = 1000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

const GO_UNITS: Readonly<Record<string, bigint>> = {
  ns: 1n,
  us: 1000n,
  µs: 1000n,
  μs: 1000n,
  ms: MILLISECOND,
  s: SECOND,
  m: MINUTE,
  h: HOUR,
};
const DURATION_PART = /(?=\.?\d)(\d*)(?:\.(\d*))?(ns|[uµμ]s|ms|s|m|h)/gy;
const AMOUNT = /(?<!\d)(\d+)[ \t\n\f\r]*([A-Za-zµ]+)/g;
const UNITS: readonly (readonly [RegExp, bigint])[] = [
  [/^(?:ns$|nano)/i, 1n],
  [/^(?:[uµ]s$|micro)/i, 1000n],
  [/^(?:ms$|milli)/i, MILLISECOND],
  [/^(?:s$|sec)/i, SECOND],
  [/^(?:m$|min)/i, MINUTE],
  [/^(?:hr?$|hour)/i, HOUR],
  [/^(?:d$|day)/i, 24n * HOUR],
  [/^(?:wk?$|week)/i, 7n * 24n * HOUR],
];

/** Undefined unless the text has Go's form. The result may be too large for 64 bits. */
export function nanosOfGoDuration(text: string): bigint | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  let nanos = 0n;
  let read = 0;
  for (const [part, whole = '', fraction = '', unit = ''] of unsigned.matchAll(DURATION_PART)) {
    if (!(Number(whole) < 1e19)) return 2n ** 64n;
    const size = GO_UNITS[unit] ?? 0n;
    const digits = fraction.slice(0, 18);
    nanos += BigInt(whole) * size + BigInt(Math.trunc(Number(digits) * (Number(size) / 10 ** digits.length)));
    read += part.length;
  }
  if (unsigned !== '0' && (read === 0 || read < unsigned.length)) return undefined;
  return text.startsWith('-') ? -nanos : nanos;
}

/** For a string with `format: duration`: Go's form, or else the sum of whatever amounts are in it, as in "3 days". */
export function nanosOfDuration(text: string): bigint | undefined {
  const exact = nanosOfGoDuration(text);
  if (exact !== undefined && BigInt.asIntN(64, exact) === exact) return exact;
  let sum: bigint | undefined;
  for (const [, count = '', unit = ''] of text.matchAll(AMOUNT)) {
    if (!(Number(count) < 2 ** 63)) return undefined;
    const size = UNITS.find(([spelling]) => spelling.test(unit))?.[1];
    if (size) sum = BigInt.asIntN(64, (sum ?? 0n) + BigInt(count) * size);
  }
  return sum;
}
