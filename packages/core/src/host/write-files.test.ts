import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  chownSync,
  linkSync,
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
  it('puts the new text in place, with the old mode', async () => {
    const folder = scratchFolder({ a: Buffer.from([0xef, 0xbb, 0xbf, 0xff]) });
    chmodSync(join(folder, 'a'), 0o664);
    const before = statSync(join(folder, 'a'));

    await writeFiles(rewritesOf(folder, 'a'), folder);

    expect(contentsOf(folder)).toEqual({ a: 'new' });
    expect(statSync(join(folder, 'a')).mode).toBe(before.mode);
  });

  it.each([
    ["the file's own ACL", ['-m', 'u:1234:rw,u:1235:-,g::r', 'a']],
    ["no entry of its folder's default ACL", ['-d', '-m', 'u:1234:rw', '.']],
  ])('leaves %s', { skip: spawnSync('setfacl', ['--version']).status !== 0 }, async (_, args) => {
    const cwd = scratchFolder({ a: 'old' });
    const aclOf = () => execFileSync('getfacl', ['-n', 'a'], { cwd, encoding: 'utf8' });
    chmodSync(join(cwd, 'a'), 0o660);
    execFileSync('setfacl', args, { cwd });
    const before = aclOf();

    await writeFiles(rewritesOf(cwd, 'a'), cwd);

    expect([contentsOf(cwd), aclOf()]).toEqual([{ a: 'new' }, before]);
  });

  it('keeps the inode, which holds every right that the mode does not show', async () => {
    const folder = scratchFolder({ a: 'old and longer' });
    const { ino } = statSync(join(folder, 'a'));

    await writeFiles(rewritesOf(folder, 'a'), folder);

    expect([contentsOf(folder), statSync(join(folder, 'a')).ino]).toEqual([{ a: 'new' }, ino]);
  });

  it.each([
    ['644', '644'],
    ['664', '644'],
    ['750', '700'],
    ['604', '600'],
  ])('leaves another hard link its text, and gives a file of the mode %s the mode %s', async (old, expected) => {
    const folder = scratchFolder({ a: 'old' });
    chmodSync(join(folder, 'a'), old);
    linkSync(join(folder, 'a'), join(folder, 'backup'));

    await writeFiles(rewritesOf(folder, 'a'), folder);

    expect(contentsOf(folder)).toEqual({ a: 'new', backup: 'old' });
    expect((statSync(join(folder, 'a')).mode & 0o777).toString(8)).toBe(expected);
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
    ['is read-only', (path) => chmodSync(path, 0o444), 'it is read-only', { b: 'old' }],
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
