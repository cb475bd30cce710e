// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { expect, it } from 'vitest';
import { splicesFor } from './placeholders.js';
import { withSplices } from './splice.js';

const variables = new Map(Object.entries({ A: 'a.b.c', BRANCH: 'feat/x', EMPTY: '', ODD: '$& ${A}', WORD: 'éß' }));

it.each([
  ['x${A}y${A}', 'xa.b.cya.b.c'],
  ['$A ${B} ${B:=b} $${B} $$', '$A ${B} ${B:=b} $${B} $$'],
  ['$${A}', '${A}'],
  ['${A:=d} ${EMPTY:=d} ${EMPTY:-${A}}', 'a.b.c d a.b.c'],
  ['${A:2} ${A:2:1} ${A:9}', 'b.c b '],
  ['${A/./-} ${A//./-}', 'a-b.c a-b-c'],
  ['${A^} ${A^^} ${#A} ${A/#a/x} ${A/%c/x}', 'A.b.c A.B.C 5 x.b.c a.b.x'],
  ['${A#*.} ${A##*.} ${A%.*} ${A%%.*} ${A#x}', 'b.c c a.b a a.b.c'],
  ['${B:=${A}}', '${B:=a.b.c}'],
  ['${ODD}', '$& ${A}'],
  ['${B?} ${B', '${B?} ${B'],
  // Each of these is what Flux's envsubst gives.
  ['${BRANCH//\\//-} ${BRANCH/\\//\\\\} ${A//./\\/}', 'feat-x feat\\x a/b/c'],
  ['${BRANCH:?needed} ${BRANCH:+other} ${EMPTY:+other} ${EMPTY=d}', 'feat/x feat/x other d'],
  ['${EMPTY:-<${A^^}|${BRANCH#*/}>} ${EMPTY:-$5}', '<A.B.C|x> $5'],
  ['${A: -1} ${A:+1:2} ${A:1:x} ${A:${#WORD}}', 'a.b.c a.b.c a.b.c c'],
  ['${A#?} ${A##[a-b].} ${A#[^a]} ${A#\\a} ${A#[} ${A#*}', '.b.c b.c a.b.c .b.c a.b.c .b.c'],
  ['${A%.?} ${A%[a-c]}', 'a.b a.b.c'],
  ['${A//./} ${A/#a/} ${A/%c/} ${A/./$$}', 'abc a.b.c a.b.c a$b.c'],
  ['${#WORD} ${WORD:2} ${WORD^^} ${A^,}', '4 ß Éß a.b.c'],
  ['$$${A} $$$${A}', '$a.b.c $${A}'],
])('fills %s', (text, expected) => {
  expect(withSplices(text, splicesFor(text, variables))).toBe(expected);
});

it.each([
  ['${A-d}', 'expected "}" or an operator that Flux has'],
  ['${A[0]}', 'expected "}" or an operator that Flux has'],
  ['${A', 'expected "}"'],
  ['${A:-d', 'expected "}"'],
  ['${A/x}', 'expected a "/" before the replacement'],
  ['${A#}', 'expected a pattern'],
  ['${A:2:-1}', 'its length is negative'],
  ['${WORD:1}', 'would cut a character in two'],
  ['${EMPTY:?needed}', 'EMPTY is empty'],
  ['${A/./${B}}', 'it needs the variable B'],
])('cannot fill %s', (text, problem) => {
  expect(splicesFor(text, variables)[0]).toMatchObject({ start: 0, problem: expect.stringContaining(problem) });
});

it('limits how deep placeholders nest', () => {
  expect(splicesFor('${A:-'.repeat(200), variables)[0].problem).toContain('nested deeper than the limit');
});
