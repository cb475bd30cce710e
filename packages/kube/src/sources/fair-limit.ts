import { getOrCreate } from '@keelguard/core/object/maps';
import pLimit, { type LimitFunction } from 'p-limit';

/** Limits the work that runs at once, and gives no namespace more than half of it. */
export class FairLimit {
  readonly #overall: LimitFunction;
  readonly #shares = new Map<string, { limit: LimitFunction; users: number }>();

  constructor(private readonly concurrency: number) {
    this.#overall = pLimit(concurrency);
  }

  /** The signal ends the wait for a turn. Work that has begun is awaited. */
  run<Result>(namespace: string, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = (): void => reject(signal.reason);
      signal.addEventListener('abort', giveUp);
      this.#inTurn(namespace, () => {
        signal.removeEventListener('abort', giveUp);
        signal.throwIfAborted();
        return work();
      }).then(resolve, reject);
    });
  }

  async #inTurn<Result>(namespace: string, work: () => Promise<Result>): Promise<Result> {
    const share = getOrCreate(this.#shares, namespace, () => ({ limit: pLimit(this.concurrency / 2), users: 0 }));
    share.users++;
    try {
      return await share.limit(() => this.#overall(work));
    } finally {
      if (--share.users === 0) this.#shares.delete(namespace);
    }
  }
}
