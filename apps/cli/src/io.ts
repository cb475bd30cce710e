import { printable } from '@keelguard/core/report/terminal';

export const EXIT_FINE = 0;
export const EXIT_NO = 1;
export const EXIT_CANNOT = 2;

export interface Output {
  write(text: string): unknown;
  isTTY?: boolean;
}

/** All that a command knows of the world, so that a test needs no child process. */
export interface Io {
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
  stdin: AsyncIterable<Uint8Array | string> & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
  now(): Date;
  /** The path of the program for a check's other threads. Without it there are none. */
  threadProgram?: string;
  /** Tunes V8 for a run of many requests. Absent if the process is not the command's own. */
  compileSparingly?(): void;
  setExitStatus(status: number): void;
}

export function wantsColour({ stdout, env }: Io, output: Output = stdout): boolean {
  return output.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb';
}

/** Every line gets the prefix, so that a file's name cannot forge a line of its own. */
export function tell({ stderr }: Io, message: string): void {
  for (const line of message.trimEnd().split('\n')) stderr.write(`keelguard: ${printable(line)}\n`);
}

export function describeBug(error: unknown): string {
  return `internal error: ${error instanceof Error ? error.stack : error}`;
}
