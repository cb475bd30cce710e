import { describe, expect, it } from 'vitest';
import { fixture } from '../../test/support.js';
import { parseSelector } from './selector.js';
import { SelectorError } from './syntax/requirement.js';

const cases = fixture('selectors.json');

describe('parseSelector', () => {
  it.each(cases.filter(({ invalid }) => !invalid))('$id', ({ selector, labels, matches }) => {
    expect(parseSelector(selector).matches(labels)).toBe(matches);
  });

  it.each(cases.filter(({ invalid }) => invalid))('refuses $id', ({ selector }) => {
    expect(() => parseSelector(selector)).toThrow(SelectorError);
  });

  it('prints a string form that means the same', () => {
    for (const { selector, labels, matches } of cases.filter(
      (testCase) => !testCase.invalid && testCase.selector !== null,
    )) {
      expect(parseSelector(String(parseSelector(selector))).matches(labels)).toBe(matches);
    }
  });

  it('prints a repeated value once, since doubled commas cannot be read', () => {
    const selector = parseSelector({ matchExpressions: [{ key: 'a', operator: 'In', values: ['b', '', null] }] });

    expect(String(selector)).toBe('a in (b,)');
  });

  it('refuses a plain map of labels, which would select everything', () => {
    expect(() => parseSelector({ app: 'web' })).toThrow('"app" is neither matchLabels nor matchExpressions');
  });
});
