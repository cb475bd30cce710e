/** Undefined if the call throws. For one that tells bad input only so, or whose failure does no harm. */
export function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** As `Promise.all`, but all end before one throws, so that no program outlives the folder that it reads. */
export async function allOf<Result>(work: readonly Promise<Result>[]): Promise<Result[]> {
  return (await Promise.allSettled(work)).map((one) => {
    if (one.status === 'rejected') throw one.reason;
    return one.value;
  });
}
