import { describe, expect, it } from 'vitest';
import { isOneVersion, newestOf } from './versions.js';

describe('newestOf', () => {
  it.each([
    ['takes the newest release for no range', '1.9.0 1.10.0 2.0.0-rc.1 latest', '', '1.10.0'],
    ['takes the one that is spelt alike first', '1.2.5 1.2 1.2.0', '1.2', '1.2'],
    ['reads a partial version as a range otherwise', '1.2.5 1.3.0 1.2.0', '1.2', '1.2.5'],
    ['tells builds apart only by their spelling', '1.0.0+a 1.0.0+b', '1.0.0+b', '1.0.0+b'],
    ['takes the first of equals', '1.0.0+b 1.0.0+a', '1.0.0', '1.0.0+b'],
    ['prefers a whole version to its moving tag', 'v2 v2.0 v2.0.0', '*', 'v2.0.0'],
    ['keeps the spelling of what it finds', 'v1.2.3 2024.02.01', '<2 || 2024.2.x', '2024.02.01'],
    ['counts a partial version', '1.1.0 v1.2', '>=1', 'v1.2'],
    ['admits the prereleases of every version', '1.0.0 3.0.0-rc.2 3.0.0-rc.10', '>=1.0.0-0', '3.0.0-rc.10'],
    ['finds nothing for what is no range', '1.0.0 latest', 'latest', undefined],
  ])('%s', (_, versions, range, expected) => {
    expect(newestOf(versions.split(' '), range)).toBe(expected);
  });

  it('passes over partial versions and dates, as Flux does', () => {
    expect(newestOf(['1.2.0', '1.3', '20240101'], '>=1', { isWholeOnly: true })).toBe('1.2.0');
  });
});

it('tells a range that names one whole version', () => {
  const ones = ['1.2.3', 'v1.2.3', '= 1.2.3', '1.2.3-rc.1+a'];
  const others = ['', '1.2', '1.2.x', '~1.2.3', '>=1.2.3', '1.2.3-0 - 2.0.0', '1.2.3-rc.1 || 2.0.0'];

  expect([...ones, ...others].filter(isOneVersion)).toEqual(ones);
});
