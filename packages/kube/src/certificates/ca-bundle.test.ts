import { describe, expect, it } from 'vitest';
import { CaBundle } from './ca-bundle.js';
import { certificatesIn, readCertificate } from './certificate.js';
import { issue } from './issue.js';

const HOUR = 3_600_000;
const make = async (lifetimeMs = 24 * HOUR) => {
  const { cert, key, authority } = await issue(['localhost'], lifetimeMs);
  return readCertificate(cert, key, authority);
};
const [old, next, expired] = await Promise.all([make(), make(), make(-1000)]);
const encode = (...certificates) => btoa(certificates.map(({ anchor }) => anchor.toString()).join(''));
const subjectsIn = (encoded) => certificatesIn(atob(encoded)).map(({ subject }) => subject);

describe('the CA bundle', () => {
  it.each([
    {
      behaviour: 'gains the next authority beside the old',
      stored: [old],
      inUse: [next],
      at: 0,
      expected: [old, next],
    },
    {
      behaviour: "keeps another replica's for a while",
      stored: [old, next],
      inUse: [old],
      at: 60_000,
      expected: [old, next],
    },
    { behaviour: 'drops one that was long unused', stored: [old, next], inUse: [next], at: HOUR, expected: [next] },
    {
      behaviour: 'keeps an unused one that was supplied',
      stored: [old, next],
      inUse: [next],
      at: HOUR,
      expected: [old, next],
      own: false,
    },
    {
      behaviour: 'drops one that has expired',
      stored: [expired, old],
      inUse: [old, expired],
      at: 0,
      expected: [old],
      own: false,
    },
  ])('$behaviour', ({ stored, inUse, at, expected, own = true }) => {
    const bundle = new CaBundle(own);
    bundle.observe(encode(...stored), 0);

    expect(subjectsIn(bundle.wanted(inUse, at))).toEqual(subjectsIn(encode(...expected)));
  });

  it('is left as it is if an authority in it signed a supplied certificate', () => {
    const bundle = new CaBundle(false);
    const stored = btoa(`# ours\n${old.anchor}`);
    bundle.observe(stored, 0);

    expect(bundle.wanted([readCertificate(old.cert, old.key)], 0)).toBe(stored);
  });

  it('knows since when it has trusted each certificate', () => {
    const bundle = new CaBundle(true);
    bundle.observe(encode(old), 1);
    expect(bundle.trustsSince(next)).toBe(Number.POSITIVE_INFINITY);

    bundle.observe(encode(old, next), 2);

    expect([old, next].map((certificate) => bundle.trustsSince(certificate))).toEqual([1, 2]);
  });
});
