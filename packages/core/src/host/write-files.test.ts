import {
  chmodSync,
  chownSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { readSource } from './read-source.js';
import { writeFiles } from './write-files.js';

const rewritesOf = (folder, ...files) =>
  files.map((file) => ({ source: readSource(join(folder, file), file).source, bytes: Buffer.from('new') }));
const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), 'utf8')]));

describe('writeFiles', () => {
  it('puts a new file in place, with the old mode', async () => {
    const folder = scratchFolder({ a: Buffer.from([0xef, 0xbb, 0xbf, 0xff]) });
    chmodSync(join(folder, 'a'), 0o664);
    const before = statSync(join(folder, 'a'));

    await writeFiles(rewritesOf(folder, 'a'), folder);

    expect(contentsOf(folder)).toEqual({ a: 'new' });
    expect(statSync(join(folder, 'a')).mode).toBe(before.mode);
    expect(statSync(join(folder, 'a')).ino).not.toBe(before.ino);
  });

  it('keeps the owner', { skip: process.getuid?.() !== 0 }, async () => {
    const folder = scratchFolder({ a: 'old' });
    chownSync(join(folder, 'a'), 1234, 5678);

    await writeFiles(rewritesOf(folder, 'a'), folder);

    expect(statSync(join(folder, 'a'))).toMatchObject({ uid: 1234, gid: 5678 });
  });

  it('writes through a link, and keeps the link', async () => {
    const folder = scratchFolder({ 'real/a': 'old' });
    symlinkSync('real/a', join(folder, 'link'));

    await writeFiles(rewritesOf(folder, 'link'), folder);

    expect(readlinkSync(join(folder, 'link'))).toBe('real/a');
    expect(contentsOf(join(folder, 'real'))).toEqual({ a: 'new' });
  });

  it.each([
    ['has changed', (path) => writeFileSync(path, 'odd'), 'it has changed since it was read', { b: 'odd' }],
    ['is gone', rmSync, 'no such file or directory', {}],
  ])('leaves every file as it is, and no other, if a later one %s', async (_, disturb, cause, left) => {
    const folder = scratchFolder({ a: 'old', b: 'old' });
    const rewrites = rewritesOf(folder, 'a', 'b');
    disturb(join(folder, 'b'));

    await expect(writeFiles(rewrites, folder)).rejects.toThrow(
      `b: it cannot be written: ${cause}; no file was changed`,
    );
    expect(contentsOf(folder)).toEqual({ a: 'old', ...left });
  });
});
