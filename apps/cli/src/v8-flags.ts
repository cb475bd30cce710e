// V8's defaults suit a server that runs for days, and these a command that is over in seconds. They change the whole
// process, so they are for a program of ours and never for the library. Once a flag is changed, V8 refuses all code that
// was compiled ahead, so each waits for an input that repays it. Node warns against changing flags after the start; these
// only steer when and how much is optimised or collected, and are known to work in Node 20, 22 and 24.
import { setFlagsFromString } from 'node:v8';
import { MIB } from '@keelguard/core/object/sizes';

const TINY_INPUT_CHARACTERS = 4096;
const SMALL_INPUT_CHARACTERS = MIB / 16;
const LARGE_INPUT_CHARACTERS = MIB / 2;
const HUGE_INPUT_CHARACTERS = 24 * MIB;

/** Inlines less. Otherwise the optimising compiler takes as much time as the work itself. */
export function compileQuickly(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=60 --max-inlined-bytecode-size-absolute=200');
  setFlagsFromString('--no-turbo-inline-array-builtins');
}

/** Only the very hottest code is optimised. Later versions of Node have no such flag. */
function compileLate(): void {
  if (process.version.startsWith('v20.')) setFlagsFromString('--interrupt-budget=800000');
}

/** For a check that works alone. A small one would end before its loops are optimised, and Node waits for that. */
export function compileFor(characters: number): void {
  if (characters >= LARGE_INPUT_CHARACTERS) compileQuickly();
  else if (characters > TINY_INPUT_CHARACTERS && characters < SMALL_INPUT_CHARACTERS) compileLate();
}

/** For a command that mostly waits for answers, and runs much code a few thousand times. */
export function compileSparingly(): void {
  compileQuickly();
  compileLate();
}

/** Gives a function to tell of each text as it is read. V8 would let a huge heap grow fourfold before it next collects. */
export function heapGrowthLimiter(): (characters: number) => void {
  let room = HUGE_INPUT_CHARACTERS;
  return (characters) => {
    if (room >= 0 && characters > room) setFlagsFromString('--heap-growing-percent=15');
    room -= characters;
  };
}
