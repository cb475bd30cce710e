import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectClear } from '../../test/clear-errors.js';
import { CEL_PIECES, CelWriter, SELF } from '../../test/generators/cel.js';
import { generated } from '../../test/generators/choices.js';
import { damagedText } from '../../test/generators/damage.js';
import { holds } from '../../test/property.js';
import { releaseOf } from '../release/release.js';
import { DYN } from './declarations/types.js';
import { fromJson, Program } from './program.js';
import { estimateCost, typeCheck } from './static/index.js';

const declarations = { variables: new Map([['self', DYN]]) };
const releases = fc.integer({ min: 29, max: 34 }).map((minor) => releaseOf(`1.${minor}`));

/** Gives the status. */
function expectOutcome(source, release) {
  const checked = typeCheck(source, { ...declarations, release });
  if ('problem' in checked) expect(checked.problem).toMatch(/^at (line \d+, )?column \d+, \S/);
  else expect(estimateCost(checked, { type: DYN, maxSize: 100 }, release)).toBeGreaterThanOrEqual(0);

  const { status, cost, reason, value } = new Program(source, declarations).evaluate(() => fromJson(SELF), release);
  expect(cost).toBeGreaterThanOrEqual(0);
  if (status === 'value') expect(value).toBeDefined();
  else if (status !== 'too-costly') expectClear(reason);
  // Any RangeError gives this reason, and nothing here is large.
  expect(reason).not.toBe('it is too large');
  return status;
}

describe('CEL gives a value or a clear error', () => {
  it('for calls of every function, with values at the edges', () => {
    const statuses = [];
    const sources = generated((random) => new CelWriter(random).any(random.below(4)));
    holds(
      fc.property(sources, releases, (source, release) => void statuses.push(expectOutcome(source, release))),
      2000,
    );

    // Or the generator no longer gets past the type check.
    expect(statuses.filter((status) => status === 'value').length).toBeGreaterThan(statuses.length / 3);
  });

  it('for damaged expressions', () => {
    const sources = generated((random) => damagedText(random, new CelWriter(random).any(1), CEL_PIECES));
    holds(
      fc.property(sources, releases, (source, release) => void expectOutcome(source, release)),
      2000,
    );
  });

  it('for any run of tokens', () => {
    const sources = fc.array(fc.constantFrom(...CEL_PIECES, 'a', '1', '1.5')).map((tokens) => tokens.join(''));
    holds(
      fc.property(sources, releases, (source, release) => void expectOutcome(source, release)),
      2000,
    );
  });
});
