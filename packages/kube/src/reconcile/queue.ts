// The controller's one work queue. It holds keys, not events, and owns the backoff.
import { getOrCreate } from '@keelguard/core/object/maps';
import { UserError } from '@keelguard/core/object/user-error';
import { Counter, Gauge } from 'prom-client';
import { attempt, hasStatus } from '../client/errors.js';
import { backoffMs, LONGEST_TIMER_MS, Waiters } from '../client/waiting.js';
import type { Service } from '../service/service.js';
import type { Term } from './election.js';

const LONGEST_BACKOFF_MS = 300_000;
/** So many conflicts in a row are not logged, since two writers meet now and then. */
const QUIET_CONFLICTS = 3;

export interface Reconciler {
  /** For the log and the metrics. */
  name: string;
  /** How many of its keys may run at once. The limit is each reconciler's own, so that a slow one holds up no other. */
  concurrency: number;
  /**
   * Looks at the present state of this key, and puts it right. It never runs twice at once for one key.
   * @returns the milliseconds until it is to run again, if nothing else brings that about
   */
  reconcile(key: string, term: Term): Promise<number | undefined>;
}

/** A failed reconcile whose backoff must not exceed `retryWithinMs`. */
export class RequeueError extends UserError {
  constructor(
    message: string,
    readonly retryWithinMs: number,
  ) {
    super(message);
  }
}

interface ReconcilerQueue {
  waiting: Set<string>;
  running: Set<string>;
  timers: Map<string, NodeJS.Timeout>;
  failures: Map<string, number>;
}

export class WorkQueue {
  readonly #queues = new Map<Reconciler, ReconcilerQueue>();
  readonly #waiters = new Waiters();
  readonly #runs: Counter;
  #term: Term | undefined;

  constructor(private readonly service: Pick<Service, 'log' | 'metrics'>) {
    const registers = [service.metrics];
    this.#runs = new Counter({
      name: 'keelguard_reconciles_total',
      help: 'Runs of a reconciler, by result',
      labelNames: ['reconciler', 'result'],
      registers,
    });
    const depth: Gauge = new Gauge({
      name: 'keelguard_queue_depth',
      help: 'Keys that are waiting or being reconciled',
      labelNames: ['reconciler'],
      registers,
      collect: () => {
        for (const [{ name }, { waiting, running }] of this.#queues)
          depth.set({ reconciler: name }, waiting.size + running.size);
      },
    });
  }

  /** The queue takes work until the term ends, and then drops what is left. */
  open(term: Term): void {
    this.#term = term;
    term.signal.addEventListener('abort', () => {
      this.#term = undefined;
      for (const { waiting, timers, failures } of this.#queues.values()) {
        for (const timer of timers.values()) clearTimeout(timer);
        for (const part of [waiting, timers, failures]) part.clear();
      }
    });
  }

  add(reconciler: Reconciler, key: string): void {
    if (!this.#term) return;
    const queue = this.#queueOf(reconciler);
    queue.waiting.add(key);
    // The caller finishes its own change first.
    queueMicrotask(() => this.#dispatch(reconciler, queue));
  }

  /** Waits until no key is waiting or running, or until the time limit. */
  async idle(limitMs: number): Promise<void> {
    const isIdle = ({ waiting, running }: ReconcilerQueue): boolean => waiting.size + running.size === 0;
    await attempt(this.#waiters.until(() => [...this.#queues.values()].every(isIdle), [AbortSignal.timeout(limitMs)]));
  }

  #queueOf(reconciler: Reconciler): ReconcilerQueue {
    return getOrCreate(this.#queues, reconciler, (): ReconcilerQueue => {
      for (const result of ['success', 'failure']) this.#runs.inc({ reconciler: reconciler.name, result }, 0);
      return { waiting: new Set(), running: new Set(), timers: new Map(), failures: new Map() };
    });
  }

  #dispatch(reconciler: Reconciler, queue: ReconcilerQueue): void {
    for (const key of queue.waiting) {
      if (!this.#term || queue.running.size >= reconciler.concurrency) return;
      if (queue.running.has(key)) continue;
      queue.waiting.delete(key);
      queue.running.add(key);
      clearTimeout(queue.timers.get(key));
      queue.timers.delete(key);
      void this.#run(reconciler, queue, key, this.#term);
    }
  }

  async #run(reconciler: Reconciler, queue: ReconcilerQueue, key: string, term: Term): Promise<void> {
    const task = `reconcile ${reconciler.name} ${key}`;
    let requeueAfterMs: number | undefined;
    try {
      requeueAfterMs = await reconciler.reconcile(key, term);
      if (queue.failures.delete(key)) this.service.log.trouble(task, undefined);
      this.#runs.inc({ reconciler: reconciler.name, result: 'success' });
    } catch (error) {
      if (!term.signal.aborted) {
        const failures = (queue.failures.get(key) ?? 0) + 1;
        queue.failures.set(key, failures);
        if (!hasStatus(error, 409) || failures > QUIET_CONFLICTS) this.service.log.trouble(task, error);
        this.#runs.inc({ reconciler: reconciler.name, result: 'failure' });
        requeueAfterMs = backoffMs(
          failures,
          Math.min(error instanceof RequeueError ? error.retryWithinMs : Infinity, LONGEST_BACKOFF_MS),
        );
      }
    }
    if (requeueAfterMs !== undefined && !term.signal.aborted)
      queue.timers.set(
        key,
        setTimeout(() => this.add(reconciler, key), Math.min(requeueAfterMs, LONGEST_TIMER_MS)),
      );
    queue.running.delete(key);
    this.#waiters.noteChange();
    // Work that needs no request would otherwise keep the watches and the Lease waiting.
    setImmediate(() => this.#dispatch(reconciler, queue));
  }
}
