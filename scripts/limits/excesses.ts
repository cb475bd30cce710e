// Inputs past a limit. What each must print names that limit.
import type { FileTree } from '../../packages/testkit/src/index.js';
import type { Trial } from './capped.js';
import { MIB, NUMBERS, podOf, ruled, streamOf, times, widgetCrd, widgetOf, widgetText } from './inputs.js';

export interface Excess extends Trial {
  name: string;
  files(): FileTree;
}

const nested = (depth: number): string => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const multiplying = (levels: number, level: (name: string, below: string) => string): string =>
  `l0: &l0 {a: b}\n${times(levels, (index) => `l${index + 1}: &l${index + 1} ${level(`k${index}`, `*l${index}`)}\n`).join('')}`;
const multiplyingDefaults = (levels: number): object => {
  const list = { type: 'array', default: times(100, () => ({})) };
  const properties = levels > 0 ? { list: { ...list, items: multiplyingDefaults(levels - 1) } } : {};
  return { type: 'object', properties };
};
const underRules = (schema: object, value: unknown): FileTree => ({
  input: streamOf(widgetCrd(schema), widgetOf(value)),
});
const withCrds = (schema: object, value: unknown): FileTree => ({
  crds: streamOf(widgetCrd(schema)),
  input: streamOf(widgetOf(value)),
});
const WITH_CRDS = ['check', 'input', '--crds', 'crds'];

export const EXCESSES: Excess[] = [
  { name: 'a file', files: () => ({ input: Buffer.alloc(256 * MIB + 1, 'a') }), says: /limit of 256 MiB/ },
  { name: 'a stream with no end', files: () => ({}), args: ['check', '/dev/zero'], says: /limit of 256 MiB/ },
  {
    name: 'a document',
    files: () => ({ input: widgetText(` ${'a'.repeat(128 * MIB)}`) }),
    says: /limit of 128 MiB/,
  },
  {
    name: 'the values of a document, in flow style',
    files: () => ({ input: widgetText(` [${'[],'.repeat(40_000_000)}]`) }),
    says: /limit of .*values/,
  },
  {
    name: 'the values of a document, in block style',
    files: () => ({ input: widgetText('\n- a: b'.repeat(18_000_000)) }),
    says: /limit of .*values/,
  },
  {
    name: 'the values of a document, in JSON',
    files: () => ({ input: `{"spec":[${'{},'.repeat(40_000_000)}{}]}` }),
    says: /limit of .*values/,
  },
  { name: 'the documents of a file', files: () => ({ input: 'a\n---\n'.repeat(1e7) }), says: /limit of 500000/ },
  {
    name: 'the items of a List',
    files: () => ({ input: streamOf({ apiVersion: 'v1', kind: 'List', items: times(5e6, () => 1) }) }),
    says: /limit of 500000/,
  },
  {
    name: 'the values of an object',
    files: () => ({ input: JSON.stringify(podOf({ args: times(9e6, () => 1) })) }),
    says: /limit of 1572864/,
  },
  {
    name: 'duplicate keys, deep down',
    files: () => ({ input: widgetText(` ${'['.repeat(490)}{${'a,'.repeat(1e6)}}${']'.repeat(490)}`) }),
    says: /limit of 10000 duplicate/,
  },
  {
    name: 'defaults that multiply',
    files: () => underRules(multiplyingDefaults(8), {}),
    says: /defaults .*limit of 1572864/,
  },
  { name: 'nesting, in YAML', files: () => ({ input: widgetText(` ${nested(1e7)}`) }), says: /500 levels/ },
  { name: 'nesting, in blocks', files: () => ({ input: widgetText(`\n${'- '.repeat(1e7)}a`) }), says: /500 levels/ },
  { name: 'nesting, in JSON', files: () => ({ input: `{"spec":${nested(1e7)}}` }), says: /500 levels/ },
  {
    name: 'aliases that multiply',
    files: () => ({ input: multiplying(50, (_, below) => `[${times(9, () => below)}]`) }),
    says: /kubectl's limit/,
  },
  {
    name: 'merges that multiply',
    files: () => ({ input: multiplying(50, (name, below) => `{<<: ${below}, ${name}: ${below}}`) }),
    says: /kubectl's limit/,
  },
  {
    name: 'aliases of a long text',
    files: () => ({ input: widgetText(` [&a ${'a'.repeat(MIB)}${', *a'.repeat(10_000)}]`) }),
    says: /limit of 32 MiB/,
  },
  {
    name: 'an object',
    files: () => ({ input: streamOf(podOf({ args: times(50, () => 'a'.repeat(MIB)) })) }),
    says: /at most 3145728/,
  },
  {
    name: 'a text',
    files: () => ({ input: streamOf(podOf({ image: 'a.'.repeat(25 * MIB) })) }),
    says: /limit of 4 MiB/,
  },
  {
    name: 'the findings of an object',
    files: () => ({ input: streamOf(podOf({ args: times(500_000, () => 1) })) }),
    args: ['check', 'input', '-o', 'json'],
    says: /more findings of this object are left out/,
  },
  {
    name: 'the length of a CEL expression',
    files: () => underRules(ruled(NUMBERS, `${'true && '.repeat(200_000)}true`), []),
    says: /longer than 100000/,
  },
  {
    name: 'the nesting of a CEL expression',
    files: () => underRules(ruled(NUMBERS, `${nested(40_000)} == []`), []),
    says: /nested more than 250/,
  },
  {
    name: 'the cost of a CEL expression',
    files: () =>
      withCrds(
        ruled(NUMBERS, 'self.all(a, self.all(b, self.all(c, a + b + c >= 0)))'),
        times(10_000, () => 1),
      ),
    args: WITH_CRDS,
    says: /\b1,?000,?000\b/,
  },
  {
    name: 'the CEL cost of an object',
    files: () =>
      withCrds(
        { type: 'array', items: ruled(NUMBERS, 'self.all(a, self.all(b, a + b >= 0))') },
        times(1000, () => times(300, () => 1)),
      ),
    args: WITH_CRDS,
    says: /\b10,?000,?000\b/,
  },
  {
    name: 'the CEL steps of an object',
    files: () =>
      withCrds(
        { type: 'array', items: ruled(NUMBERS, 'self.all(a, size(self + self) > 0)') },
        times(300, () => times(4500, () => 1)),
      ),
    args: WITH_CRDS,
    says: /limit of 200000000 steps/,
  },
];
