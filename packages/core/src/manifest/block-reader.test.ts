import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { manifestFiles } from '../../test/manifest-texts.js';
import { holds } from '../../test/property.js';
import { BlockOutline } from './block-outline.js';
import { readBlockDocument } from './block-reader.js';
import { attemptParse, Document } from './document.js';
import { LIMITS } from './limits.js';
import { Locator } from './locator.js';
import { ReadFault } from './read-fault.js';
import { Source } from './source.js';
import { splitDocuments } from './split.js';
import { buildContent } from './value-builder.js';

const documentOf = (text) => new Document(new Source('a.yaml', text), 0, text.length);

function pathsIn(value, path = []) {
  const members = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  const below = members.flatMap(([key, member]) => pathsIn(member, [...path, Array.isArray(value) ? +key : key]));
  return [path, [...path, 'absent', 0], [...path, 0], ...below];
}

/** Whether the block reader takes it, and then with the parser's values. The places of fields are the parser's anyway. */
function isReadAsTheParserDoes(text) {
  const ended = text.endsWith('\n') ? text : `${text}\n`;
  const quick = readBlockDocument(ended);
  const parsed = attemptParse(ended, (whole) => buildContent(whole, 'yaml'));
  if (quick) expect(parsed).toEqual({ value: quick, duplicateKeys: [], size: ended.length });
  if (parsed instanceof ReadFault) return false;

  const placesIn = (locator, root) =>
    pathsIn(root).map((path) => [path.join('.'), locator.offsetOf(path), locator.spellingOf(path)].join(' '));
  const byOutline = placesIn(new Locator(documentOf(text)), quick ?? parsed.value);
  const withoutOutline = vi.spyOn(BlockOutline, 'of').mockReturnValue(null);
  try {
    expect(byOutline).toEqual(placesIn(new Locator(documentOf(text)), parsed.value));
  } finally {
    withoutOutline.mockRestore();
  }
  return quick !== undefined;
}

// biome-ignore format: a table
const KEYS = [
  'a', 'b', 'c', 'd', 'name', 'spec', 'x.y/z', '"a"', "'b'", '"q r"', '""', 'a b', 'a:b', 'a#b', '80', 'on', '~', '.a',
  '__proto__', '<<', '"<<"', '-a', '...', '"\\n"', "'it''s'", 'é', '1.0', '? k\n@', '&k e', 'f ',
];
// biome-ignore format: a table
const VALUES = [
  'web', 'a b', 'a  b ', '1', '-1', '0x1f', '1.50', '9007199254740993', 'yes', '~', '', '--flag', 'a:b', 'a#b', 'a # b',
  '# c', '"a"', '"a" # b', '"a"#b', '"a\\nb"', '"\\/"', '"\\"\\t\\r\\\\" # "', '"\\n\t"', '"\\n\\x41"',
  "'it''s'", "'\\'", '""', '{}', '[]', '[] ', '[a, b]', '{a: 1}', 'é😀',
  '[a,\n@  b]', '[a,\n@]', '"a\n@  b"', '"a\n@b: c"', "'a\n\n@  # b'", 'a\n@  b', 'a\n@  - b', '\n@  b', '\n@  "b"',
  '|\n@  a\n@  # b', '|+\n@  a\n', '|-\n@  a: b\n@  \tc', '>\n@  a\n@  b', '|2\n@    a', '|', '!!str 1', '&x a', '*x',
  '[&y [], *y]', '.inf', 'a\tb', '\ta', 'a:', '?a', ':a', '-', '- a', '%a', 'a\u00a0', '\u0085',
];
const SLIPS = [' ', '  ', '\t', '\n', '\r', '#', ':', ': ', '- ', '"', "'", '\n...\n', '\n\t\n', '\n# c\n', '{', ''];

const blockTexts = fc.gen().map((generate) => {
  const pick = (choices) => choices[generate(fc.noBias, NUMBER) % choices.length];
  // Odd words are rare, or else no text would be sound.
  const word = (words, margin) => pick(pick([words, words.slice(0, 7)])).replaceAll('@', margin);
  const collection = (margin, depth, isList) =>
    Array.from({ length: pick([1, 1, 2, 3]) }, () => {
      const head = isList ? '-' : `${word(KEYS, margin)}:`;
      const gap = pick([' ', ' ', '  ']);
      if (depth === 0 || pick([true, false])) return `${margin}${head}${gap}${word(VALUES, margin)}`;
      const holdsList = pick([true, false, false]);
      const inner = isList ? `${margin} ${gap}` : margin + pick(holdsList ? ['', '  '] : [' ', '  ']);
      const text = collection(inner, depth - 1, holdsList);
      if (isList && pick([true, true, false])) return `${margin}-${text.slice(margin.length + 1)}`;
      return `${margin}${head}${pick(['', '', ' # c', '\n', '\n# c'])}\n${text}`;
    }).join('\n');
  let text = pick(['', '', '---\n', '--- # c\n', '# c\n\n']) + collection('', 3, false) + pick(['\n', '', '\n\n  ']);
  if (pick([true, false, false])) {
    const at = generate(fc.noBias, NUMBER) % text.length;
    text = text.slice(0, at) + pick(SLIPS) + text.slice(at + pick([0, 1]));
  }
  return text.replaceAll('\n', pick(['\n', '\n', '\r\n']));
});
const NUMBER = fc.nat(9999);

describe('the block reader', () => {
  it.each([
    ['nested maps and lists', 'a:\n  b:\n  - c: 1\n    d:\n  - - e\n  -\n    f: []\ng: {}\n'],
    ['comments and blank lines', '--- # top\n\na: b # c\n   # d\ne: # f\n\n  - "g" # h\n'],
    ["Windows' line ends", 'a:\r\n  - b: |\r\n      c\r\n\r\n    d: e\r\n'],
    ['the folded lines of kubectl', 'a: one\n  two\nb: \'three\n  four\'\nc: "five\\\n  \\ six"\n'],
    ['the long keys of kubectl', 'a:\n  ? long\n  : - b\n  c: d\n'],
    ['flow collections and block scalars', 'a: [b, {c: d}]\ne: >-\n  f\n  g\n'],
    ['keys that are no strings', 'a:\n  80: b\n  on: c\n'],
    ['a key named __proto__', '__proto__:\n  a: b\n'],
  ])('takes %s', (_, text) => {
    expect(isReadAsTheParserDoes(text)).toBe(true);
  });

  it.each([
    ['a duplicate key', 'a: 1\nb:\n  a: 2\n"a": 3\n'],
    ['a duplicate key in another spelling', 'true: 1\n"true": 2\n'],
    ['an alias', 'a: &x 1\nb: *x\n'],
    ['an alias of an empty list', 'a: [&x [], *x]\n'],
    ['a flow map in the place of a key', 'a: 1\n{b: 2}\n'],
    ['a quoted text that looks like a member', "a: \"b\nc: d\"\ne: 'f''\ng: h'\n"],
    ['a flow map that looks like members', 'a: {b: 1, # }\nc: 2}\n'],
    ['the end of a document', 'a: 1\n...\nb: 2\n'],
    ['a line that fits no level', 'a:\n    b: 1\n  c: 2\n'],
    ['too deep a flow list', `a:\n  b: ${'['.repeat(LIMITS.nesting - 1)}${']'.repeat(LIMITS.nesting - 1)}\n`],
    ['too deep a block list', `a:\n${'- '.repeat(LIMITS.nesting - 1)}[]\n`],
  ])('leaves %s to the parser', (_, text) => {
    expect(isReadAsTheParserDoes(text)).toBe(false);
  });

  it('agrees with the parser on any block text', () => {
    let taken = 0;
    holds(
      fc.property(blockTexts, (text) => {
        if (isReadAsTheParserDoes(text)) taken++;
      }),
      2000,
    );

    expect(taken).toBeGreaterThan(400);
  });

  it('agrees with the parser on any manifest', () => {
    holds(
      fc.property(manifestFiles, ({ bytes }) => {
        for (const document of splitDocuments(new Source('a.yaml', bytes))) isReadAsTheParserDoes(document.text);
      }),
      200,
    );
  });
});
