// The files that stand beside a file while it is replaced. Their names tell whose they are, since a killed run leaves them.

import { randomUUID } from 'node:crypto';
import { readdirSync, realpathSync, unlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { orNothing } from '../object/attempt.js';

const NAME = /^\.keelguard-(?:(\d+)-)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.tmp$/;

export function temporaryBeside(file: string): string {
  return join(dirname(file), `.keelguard-${process.pid}-${randomUUID()}.tmp`);
}

/** Removes the temporary files that ended runs have left beside these files. This run must have made none yet. */
export function clearLeftovers(files: readonly string[], cwd: string): void {
  const folders = new Set(
    files.flatMap((file) => orNothing(() => dirname(realpathSync.native(resolve(cwd, file)))) ?? []),
  );
  for (const folder of folders) {
    const names = orNothing(() => readdirSync(folder)) ?? [];
    for (const name of names.filter(isLeftover)) orNothing(() => unlinkSync(join(folder, name)));
  }
}

function isLeftover(name: string): boolean {
  const [found, owner] = NAME.exec(name) ?? [];
  // In a container, every run may have the same id.
  return found !== undefined && (owner === undefined || Number(owner) === process.pid || !isRunning(Number(owner)));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
