import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../steps.mjs';

export const ROUNDS = 5;
export const KEELGUARD = [process.execPath, join(root, 'dist/keelguard.js')];

export interface Timing {
  seconds: number;
  stdout: string;
}

export interface Pair {
  ours: number;
  theirs: number;
}

export interface Expectation {
  input?: Buffer;
  exitStatus?: number;
}

export function timed(
  [program = '', ...args]: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
  { input, exitStatus = 0 }: Expectation = {},
): Timing {
  const options = { cwd, env, input, encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, options);
  if (status !== exitStatus)
    throw new Error(`${program} exited with ${status}, so its time means nothing:\n${(stderr || stdout).slice(-2000)}`);
  return { seconds: (performance.now() - start) / 1000, stdout };
}

/** Prints the medians, and tells whether the ratio is within the limit. */
export function compare(title: string, baseline: string, rounds: Pair[], maxRatio: number): boolean {
  const ratio = median(rounds.map(({ ours, theirs }) => ours / theirs));
  console.log(title);
  row('keelguard', `${median(rounds.map(({ ours }) => ours)).toFixed(3)} s`);
  row(baseline, `${median(rounds.map(({ theirs }) => theirs)).toFixed(3)} s`);
  row('ratio', `${ratio.toFixed(2)} (at most ${maxRatio.toFixed(2)})`);
  return ratio <= maxRatio;
}

export function row(name: string, text: string): void {
  console.log(`  ${name.padEnd(30)}${text}`);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}
