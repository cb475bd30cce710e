// Replaces files so that each is at all times either the old one or the new one, and nobody gains access to it.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  linkSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { resolve } from 'node:path';
import { listed } from '../object/show.js';
import { UserError } from '../object/user-error.js';
import type { Rewrite } from '../workflows/label.js';
import { heedSignals, withCleanUp } from './interruption.js';
import { describeSystemError } from './system-error.js';
import { temporaryBeside } from './temporary-files.js';

const ANY_WRITE = 0o222;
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
      attempt(file, () => replace(file));
      written.push(file.source.file);
    }
  });
}

/** Adds to `staged` as soon as there is a file to clear away. */
function stage(rewrite: Rewrite, cwd: string, staged: Staged[]): void {
  const location = resolve(cwd, rewrite.source.file);
  const stats = statSync(location);
  if (!stats.isFile()) throw new UserError('it is a pipe or a device, and not a file');
  if (isReadOnly(location, stats)) throw new UserError('it is read-only');
  const target = realpathSync.native(location);
  const temporary = temporaryBeside(target);
  const descriptor = openSync(temporary, 'wx', OWNER_ONLY);
  staged.push({ ...rewrite, target, temporary });
  try {
    writeFileSync(descriptor, rewrite.bytes);
    copyOwner(descriptor, stats);
    fchmodSync(descriptor, safeMode(stats));
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Checked here, since a file's being read-only stops neither a rename nor root. */
function isReadOnly(location: string, { mode }: Stats): boolean {
  return (mode & ANY_WRITE) === 0 || !succeeds(() => accessSync(location, constants.W_OK));
}

/** A new file may have another group, and the group's bits may be an ACL's mask. So both get only the rights that both had. */
function safeMode({ mode }: Stats): number {
  const shared = (mode >> 3) & mode & 0o7;
  return (mode & 0o700) | (shared << 3) | shared;
}

/**
 * Node cannot copy an ACL, and only root an owner, so the old inode is kept. The staged file stands in for it while
 * it takes the new text under another name, and stays where that cannot be done.
 */
function replace({ target, temporary, bytes }: Staged): void {
  const descriptor = openSync(target, 'r+');
  const aside = temporaryBeside(target);
  try {
    // Another hard link may be a backup.
    const isAside = fstatSync(descriptor).nlink === 1 && succeeds(() => linkSync(target, aside));
    renameSync(temporary, target);
    if (isAside)
      succeeds(() => {
        writeFileSync(descriptor, bytes);
        ftruncateSync(descriptor, bytes.length);
        fsyncSync(descriptor);
        renameSync(aside, target);
      });
  } finally {
    closeSync(descriptor);
    rmSync(aside, { force: true });
  }
}

function copyOwner(descriptor: number, { uid, gid }: Stats): void {
  // Only root may give a file away, though a member of its group can keep the group.
  [uid, SAME_OWNER].some((owner) => succeeds(() => fchownSync(descriptor, owner, gid)));
}

function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

function assertUnchanged({ source, target }: Staged): void {
  if (!readFileSync(target).equals(source.toBytes())) throw new UserError('it has changed since it was read');
}
