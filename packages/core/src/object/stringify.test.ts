import { describe, expect, it } from 'vitest';
import { stringifyJson } from './stringify.js';

describe('stringifyJson', () => {
  it.each([0, 2])('writes as JSON.stringify does with an indentation of %i', (indent) => {
    const value = { z: [1.5, null, true, [], {}, { a: 'é"\n😀' }], absent: undefined, a: {} };

    expect(stringifyJson(value, indent)).toBe(JSON.stringify(value, undefined, indent));
  });

  it('keeps every digit of a 64-bit integer', () => {
    expect(stringifyJson([2n ** 63n - 1n])).toBe('[9223372036854775807]');
  });

  it('escapes what would act on a terminal', () => {
    expect(stringifyJson('\x9b\u202e')).toBe('"\\u009b\\u202e"');
    expect(stringifyJson('\x7f')).toBe('"\\u007f"');
    expect(stringifyJson('\ud800')).toBe('"\uFFFD"');
  });
});
