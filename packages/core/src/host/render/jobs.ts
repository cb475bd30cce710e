// The renders of one run: a few at a time, and equal ones once.
import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { getOrCreate } from '../../object/maps.js';
import { MAX_AT_ONCE } from './request.js';
import type { Runner } from './runner.js';

export class Jobs {
  readonly #limit = pLimit(Math.min(availableParallelism(), MAX_AT_ONCE));
  readonly #results = new Map<string, Promise<unknown>>();
  #started = 0;

  constructor(
    readonly runner: Runner,
    private readonly onRender?: (number: number, total: number) => void,
  ) {}

  /**
   * @param inputs are all that decides the result
   * @param work must not wait for another job
   */
  once<Result>(inputs: readonly unknown[], work: () => Promise<Result>): Promise<Result> {
    const key = createHash('sha256').update(JSON.stringify(inputs)).digest('base64');
    const start = (): Promise<Result> => {
      this.onRender?.(++this.#started, this.#results.size);
      return work();
    };
    return getOrCreate(this.#results, key, () => this.#limit(start)) as Promise<Result>;
  }
}
