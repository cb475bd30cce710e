import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { readArchive, tarOf } from '../archive.js';
import { DownloadedTree } from './downloaded-tree.js';

const file = (name, text = name) => ({ name, data: Buffer.from(text) });
const link = (name, linkTo) => ({ name, data: Buffer.of(), linkTo });

function treeOf(entries, scratch = scratchFolder(), gaps?) {
  return new DownloadedTree(readArchive(gzipSync(tarOf(entries))), (path) => `host/${path}`, scratch, gaps);
}

describe('the tree of a download', () => {
  it('writes nothing outside its folder, and has no link that leads there', () => {
    const outside = scratchFolder({ secret: 'kept' });
    const scratch = scratchFolder();
    const tree = treeOf(
      [
        ...['../up', 'a/../../up', '.git/config', 'a'].map((name) => file(name)),
        ...[link('absolute', outside), link('parent', '..'), link('loop', 'loop'), link('here', '.')],
        ...[link('through', outside), file('through/secret', 'new'), link('sly', 'here/..')],
      ],
      scratch,
    );

    expect(readdirSync(tree.top).sort()).toEqual(['a', 'here', 'through']);
    expect([readdirSync(scratch).length, readFileSync(join(outside, 'secret'), 'utf8')]).toEqual([1, 'kept']);
    expect(['absolute/secret', 'parent', 'loop', 'sly'].map((path) => tree.kindAt(path))).toEqual(
      Array(4).fill(undefined),
    );
  });

  it('follows links within it, on disk too', () => {
    const tree = treeOf([file('./base/a.yaml', 'text'), link('prod/base', '../base')]);

    expect([tree.kindAt('prod/base'), tree.isLink('prod/base'), tree.namesIn('prod/base')]).toEqual([
      'folder',
      true,
      ['a.yaml'],
    ]);
    expect(readFileSync(join(tree.top, 'prod/base/a.yaml'), 'utf8')).toBe('text');
  });

  it('can be read when its folder is gone', () => {
    const tree = treeOf([file('a.yaml', 'text')]);
    rmSync(tree.top, { recursive: true });

    expect(tree.read('a.yaml').source).toMatchObject({ file: 'host/a.yaml', text: 'text' });
  });

  it('tells a submodule from a path that is not there', () => {
    const tree = treeOf([link('short', 'vendor/lib/deep')], undefined, new Map([['vendor/lib', 'why']]));

    expect(tree.unfetched('short/a')).toEqual({ submodule: 'vendor/lib', reason: expect.stringContaining('why') });
    expect([tree.unfetched('vendor/lib/a')?.submodule, tree.unfetched('vendor/other')]).toEqual([
      'vendor/lib',
      undefined,
    ]);
  });
});

it('refuses an archive that is cut short, or that holds too much', () => {
  const tar = tarOf([file('a', 'x'.repeat(5000))]);

  expect(() => readArchive(gzipSync(tar.subarray(0, 2048)))).toThrow(/truncated/i);
  expect(() => readArchive(gzipSync(tar), 1000)).toThrow(RangeError);
});
