import { describe, expect, it } from 'vitest';
import { DOUBLESTAR, fixedFolderOf, GOBWAS, matcherOf, PATH_MATCH, PATHSPEC } from './globs.js';

const DIALECTS = { GOBWAS, PATH_MATCH, PATHSPEC, DOUBLESTAR };

describe('matcherOf', () => {
  it.each([
    ['*.yaml', 'a/b.yaml', 'GOBWAS PATHSPEC'],
    ['**/b.yaml', 'b.yaml', 'DOUBLESTAR'],
    ['**/b.yaml', 'a/a/b.yaml', 'GOBWAS PATHSPEC DOUBLESTAR'],
    ['a/**', 'a/b/c', 'GOBWAS PATHSPEC DOUBLESTAR'],
    ['a**', 'a/b', 'GOBWAS PATHSPEC'],
    ['{a,b/*}.yaml', 'b/c.yaml', 'GOBWAS DOUBLESTAR'],
    ['{a,b}', '{a,b}', 'PATH_MATCH PATHSPEC'],
    ['[!a]x', 'bx', 'GOBWAS PATHSPEC DOUBLESTAR'],
    ['[^a]x', 'bx', 'PATH_MATCH PATHSPEC DOUBLESTAR'],
    ['[a-c]?\\*', 'bé*', 'GOBWAS PATH_MATCH PATHSPEC DOUBLESTAR'],
    ['a.b(c)', 'axb(c)', ''],
    ['[a', '[a', ''],
  ])('%s matches %s in: %s', (pattern, path, expected) => {
    const matching = Object.entries(DIALECTS).filter(([, dialect]) => matcherOf(pattern, dialect)(path));
    expect(matching.map(([name]) => name).join(' ')).toBe(expected);
  });
});

it('finds the folder that a pattern starts in', () => {
  expect(['a/b/c*/d', '*/a', 'a/b', 'a/{{name}}'].map(fixedFolderOf)).toEqual(['a/b', '', 'a/b', 'a']);
});
