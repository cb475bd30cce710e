import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export interface ProgramResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** An environment in which kubectl finds no kubeconfig, cache, preference or proxy of the user's. */
export function isolatedEnvironment(folder: string): NodeJS.ProcessEnv {
  return { HOME: folder, KUBECONFIG: join(folder, 'kubeconfig') };
}

export async function runKubectl(program: string, folder: string, args: string[], input = ''): Promise<ProgramResult> {
  const child = spawn(program, args, { env: { ...isolatedEnvironment(folder), GOGC: '400' } });
  // kubectl may exit without reading its input; its status then says why.
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status: child.exitCode, stdout, stderr };
}
