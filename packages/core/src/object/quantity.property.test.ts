import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generated } from '../../test/generators/choices.js';
import { sometimesDamaged } from '../../test/generators/damage.js';
import { holds } from '../../test/property.js';
import { findingsOf, pod } from '../../test/support.js';
import { canonicalQuantity, isQuantity, nanosOf, roundedUpToMilli, suggestQuantity } from './quantity.js';

const DIGITS = ['', '0', '1', '007', '1000', '1024', '999999999', '9223372036854775807', '9'.repeat(40)];
const SUFFIXES = ['', ...'numkMGTPE', ...[...'KMGTPE'].map((letter) => `${letter}i`), 'MB', ' Gi', 'gi'];

/** A larger exponent counts as 1,000. */
const LARGEST_NANOS = nanosOf('1e1000');

const texts = generated((random) => {
  const { pick, oneIn } = random;
  const sign = () => pick(['', '', '+', '-']);
  const number = `${sign()}${pick(DIGITS)}${oneIn(2) ? `.${pick(DIGITS)}` : ''}`;
  const suffix = oneIn(4) ? `${pick(['e', 'E'])}${sign()}${pick([...DIGITS, '9', '18'])}` : pick(SUFFIXES);
  return sometimesDamaged(random, number + suffix, [...DIGITS, ...SUFFIXES]);
});

describe('any text', () => {
  it('is a quantity whose canonical form has the same amount, or gets no suggestion but a quantity', () => {
    const property = fc.property(texts, (text) => {
      if (!isQuantity(text)) return void expect(isQuantity(suggestQuantity(text) ?? '1')).toBe(true);
      const canonical = canonicalQuantity(text);

      if (nanosOf(text) ** 2n < LARGEST_NANOS ** 2n) expect(nanosOf(canonical)).toBe(nanosOf(text));
      expect(Math.sign(Number(nanosOf(canonical)))).toBe(Math.sign(Number(nanosOf(text))));
      expect(nanosOf(roundedUpToMilli(text)) % 1_000_000n).toBe(0n);
    });
    holds(property, 3000);
  });

  it('as a limit of memory gets an error, unless it is a quantity that is not negative', () => {
    const property = fc.property(texts, (memory) => {
      const errors = findingsOf(pod({ resources: { limits: { memory } } })).filter(
        ({ severity }) => severity === 'error',
      );

      expect(errors.length === 0).toBe(isQuantity(memory) && nanosOf(memory) >= 0n);
      for (const { field } of errors) expect(field).toMatch(/^spec\.containers\[0\]\.resources\./);
    });
    holds(property, 500);
  });
});
