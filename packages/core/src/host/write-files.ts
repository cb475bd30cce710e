// Replaces files so that each is at all times either the old one or the new one.
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Rewrite } from '../engine/label-files.js';
import { UserError } from '../user-error.js';
import { listed } from '../wording/show.js';
import { heedSignals, withCleanUp } from './interruption.js';
import { describeSystemError } from './system-error.js';

const PERMISSIONS = 0o7777;
const OWNER_ONLY = 0o600;
const SAME_OWNER = -1;

interface Staged extends Rewrite {
  /** With links resolved, so that a link stays one. */
  target: string;
  temporary: string;
}

/**
 * Writes every new file beside its target before it replaces the first. Ctrl-C leaves all of them old, or all new.
 * @throws UserError
 */
export function writeFiles(rewrites: readonly Rewrite[], cwd: string): Promise<void> {
  const staged: Staged[] = [];
  const written: string[] = [];
  const attempt = ({ source }: Rewrite, step: () => void): void => {
    try {
      step();
    } catch (error) {
      const cause = error instanceof UserError ? error.message : describeSystemError(error);
      const outcome = written.length > 0 ? `already written: ${listed(written)}` : 'no file was changed';
      throw new UserError(`${source.file}: it cannot be written: ${cause}; ${outcome}`);
    }
  };
  const clearAway = (): void => {
    for (const { temporary } of staged.slice(written.length)) rmSync(temporary, { force: true });
  };
  return withCleanUp(clearAway, async () => {
    for (const rewrite of rewrites) {
      attempt(rewrite, () => stage(rewrite, cwd, staged));
      await heedSignals();
    }
    for (const file of staged) attempt(file, () => assertUnchanged(file));
    for (const file of staged) {
      attempt(file, () => renameSync(file.temporary, file.target));
      written.push(file.source.file);
    }
  });
}

/** Adds to `staged` as soon as there is a file to clear away. */
function stage(rewrite: Rewrite, cwd: string, staged: Staged[]): void {
  const location = resolve(cwd, rewrite.source.file);
  const stats = statSync(location);
  if (!stats.isFile()) throw new UserError('it is a pipe or a device, and not a file');
  const target = realpathSync.native(location);
  // The global is loaded on first use, so the commands that write nothing start without it.
  const temporary = join(dirname(target), `.keelguard-${crypto.randomUUID()}.tmp`);
  const descriptor = openSync(temporary, 'wx', OWNER_ONLY);
  staged.push({ ...rewrite, target, temporary });
  try {
    writeFileSync(descriptor, rewrite.bytes);
    copyOwner(descriptor, stats);
    fchmodSync(descriptor, stats.mode & PERMISSIONS);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function copyOwner(descriptor: number, { uid, gid }: Stats): void {
  for (const owner of [uid, SAME_OWNER]) {
    try {
      fchownSync(descriptor, owner, gid);
      return;
    } catch {
      // Only root may give a file away, though a member of its group can keep the group.
    }
  }
}

function assertUnchanged({ source, target }: Staged): void {
  if (!readFileSync(target).equals(source.toBytes())) throw new UserError('it has changed since it was read');
}
