// Runs git or Helm for a download, with the user's own settings and credentials, but with no way to prompt.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { orNothing } from '../../../object/attempt.js';
import { withCleanUp } from '../../interruption.js';
import type { Environment } from '../../process-context.js';
import { describeSystemError } from '../../system-error.js';
import { tooLarge } from './http.js';
import { DownloadFailure, type Transfer } from './transport.js';

const MAX_COMPLAINT_LENGTH = 65_536;

export interface ProgramResult {
  isFine: boolean;
  stdout: Buffer;
  /** It may hold credentials. */
  stderr: string;
}

/**
 * @param env is laid over the user's
 * @throws DownloadFailure if the program is missing, or at a limit
 */
export function runProgram(
  program: string,
  args: readonly string[],
  transfer: Transfer,
  { env, input = '' }: { env?: Environment; input?: string } = {},
): Promise<ProgramResult> {
  const { folder, signal, limits } = transfer;
  signal.throwIfAborted();
  // In a session of its own, where ssh finds no terminal to ask on, and its helpers can be ended with it.
  const detached = process.platform !== 'win32';
  const child = spawn(program, args, { cwd: folder, env: { ...transfer.env, TMPDIR: folder, ...env }, detached });
  let stoppedFor: unknown;
  const stop = (reason?: unknown): void => {
    const { pid } = child;
    stoppedFor ??= reason;
    if (pid && !isClosed) orNothing(() => process.kill(detached ? -pid : pid, 'SIGKILL'));
  };
  const onAbort = (): void => stop(signal.reason);
  const chunks: Buffer[] = [];
  let [length, stderr, isClosed] = [0, '', false];
  child.stdout.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limits.bytes) stop(tooLarge(limits));
  });
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    stderr = (stderr + chunk).slice(-MAX_COMPLAINT_LENGTH);
  });
  // A program need not read its input.
  child.stdin.on('error', () => {}).end(input);
  signal.addEventListener('abort', onAbort);
  return withCleanUp(stop, async () => {
    try {
      await once(child, 'close');
    } catch (error) {
      const isAbsent = error instanceof Error && 'code' in error && error.code === 'ENOENT';
      throw new DownloadFailure(
        isAbsent ? `${program} is not on PATH` : `cannot run ${program}: ${describeSystemError(error)}`,
      );
    } finally {
      isClosed = true;
      signal.removeEventListener('abort', onAbort);
    }
    if (stoppedFor) throw stoppedFor;
    return { isFine: child.exitCode === 0, stdout: Buffer.concat(chunks), stderr: stderr.replaceAll(folder, '.') };
  });
}
