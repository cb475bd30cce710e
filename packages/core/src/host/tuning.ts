// V8's defaults suit a server that runs for days. These suit a check that is over in seconds.
import { setFlagsFromString } from 'node:v8';
import { MIB } from '../manifest/limits.js';

const FLAGS = [
  // The optimising compiler takes as much time as the check itself, and most of that on inlined code.
  '--no-turbo-inlining',
  '--no-turbo-inline-array-builtins',
  // Nearly all that survives is kept to the end, so a heap that may grow fourfold only holds more garbage.
  '--heap-growing-percent=30',
];
/** Below this the flags cost more than they save: once one is changed, V8 refuses all code that was compiled ahead. */
export const LARGE_INPUT_CHARACTERS = MIB / 2;

/** It changes the whole process, so it is for a program of ours, and never for the library. */
export function tuneForLargeInput(): void {
  setFlagsFromString(FLAGS.join(' '));
}
