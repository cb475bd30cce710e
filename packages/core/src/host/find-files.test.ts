import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../manifest/limits.js';
import { findFiles } from './find-files.js';

function tree(names, links = {}) {
  const folder = scratchFolder(Object.fromEntries(names.map((name) => [name, 'a: b'])));
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(folder, link));
  return folder;
}
const find = (cwd, paths, options = {}) => findFiles(paths, { cwd, root: cwd, stdin: Readable.from([]), ...options });
const names = async (...args) => (await find(...args)).files.map(({ source }) => source.file);

describe('findFiles', () => {
  it('walks for YAML and JSON in any letter case, in a stable order', async () => {
    const folder = tree([
      'b.YML',
      'a/z.Json',
      'a/.b.yaml',
      'C.yaml',
      'd.txt',
      '.git/a.yaml',
      'node_modules/a.json',
      'e.yaml/f.yml',
    ]);

    expect(await names(folder, ['.'])).toEqual(['C.yaml', 'a/.b.yaml', 'a/z.Json', 'b.YML', 'e.yaml/f.yml']);
  });

  it('reads whatever is named, and each file once', async () => {
    const { files } = await find(tree(['a/b.yaml', 'c.txt', '.hidden/d.yaml']), [
      'a',
      './a/b.yaml',
      'c.txt',
      '.hidden',
    ]);

    expect(files.map(({ path, named }) => [path, named])).toEqual([
      ['a/b.yaml', true],
      ['c.txt', true],
      ['.hidden/d.yaml', false],
    ]);
  });

  it('follows links, but not in circles or up and out', async () => {
    const links = {
      'in/loop': '.',
      'in/up': '..',
      'in/shared': '../shared',
      'shared/back': '../in',
      'in/0.yaml': 'a.yaml',
      'in/self': 'self',
    };

    expect(await names(tree(['in/a.yaml', 'shared/b.yaml', 'other.yaml'], links), ['in'])).toEqual([
      'in/a.yaml',
      'in/shared/b.yaml',
    ]);
  });

  it('gives each set the folder that they share through links', async () => {
    const folder = tree(['c/dev/a.yaml', 'c/prod/a.yaml', 'base/b.yaml'], {
      'c/dev/base': '../../base',
      'c/prod/base': '../../base',
    });

    expect(await names(folder, ['c'], { sets: ['c/*'] })).toEqual([
      'c/dev/a.yaml',
      'c/prod/a.yaml',
      'c/dev/base/b.yaml',
      'c/prod/base/b.yaml',
    ]);
  });

  it("reports a manifest's link to nowhere, but not an editor's lock", async () => {
    const { files } = await find(tree([], { 'a.yaml': 'gone', '.#a.yaml': 'user@host' }), ['.']);

    expect(files).toMatchObject([
      { path: 'a.yaml', problem: { rule: 'input/unreadable-file', message: expect.stringContaining('no such file') } },
    ]);
  });

  it('tells apart a link to nowhere that may have been a folder, unless it is ignored', async () => {
    const found = await find(tree([], { base: 'gone', old: 'gone' }), ['.'], { ignorePaths: ['old'] });

    expect(found).toMatchObject({
      files: [],
      brokenLinks: [{ path: 'base', problem: { rule: 'input/unreadable-file' } }],
    });
  });

  it('gives what is ignored as hidden, if it is to read it', async () => {
    const folder = tree(['chart/Chart.yaml', 'chart/templates/a.yaml', 'app/Kustomization', 'b.yaml']);

    expect(await find(folder, ['.'], { ignorePaths: ['chart'], readsIgnored: true })).toMatchObject({
      files: [{ path: 'b.yaml' }],
      hidden: [{ path: 'chart/Chart.yaml' }, { path: 'chart/templates/a.yaml' }],
      hiddenFolders: { charts: [{ path: 'chart' }] },
      skipped: [{ file: 'app', reason: 'Kustomize folder' }],
    });
  });

  it('takes ".." after a link as the system does', async () => {
    const folder = tree(['releases/v2/x', 'releases/right.yaml', 'in/x'], {
      current: 'releases/v2',
      'in/a.yaml': '../current/../right.yaml',
    });

    expect((await find(folder, ['in'])).files).toMatchObject([{ path: 'in/a.yaml', source: { text: 'a: b' } }]);
  });

  it('refuses a file past the limit on size', async () => {
    const folder = tree(['a.yaml']);
    truncateSync(join(folder, 'a.yaml'), LIMITS.fileBytes + 1);

    expect((await find(folder, ['.'])).files).toMatchObject([
      { problem: { rule: 'input/limit', message: expect.stringContaining('limit of 256 MiB') } },
    ]);
  });

  it('skips charts and ignored paths, even named ones', async () => {
    const folder = tree(['chart/Chart.yaml', 'chart/templates/a.yaml', 'old/a.yaml', 'b.yaml']);

    expect(await find(folder, ['.', 'old/a.yaml'], { ignorePaths: ['old'] })).toMatchObject({
      files: [{ path: 'b.yaml' }],
      skipped: [
        { file: 'chart', reason: 'Helm chart' },
        { file: 'old', reason: 'ignored path' },
        { file: 'old/a.yaml', reason: 'ignored path' },
      ],
    });
  });

  it.each([
    ['gone', 'gone: no such file'],
    ['', 'a path is empty'],
  ])('refuses the path %j', async (path, message) => {
    await expect(find(tree([]), [path])).rejects.toThrow(message);
  });
});
