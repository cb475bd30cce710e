import { describe, expect, it } from 'vitest';
import { treeOf } from '../../../test/flux.js';
import { Written } from '../../manifest/written.js';
import { Staging } from './staging.js';

const TREE = treeOf({ 'app/a.yaml': 'x: { a: 1, b: 1 }', 'app/docs/b.md': '', 'env.yaml': 'x: { b: 2 }' });

function staged(...operations) {
  const staging = new Staging();
  for (const [from, to, rest = {}] of operations) staging.copy(TREE, from, to, new Written(rest));
  return staging;
}

describe("an ArtifactGenerator's copy", () => {
  it.each([
    ['app/a.yaml', 'b.yaml', [], ['b.yaml']],
    ['app/a.yaml', 'out/', [], ['out/a.yaml']],
    ['app/a.yaml', '', [], ['a.yaml']],
    ['app/', 'out', [], ['out/app/a.yaml', 'out/app/docs/b.md']],
    ['app/**', 'out', [], ['out/a.yaml', 'out/docs/b.md']],
    ['app/*.yaml', 'out', [], ['out/app/a.yaml']],
    ['**', '', ['*.md', 'env.*'], ['app/a.yaml']],
    ['app/**', '', ['docs/**'], ['a.yaml']],
  ])('takes %j to %j, without %j', (from, to, exclude, expected) => {
    expect([...staged([from, to, { exclude }]).files.keys()]).toEqual(expected);
  });

  it.each(['ap/**', 'app/*.json', 'none.yaml'])('fails on %j', (from) => {
    expect(() => staged([from, ''])).toThrow(/^the source has no /);
  });

  it('merges a file into an earlier one, and names both', () => {
    const { files, merged } = staged(['app/a.yaml', 'v.yaml'], ['env.yaml', 'v.yaml', { strategy: 'Merge' }]);

    expect(JSON.parse((files.get('v.yaml') as { text: string }).text)).toEqual({ x: { a: 1, b: 2 } });
    expect(merged).toEqual(['/app/a.yaml', '/env.yaml']);
  });
});
