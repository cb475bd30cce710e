// V8's defaults suit a server that runs for days, and these a check that is over in seconds. They change the whole
// process, so they are for a program of ours and never for the library. Once a flag is changed, V8 refuses all code that
// was compiled ahead, so each waits for an input that repays it.
import { setFlagsFromString } from 'node:v8';
import { MIB } from '../manifest/limits.js';

export const LARGE_INPUT_CHARACTERS = MIB / 2;
const HUGE_INPUT_CHARACTERS = 24 * MIB;

/** Otherwise the optimising compiler takes as much time as the check itself. */
export function compileQuickly(): void {
  setFlagsFromString('--no-turbo-inlining --no-turbo-inline-array-builtins');
}

/** To be told of each text as it is read: V8 would let a heap of those grow fourfold before it next collects. */
export function heapKeeper(): (characters: number) => void {
  let room = HUGE_INPUT_CHARACTERS;
  return (characters) => {
    if (room >= 0 && characters > room) setFlagsFromString('--heap-growing-percent=15');
    room -= characters;
  };
}
