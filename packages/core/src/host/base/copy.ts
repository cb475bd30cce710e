// Writes files of a revision into a scratch folder, where they are found and rendered as the working tree's are.
import { lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS } from '../../manifest/limits.js';
import { heedSignals } from '../interruption.js';
import { writingScratch } from '../scratch.js';
import type { Blob, Revision } from './revision.js';
import { lendUncommitted } from './uncommitted.js';

/** Git itself would not check these out. */
const UNSAFE_PATH = /(?:^|[/\\])(?:\.{0,2}|\.git)(?:[/\\]|$)/i;

/** @throws UserError */
export async function copyRevision(revision: Revision, wanted: readonly Blob[], top: string): Promise<void> {
  const blobs = wanted.filter(({ path, size }) => !UNSAFE_PATH.test(path) && size <= LIMITS.fileBytes);
  const submodules = revision.unchangedSubmodules().filter((path) => !UNSAFE_PATH.test(path));
  // Folders come first and nothing is overwritten, so no write can pass through a link.
  const folders = new Set(['.git', ...[...blobs.map(({ path }) => path), ...submodules].map(dirname)]);
  for (const folder of folders) writingScratch(() => mkdirSync(join(top, folder), { recursive: true }));
  for (const [blob, content] of revision.contentsOf(blobs)) {
    writingScratch(() => copyBlob(blob, content, top));
    await heedSignals();
  }
  writingScratch(() => lendUncommitted(revision, submodules, top));
}

function copyBlob({ path, isLink }: Blob, content: Buffer, top: string): void {
  const location = join(top, path);
  if (lstatSync(location, { throwIfNoEntry: false })) return;
  if (isLink) symlinkSync(content, location);
  else writeFileSync(location, content, { flag: 'wx' });
}
