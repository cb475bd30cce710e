// How many threads share a check, its own included.

import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { orNothing } from '@keelguard/core/object/attempt';
import { show } from '@keelguard/core/object/show';
import { MIB } from '@keelguard/core/object/sizes';
import { UserError } from '@keelguard/core/object/user-error';

/** Each thread must compile the rules anew, which less input does not repay. */
const CHARACTERS_PER_THREAD = 5 * MIB;
/** With more threads, the part that only the main one can do takes most of the time. */
const MAX_DEFAULT_THREADS = 4;
const MAX_THREADS = 16;
const PROCESS_LIMITS = '/proc/self/limits';

/** @throws UserError */
export function parseThreadCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_THREADS) return Number(text);
  throw new UserError(`expected a whole number from 1 to ${MAX_THREADS}, but found ${show(text)}`);
}

export function threadCount(characters: number, asked?: number, cores?: number): number {
  const worthwhile = 1 + Math.floor(characters / CHARACTERS_PER_THREAD);
  const count =
    asked ?? (worthwhile > 1 ? Math.min(worthwhile, cores ?? availableParallelism(), MAX_DEFAULT_THREADS) : 1);
  return count > 1 && mayLackAddressSpace() ? 1 : count;
}

/** V8 aborts the whole process if it cannot reserve a thread's addresses, as under `ulimit -v`. */
function mayLackAddressSpace(): boolean {
  return /^Max address space +\d/m.test(orNothing(() => readFileSync(PROCESS_LIMITS, 'utf8')) ?? '');
}
