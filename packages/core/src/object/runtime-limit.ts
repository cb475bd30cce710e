// A result that rests on the size of the stack, or of the longest string or list, may differ from thread to thread.
let wasMet = false;

/** For a catch that turns the error into a result. It notes that this thread has met such a limit. */
export function isRuntimeLimit(error: unknown): boolean {
  wasMet ||= error instanceof RangeError;
  return error instanceof RangeError;
}

export function hasMetRuntimeLimit(): boolean {
  return wasMet;
}
