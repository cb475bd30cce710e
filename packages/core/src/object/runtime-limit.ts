// A result that rests on the size of the stack, or of the longest string or list, may differ from thread to thread.
let wasMet = false;

/** To be asked by a catch that turns the error into a result. */
export function isRuntimeLimit(error: unknown): boolean {
  wasMet ||= error instanceof RangeError;
  return error instanceof RangeError;
}

export function hasMetRuntimeLimit(): boolean {
  return wasMet;
}
