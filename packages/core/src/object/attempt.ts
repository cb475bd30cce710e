/** Undefined if the call throws. For one that tells bad input only so, or whose failure does no harm. */
export function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
