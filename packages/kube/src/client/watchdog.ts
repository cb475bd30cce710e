// Gives up on a silent server as a whole. Otherwise each of a thousand requests would wait out its own time limit.
import { HaltError } from './errors.js';

/** How long every request fails at once after the server is given up. A program that lives on can then try again. */
const COOLDOWN_MS = 10_000;

export class SilenceError extends HaltError {}

/** Adds up the time in which any request waits for the server, since the last one that it served. */
export class Watchdog {
  #givenUp = new AbortController();
  #waiting = 0;
  #silentMs = 0;
  #countedAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: URL,
    private readonly limitMs: number,
  ) {}

  /** Aborts with a SilenceError at the limit. */
  get signal(): AbortSignal {
    return this.#givenUp.signal;
  }

  async watch<Result>(waiting: Promise<Result>): Promise<Result> {
    this.#count(1);
    try {
      return await waiting;
    } finally {
      this.#count(-1);
    }
  }

  noteService(): void {
    this.#silentMs = 0;
    this.#countedAt = performance.now();
    this.#count(0);
  }

  #count(moreWaiting: number): void {
    const now = performance.now();
    if (this.#waiting > 0) this.#silentMs += now - this.#countedAt;
    this.#countedAt = now;
    this.#waiting += moreWaiting;
    clearTimeout(this.#timer);
    if (this.#waiting === 0 || this.signal.aborted) return;
    this.#timer = setTimeout(() => this.#giveUp(), Math.max(this.limitMs - this.#silentMs, 0));
  }

  #giveUp(): void {
    const message = `gave up on ${this.server.origin}, which has served no request for ${this.limitMs / 1000} s`;
    this.#givenUp.abort(new SilenceError(message));
    setTimeout(() => {
      this.#givenUp = new AbortController();
      this.noteService();
    }, COOLDOWN_MS).unref();
  }
}
