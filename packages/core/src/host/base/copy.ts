// Writes files of a revision into a scratch folder, where they are found and rendered as the working tree's are.
import { lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS } from '../../manifest/limits.js';
import { UserError } from '../../user-error.js';
import { describeSystemError } from '../system-error.js';
import type { Blob, Revision } from './revision.js';
import { lendUncommitted } from './uncommitted.js';

/** Git itself would not check these out. */
const UNSAFE_PATH = /(?:^|[/\\])(?:\.{0,2}|\.git)(?:[/\\]|$)/i;

/** @throws UserError */
export function copyRevision(revision: Revision, wanted: readonly Blob[], top: string): void {
  const blobs = wanted.filter(({ path, size }) => !UNSAFE_PATH.test(path) && size <= LIMITS.fileBytes);
  const submodules = revision.unchangedSubmodules().filter((path) => !UNSAFE_PATH.test(path));
  try {
    mkdirSync(join(top, '.git'), { recursive: true });
    // Folders come first and nothing is overwritten, so no write can pass through a link.
    const paths = [...blobs.map(({ path }) => path), ...submodules];
    for (const folder of new Set(paths.map(dirname))) mkdirSync(join(top, folder), { recursive: true });
    for (const [{ path, isLink }, content] of revision.contentsOf(blobs)) {
      if (lstatSync(join(top, path), { throwIfNoEntry: false })) continue;
      if (isLink) symlinkSync(content, join(top, path));
      else writeFileSync(join(top, path), content, { flag: 'wx' });
    }
    lendUncommitted(revision, submodules, top);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`cannot write its files to the temporary folder: ${describeSystemError(error)}`);
  }
}
