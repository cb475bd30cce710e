import { describe, expect, it } from 'vitest';
import { canonicalQuantity, nanosOf, roundedUpToMilli } from './quantity.js';

describe('a quantity', () => {
  it.each([
    ['0.5', '500m', 500_000_000n],
    ['1024Mi', '1Gi', 2n ** 30n * 10n ** 9n],
    ['1.5Gi', '1536Mi', 1536n * 2n ** 20n * 10n ** 9n],
    ['0.5Ki', '512', 512n * 10n ** 9n],
    ['2000', '2k', 2000n * 10n ** 9n],
    ['12e2', '1200', 1200n * 10n ** 9n],
    ['1e6', '1e6', 10n ** 15n],
    ['-0.0000000001', '-1n', -1n],
    ['-10000000e3', '-10e9', -(10n ** 19n)],
    ['1000E', '1000E', 10n ** 30n],
    ['Mi', '0', 0n],
    ['9Ei', '9223372036854775807', (2n ** 63n - 1n) * 10n ** 9n],
  ])('%s is %s', (text, canonical, nanos) => {
    expect([canonicalQuantity(text), nanosOf(text)]).toEqual([canonical, nanos]);
  });

  it('of a resource is rounded away from zero to a thousandth', () => {
    expect(['100u', '-100u', '1001u', '5m'].map(roundedUpToMilli)).toEqual(['1m', '-1m', '2m', '5m']);
  });
});
