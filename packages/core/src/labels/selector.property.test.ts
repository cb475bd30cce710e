import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { resultOrRefusal } from '../../test/clear-errors.js';
import { generated } from '../../test/generators/choices.js';
import { damagedValue, sometimesDamaged } from '../../test/generators/damage.js';
import { holds } from '../../test/property.js';
import { parseSelector } from './selector.js';

const KEYS = ['a', 'b', 'example.com/c', 'in', 'notin', 'constructor', 'toString'];
const VALUES = ['', '1', '10', 'x', 'in', '9223372036854775807'];
const PIECES = [',', '(', ')', '!', '=', '==', '!=', '<', '>', ' in ', ' notin ', ' ', '/'];

const labels = generated(({ pick, upTo }) => Object.fromEntries(upTo(4, () => [pick(KEYS), pick(VALUES)])));

const stringForms = generated((random) => {
  const { pick, upTo } = random;
  const term = () =>
    pick([
      `${pick(['', '!'])}${pick(KEYS)}`,
      `${pick(KEYS)}${pick(['=', ' == ', '!=', '>', '<'])}${pick(VALUES)}`,
      `${pick(KEYS)} ${pick(['in', 'notin'])} (${upTo(3, () => pick(VALUES))})`,
    ]);
  return sometimesDamaged(random, upTo(3, term).join(), PIECES);
});

const objectForms = generated((random) => {
  const { pick, upTo, oneIn } = random;
  const expression = () =>
    oneIn(2)
      ? { key: pick(KEYS), operator: pick(['Exists', 'DoesNotExist']) }
      : { key: pick(KEYS), operator: pick(['In', 'NotIn']), values: [pick(VALUES), ...upTo(2, () => pick(VALUES))] };
  const matchLabels = Object.fromEntries(upTo(2, () => [pick(KEYS), pick(VALUES)]));
  const selector = { matchLabels, matchExpressions: upTo(2, expression) };
  return oneIn(3) ? selector : (damagedValue(random, selector) ?? {});
});

describe('parseSelector', () => {
  it.each([
    ['string', stringForms],
    ['object', objectForms],
  ])('refuses a %s clearly, or prints it as a selector of the same labels', (_, forms) => {
    const property = fc.property(forms, labels, (form, labels) => {
      const { result, refusal } = resultOrRefusal(() => parseSelector(form));

      if (refusal) expect(refusal).toMatch(/^invalid selector/);
      else expect(parseSelector(String(result)).matches(labels)).toBe(result.matches(labels));
    });
    holds(property, 3000);
  });
});
