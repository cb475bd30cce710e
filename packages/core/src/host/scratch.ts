import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../object/user-error.js';
import { withCleanUp } from './interruption.js';
import { describeSystemError } from './system-error.js';

/**
 * Lends `work` the real path of a private folder, which goes when it ends, even by Ctrl-C.
 * @throws UserError
 */
export function withScratchFolder<Result>(use: string, work: (folder: string) => Promise<Result>): Promise<Result> {
  let folder: string | undefined;
  const remove = (): void => {
    // A program that has just been killed may still finish a write.
    if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  return withCleanUp(remove, () => {
    folder = writingScratch(() => mkdtempSync(join(tmpdir(), `keelguard-${use}-`)));
    return work(realpathSync.native(folder));
  });
}

/** @throws UserError, such as for a full disk */
export function writingScratch<Result>(write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw new UserError(`cannot write to the temporary folder ${tmpdir()}: ${describeSystemError(error)}`);
  }
}
