// Notices that the process did not run, as on a frozen or throttled machine. What arrives after that may be as old as the stall.
const BEAT_MS = 250;
const STALL_MS = 1000;

export class StallDetector {
  #lastBeat = performance.now();
  #last = { from: Infinity, until: -Infinity };

  constructor(signal: AbortSignal) {
    const timer = setInterval(() => this.#beat(), BEAT_MS).unref();
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  /** The moment of `performance.now()` at which a stall began that has only just ended, or else the present. */
  get lagsTo(): number {
    const now = this.#beat();
    return now < this.#last.until + STALL_MS ? this.#last.from : now;
  }

  #beat(): number {
    const now = performance.now();
    if (now - this.#lastBeat > STALL_MS) this.#last = { from: this.#lastBeat, until: now };
    this.#lastBeat = now;
    return now;
  }
}
