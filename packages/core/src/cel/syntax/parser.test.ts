import { describe, expect, it } from 'vitest';
import { CompileError, parse, positionOf } from './index.js';

function faultIn(source, options) {
  try {
    parse(source, options);
    return undefined;
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    const { line, column } = positionOf(source, error.offset);
    return `${line}:${column} ${error.message}`;
  }
}

describe('parse', () => {
  it.each([
    ['', '1:1 expected a value, found the end'],
    ['a &&\n  (b', '2:5 expected ")", found the end'],
    ['"\u{1F600}" = 1', '1:5 unexpected character "="'],
    ["'a\nb'", '1:1 a quote is not closed'],
    ["'\\d'", '1:2 \\d is no escape; write \\\\ for a backslash'],
    ["'\\ud800'", '1:2 \\ud800 is no Unicode character'],
    ["b'\\u0041'", '1:3 \\u0041 cannot be used in bytes'],
    ['9223372036854775808', '1:1 9223372036854775808 is out of the range of int'],
    ['namespace == 1', '1:1 namespace is a reserved word'],
    ['a.in', '1:3 expected a name, found "in"'],
    ['f(1,)', '1:5 expected a value, found ")"'],
    ['has(a[0])', '1:6 has() takes a field, as in has(self.name)'],
    ['a.all(b.c, true)', '1:8 the variable of a macro must be a plain name'],
    ['a.all(b, b, true)', '1:2 both variables are named b'],
  ])('names the place of the fault in %j', (source, fault) => {
    expect(faultIn(source)).toBe(fault);
  });

  it.each([
    { limit: 'brackets', build: (count) => `${'('.repeat(count)}1${')'.repeat(count)}`, most: 249 },
    { limit: 'sums', build: (count) => `1${' + 1'.repeat(count)}`, most: 250 },
    { limit: 'fields', build: (count) => `a${'.b'.repeat(count)}`, most: 250 },
    { limit: 'characters', build: (count) => `'${'\u{1F600}'.repeat(count)}'`, most: 99_998 },
  ])('limits the number of $limit', ({ build, most }) => {
    expect(faultIn(build(most))).toBeUndefined();
    expect(faultIn(build(most + 1))).toMatch(/nested more than 250|longer than 100000/);
  });

  it('takes a long chain of conditions', () => {
    expect(faultIn(`a${' && a'.repeat(15_000)}`)).toBeUndefined();
  });

  it('leaves a macro of a later version as a call', () => {
    expect([false, true].map((isThere) => parse('a.all(i, v, true)', { allows: () => isThere }).kind)).toEqual([
      'call',
      'comprehension',
    ]);
  });
});
