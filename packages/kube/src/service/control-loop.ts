import { backoffMs, pause, Waiters } from '../client/waiting.js';
import type { Service } from './service.js';

/** Keeps a storm of triggers, or another writer of the same object, from making a busy loop. */
const MIN_INTERVAL_MS = 100;

/** Work that looks at the present state and puts it right: at once, when it is triggered, and when it asks to. One run at a time. */
export class ControlLoop {
  #sleeping: AbortController | undefined;
  #started = 0;
  #wanted = 0;
  #succeeded = 0;
  readonly #waiters = new Waiters();

  /** The task reads as in "cannot TASK". The work gives the milliseconds until its next run. */
  constructor(
    private readonly service: Pick<Service, 'log' | 'signal'>,
    private readonly task: string,
    private readonly work: () => Promise<number> | number,
  ) {
    // The work may use fields that its owner's constructor has yet to set.
    queueMicrotask(() => void this.#run());
  }

  readonly trigger = (): void => {
    this.#wanted = this.#started + 1;
    this.#sleeping?.abort();
  };

  /**
   * Waits for a run that starts after this call, and succeeds.
   * @throws ClusterError if the signal aborts
   */
  async done(signal?: AbortSignal): Promise<void> {
    this.trigger();
    const wanted = this.#wanted;
    await this.#waiters.until(() => this.#succeeded >= wanted, [signal, this.service.signal]);
  }

  async #run(): Promise<void> {
    const { log, signal } = this.service;
    signal.addEventListener('abort', this.trigger);
    for (let failures = 0; !signal.aborted; ) {
      const run = ++this.#started;
      let intervalMs = 0;
      try {
        intervalMs = await this.work();
        failures = 0;
        log.trouble(this.task, undefined);
        this.#succeeded = run;
        this.#waiters.noteChange();
      } catch (error) {
        if (!signal.aborted) log.trouble(this.task, error);
        intervalMs = backoffMs(++failures);
      }
      await pause(MIN_INTERVAL_MS, signal);
      this.#sleeping = new AbortController();
      if (this.#wanted <= run) await pause(Math.max(intervalMs - MIN_INTERVAL_MS, 0), this.#sleeping.signal);
    }
  }
}
