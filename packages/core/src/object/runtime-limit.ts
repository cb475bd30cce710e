// A result that rests on the size of the stack, or of the longest string or list, may differ from thread to thread.
let wasMet = false;

/** For a catch that makes a result of the error. */
export function isRuntimeLimit(error: unknown): boolean {
  wasMet ||= error instanceof RangeError;
  return error instanceof RangeError;
}

export function hasMetRuntimeLimit(): boolean {
  return wasMet;
}
