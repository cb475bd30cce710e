// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { expect, it } from 'vitest';
import { withSplices } from './edit/splice.js';
import { splicesFor } from './placeholders.js';

const variables = new Map(Object.entries({ A: 'a.b.c', EMPTY: '', ODD: '$& ${A}' }));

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
  ['${A?} ${A', '${A?} ${A'],
])('fills %s', (text, expected) => {
  expect(withSplices(text, splicesFor(text, variables))).toBe(expected);
});
