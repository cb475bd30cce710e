// Shares the one thread among reviews. A rule cannot be interrupted, so all that helps is their order, and a rest between them.
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { AbandonedError, assertWaiting, type Caller } from './caller.js';
import { CostModel } from './cost-model.js';
import type { Features } from './features.js';

/** A round starts no more work after this long. */
const ROUND_MS = 50;
const NEGLIGIBLE_MS = 1;
/** Long enough for a peer's next packet, as in a TLS handshake. */
const QUIET_MS = 10;
const QUIET_UTILIZATION = 0.1;
/** A rest is kept short, since cheap reviews wait through it too. */
const REST_LIMIT_MS = 200;
/** A burst opens a connection for each review, and a cheap one may be behind all of those handshakes. */
const BUSY_REST_LIMIT_MS = 600;
const BUSY_UTILIZATION = 0.3;
/** Every so many rounds start with the review that has waited longest, so that none starves. */
const OLDEST_EVERY = 4;

/** What the queue knows of a review. */
export interface QueueItem {
  caller: Caller;
  /** Asked for only while reviews are slow. */
  features(): Features;
}

interface Job {
  item: QueueItem;
  features: Features | undefined;
  /** Undefined until it has run. */
  tookMs: number | undefined;
  run(): void;
  reject(error: unknown): void;
}

export class ReviewQueue {
  /** The oldest first. */
  #waiting: Job[] = [];
  #costs = new CostModel();
  #isServing = false;

  /** `unanswered` counts the reviews that wait here, and also those that wait for the cluster. */
  constructor(private readonly unanswered: () => number) {}

  /** @throws AbandonedError in place of the work, if the caller has gone by its turn */
  inTurn<Result>(item: QueueItem, work: () => Result | Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, features: undefined, tookMs: undefined, run: () => resolve(work()), reject });
      if (!this.#isServing) void this.#serve();
    });
  }

  async #serve(): Promise<void> {
    this.#isServing = true;
    for (let round = 1; this.#waiting.length > 0; round++) {
      // The first round takes the reviews that are handed in together, and each later one those that have arrived since.
      await (round === 1 ? Promise.resolve() : setImmediate());
      const jobs = this.#lineUp(round % OLDEST_EVERY === 0);
      const tookMs = await this.#runRound(jobs);
      this.#waiting = this.#waiting.filter((job) => job.tookMs === undefined);
      if (tookMs >= ROUND_MS) {
        this.#charge(jobs);
        await this.#rest(tookMs);
      } else if (!this.#costs.isEmpty) this.#costs = new CostModel();
    }
    this.#isServing = false;
  }

  #lineUp(startsWithOldest: boolean): Job[] {
    if (this.#costs.isEmpty) return this.#waiting;
    this.#waiting = this.#waiting.filter(({ item, reject }) => {
      const hasGone = item.caller.hasGone();
      if (hasGone) reject(new AbandonedError());
      return !hasGone;
    });
    const [first, rest] = startsWithOldest ? [this.#waiting.slice(0, 1), this.#waiting.slice(1)] : [[], this.#waiting];
    // Among equals the newest goes first, since in a lasting overload the oldest is about to time out.
    const ranked = rest.map((job) => ({ job, score: this.#costs.scoreOf(featuresOfJob(job)) })).reverse();
    return [...first, ...ranked.sort((a, b) => a.score - b.score).map(({ job }) => job)];
  }

  /** Gives the time that the work took. */
  async #runRound(jobs: readonly Job[]): Promise<number> {
    let tookMs = 0;
    for (const job of jobs) {
      job.tookMs = timed(job);
      tookMs += job.tookMs;
      if (tookMs >= ROUND_MS) break;
      // The next review may be slow, so this answer is sent first.
      if (!this.#costs.isEmpty) await setImmediate();
    }
    return tookMs;
  }

  #charge(jobs: readonly Job[]): void {
    this.#costs.fade();
    for (const job of jobs)
      if (job.tookMs && job.tookMs > NEGLIGIBLE_MS) this.#costs.charge(featuresOfJob(job), job.tookMs);
  }

  /** Leaves the event loop to others: probes, new connections, watches and claims each need many turns of the event loop. */
  async #rest(workedMs: number): Promise<void> {
    const started = performance.now();
    for (;;) {
      const before = performance.eventLoopUtilization();
      await sleep(QUIET_MS);
      const { utilization } = performance.eventLoopUtilization(before);
      if (utilization < QUIET_UTILIZATION && this.unanswered() <= this.#waiting.length) return;
      const limitMs = utilization > BUSY_UTILIZATION ? BUSY_REST_LIMIT_MS : Math.min(workedMs, REST_LIMIT_MS);
      if (performance.now() - started >= limitMs) return;
    }
  }
}

function timed(job: Job): number {
  const started = performance.now();
  try {
    assertWaiting(job.item.caller);
    job.run();
  } catch (error) {
    job.reject(error);
  }
  return performance.now() - started;
}

function featuresOfJob(job: Job): Features {
  job.features ??= job.item.features();
  return job.features;
}
