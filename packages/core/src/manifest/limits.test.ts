// Each limit of reading is refused by name. scripts/limits measures what the refusals take.
import { describe, expect, it } from 'vitest';
import { configMap, configMapText, crd, findingsOf, pod, widget } from '../../test/support.js';
import { MAX_REQUEST_BYTES } from '../object/sizes.js';
import { check } from '../workflows/check/check-text.js';
import { LIMITS } from './limits.js';

const refusal = (text, rule = 'input/limit') => [{ rule, severity: 'error', message: expect.stringContaining(text) }];
const ones = (count) => `[${'1,'.repeat(count - 1)}1]`;
const listOf = (count) => `{"apiVersion":"v1","kind":"List","items":${ones(count)}}`;

describe('past a limit', () => {
  it.each([
    ['the values of JSON', () => `{"spec":${ones(LIMITS.documentNodes)}}`, 'limit of 10000000 keys and values'],
    ['the values of block YAML', () => `spec:\n${'- 1\n'.repeat(LIMITS.documentNodes)}`, 'limit of 10000000 keys'],
    ['the items of a List', () => listOf(500_001), 'limit of 500000'],
    ['the documents of a file', () => '#\n---\n'.repeat(500_002), 'limit of 500000 documents'],
    ['documents and items together', () => JSON.stringify(configMap('a')) + listOf(500_000), 'limit of 500000'],
    ['duplicate keys', () => configMapText('a', `data: {${'a,'.repeat(10_002)}}`), 'limit of 10000 duplicate keys'],
    ['the length of a document', () => 'a'.repeat(LIMITS.documentCharacters + 1), 'limit of 128 MiB'],
    ['the share of aliases', () => `a: &a ${ones(200)}\nb: [${'*a,'.repeat(900)}]`, "past kubectl's limit"],
    ['nesting', () => `a: ${'['.repeat(500)}${']'.repeat(500)}`, 'limit of 500 levels'],
    ['aliases of a text', () => `a: &a ${'x'.repeat(2 ** 20)}\nb: [${'*a,'.repeat(33)}]`, 'limit of 32 MiB'],
  ])('names that on %s', (_, text, message) => {
    expect(findingsOf(text())).toMatchObject(refusal(message));
  });

  it('refuses an item with more values than a request can hold, and checks the next', () => {
    const items = [pod({ args: Array(LIMITS.objectValues).fill(1) }), configMap('a')];

    expect(check(JSON.stringify({ apiVersion: 'v1', kind: 'List', items })).objects).toMatchObject([
      { findings: refusal('limit of 1572864 values') },
      { status: 'valid' },
    ]);
  });

  it.each([
    ['uri', (length) => 'http://'.padEnd(length, 'a')],
    ['email', (length) => ''.padEnd(length, 'a.')],
    ['mac', (length) => ''.padEnd(length, 'aa:')],
  ])('judges a long text as %s, and refuses one that would overflow the stack', (format, textOf) => {
    const findingsAt = (length) => findingsOf(widget(textOf(length)), { crds: crd({ type: 'string', format }) });

    for (const length of [MAX_REQUEST_BYTES, LIMITS.textCharacters])
      expect(findingsAt(length)[0]).toMatchObject({ rule: 'kubernetes/size' });
    expect(findingsAt(6 * LIMITS.textCharacters)).toMatchObject(refusal('limit of 4 MiB'));
  });

  it('knows a template with millions of actions on one line', () => {
    expect(findingsOf(`${'{{a}} '.repeat(6e6)}\n${configMapText('a')}`)).toMatchObject(
      refusal('unrendered template', 'input/syntax'),
    );
  });

  it('refuses a custom resource whose defaults multiply', () => {
    const level = (depth) => ({
      type: 'object',
      properties: depth > 0 ? { list: { type: 'array', default: Array(100).fill({}), items: level(depth - 1) } } : {},
    });

    expect(findingsOf(widget({}), { crds: crd(level(2)) })).toEqual([]);
    expect(findingsOf(widget({}), { crds: crd(level(8)) })).toMatchObject(
      refusal('limit of 1572864 values', 'kubernetes/size'),
    );
  });
});
