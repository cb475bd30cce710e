import { styleText } from 'node:util';
import type { ProcessContext } from '@keelguard/core/host/process-context';
import { type Painter, printable, unpainted } from '@keelguard/core/report/terminal';

export const EXIT_FINE = 0;
export const EXIT_NO = 1;
export const EXIT_CANNOT = 2;

export interface Output {
  write(text: string): unknown;
  isTTY?: boolean;
}

/** All that a command knows of the world, so that a test needs no child process. */
export interface Io extends ProcessContext {
  stdin: AsyncIterable<Uint8Array | string> & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
  now(): Date;
  /** The path of the program, if the process is the command's own. Only then may it start threads and set V8's flags. */
  program?: string;
  setExitStatus(status: number): void;
}

export function painterFor({ stdout, env }: Io, output: Output = stdout): Painter {
  if (!output.isTTY || env.NO_COLOR || env.TERM === 'dumb') return unpainted;
  return (style, text) => styleText(style, text, { validateStream: false });
}

/** Every line gets the prefix, so that a file's name cannot forge a line of its own. */
export function tell({ stderr }: Io, message: string): void {
  for (const line of message.trimEnd().split('\n')) stderr.write(`keelguard: ${printable(line)}\n`);
}

export function describeBug(error: unknown): string {
  return `internal error: ${error instanceof Error ? error.stack : error}`;
}
