import { describe, expect, it } from 'vitest';
import { documentsIn, embeddedIn } from './embedded.js';
import { documentsOf } from './offsets.js';
import { Written } from './written.js';

function stringIn(text) {
  const [document] = documentsOf(text);
  return Written.in(document, document.take().value).at('text');
}

function positionOf({ document, offset }) {
  const { line, column } = document.source.positionAt(document.start + offset);
  return `${line}:${column}`;
}

describe('YAML inside a string', () => {
  it.each([
    { form: 'a literal block', text: 'text: |\n  a:\n    b: 1\n', expected: '3:5' },
    {
      form: 'a block with comments and blank lines',
      text: 'text: |- # b\n\n  # b\n  a:\n\n    b: 1\n',
      expected: '6:5',
    },
    { form: 'a block with CRLF', text: 'x: 1\r\ntext: |\r\n  a:\r\n    b: 1\r\n', expected: '4:5' },
    { form: 'a block with a stated indentation', text: 'text: |2\n    a:\n      b: 1\n', expected: '3:7' },
    { form: 'a block that starts with a separator', text: 'text: |\n  ---\n  a:\n    b: 1\n', expected: '4:5' },
    { form: 'a folded block', text: 'text: >\n  {"a":\n  {"b": 1}}\n', expected: '3:4' },
    { form: 'a quoted string', text: 'x: 1\ntext: "a:\\n  b: 1"\n', expected: '2:1' },
    { form: 'an alias of a block', text: 'x: &v |\n  a:\n    b: 1\ntext: *v\n', expected: '3:5' },
  ])('has its places in $form', ({ text, expected }) => {
    const field = embeddedIn(stringIn(text)).at('a', 'b');

    expect([field.value, positionOf(field.placeOf([]))]).toEqual([1, expected]);
  });

  it('has places in a block inside a block, and in a later document', () => {
    const [, second] = documentsIn(stringIn('text: |\n  a: 1\n  ---\n  inner: |\n    b: 1\n    c: 2\n'));

    expect(positionOf(embeddedIn(second.at('inner')).placeOf(['c']))).toBe('6:5');
  });

  it.each([
    { text: 'text: "a: ["\n', value: undefined },
    { text: 'text: 1\n', value: undefined },
    { text: 'text: "# none"\n', value: null },
  ])('is $value for $text', ({ text, value }) => {
    expect(embeddedIn(stringIn(text)).value).toBe(value);
  });
});
