// One run of the built `keelguard`, under a cap on memory and time.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type FileTree, isolatedEnvironment, writeTemporaryTree } from '../../packages/testkit/src/index.js';
import { root } from '../steps.mjs';

export const HEAP_MEBIBYTES = 1024;
export const CAP_SECONDS = 120;

export interface Trial {
  /** Default: `check input`. */
  args?: string[];
  /** What it must print, so that a run which did not do the work never counts. */
  says: RegExp;
}

export interface Usage {
  /** Of the processor, which other work on the machine disturbs less than the clock. */
  seconds: number;
  /** Resident, at the peak. */
  megabytes: number;
}

/** A string tells how the run failed. */
export function runCapped(files: FileTree, { args = ['check', 'input'], says }: Trial): Usage | string {
  const folder = writeTemporaryTree(files);
  const caps = [`--max-old-space-size=${HEAP_MEBIBYTES}`, `--import=${new URL('usage.mjs', import.meta.url)}`];
  try {
    const { error, signal, output } = spawnSync(process.execPath, [...caps, join(root, 'dist/keelguard.js'), ...args], {
      cwd: folder,
      env: isolatedEnvironment(folder),
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      encoding: 'utf8',
      timeout: CAP_SECONDS * 1000,
      killSignal: 'SIGKILL',
      maxBuffer: 2 ** 28,
    });
    const [, stdout, stderr, usage] = output;
    if (error) return signal && 'code' in error && error.code === 'ETIMEDOUT' ? 'it ran out of time' : error.message;
    if (!usage) return stderr?.includes('out of memory') ? 'it ran out of memory' : `it ended with ${signal}`;
    const printed = `${stdout}${stderr}`;
    if (!says.test(printed)) return `it did not print ${says}, but: ${printed.slice(-400)}`;
    return JSON.parse(usage);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
