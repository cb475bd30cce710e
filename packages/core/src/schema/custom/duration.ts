import { HOUR, MILLISECOND, MINUTE, parseGoDuration, SECOND } from '../../cel/library/time-text.js';
import { CelError } from '../../cel/runtime/values.js';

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

/** Of a string with `format: duration`: Go's form, or else the sum of whatever amounts are in it, as in "3 days". */
export function nanosOfDuration(text: string): bigint | undefined {
  const exact = parseGoDuration(text);
  if (!(exact instanceof CelError)) return exact.nanos;
  let sum: bigint | undefined;
  for (const [, count = '', unit = ''] of text.matchAll(AMOUNT)) {
    if (!(Number(count) < 2 ** 63)) return undefined;
    const size = UNITS.find(([spelling]) => spelling.test(unit))?.[1];
    if (size) sum = BigInt.asIntN(64, (sum ?? 0n) + BigInt(count) * size);
  }
  return sum;
}
