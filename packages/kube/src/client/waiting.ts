import { EventEmitter, once, setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { ClusterError, HaltError, INTERRUPTED } from './errors.js';

const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 2000;
/** Node runs a timer with a longer delay at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The delay before another try of work that never gives up. The jitter keeps replicas from coming back together. */
export function backoffMs(failures: number, longestMs = LONGEST_BACKOFF_MS): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** (failures - 1), longestMs) * (1 - Math.random() / 4);
}

/** Ends early, with no error, when the signal aborts. */
export async function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  await setTimeout(milliseconds, undefined, { signal }).catch(() => {});
}

/**
 * Gives up at once when any of the signals aborts, whatever the work is waiting for, and tells the work to stop.
 * @throws ClusterError, which is the signal's reason if that is a HaltError
 */
export function untilAborted<Result>(
  given: readonly (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const signals = given.filter((signal) => signal !== undefined);
  const cause = (): ClusterError => {
    const reason: unknown = signals.find(({ aborted }) => aborted)?.reason;
    return reason instanceof HaltError ? reason : new ClusterError(INTERRUPTED);
  };
  if (signals.some(({ aborted }) => aborted)) return Promise.reject(cause());
  const own = new AbortController();
  const abort = (): void => own.abort(cause());
  // Many requests share one signal.
  setMaxListeners(0, ...signals);
  for (const signal of signals) signal.addEventListener('abort', abort);
  return new Promise<Result>((resolve, reject) => {
    own.signal.addEventListener('abort', () => reject(own.signal.reason));
    work(own.signal).then(resolve, reject);
  }).finally(() => {
    for (const signal of signals) signal.removeEventListener('abort', abort);
  });
}

/** Lets any number of callers wait for a state that someone else changes. */
export class Waiters {
  readonly #events = new EventEmitter().setMaxListeners(0);

  /** @throws ClusterError if any of the signals aborts */
  until(isReached: () => boolean, signals: readonly (AbortSignal | undefined)[]): Promise<void> {
    return untilAborted(signals, async (signal) => {
      while (!isReached()) await once(this.#events, 'changed', { signal });
    });
  }

  noteChange(): void {
    this.#events.emit('changed');
  }
}
