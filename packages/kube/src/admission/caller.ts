/** Whoever waits for the answer to a review. */
export interface Caller {
  hasGone(): boolean;
}

/** Ends the work on a review whose answer nobody would read. */
export class AbandonedError extends Error {}

/** @throws AbandonedError */
export function assertWaiting(caller: Caller): void {
  if (caller.hasGone()) throw new AbandonedError();
}
