// Reconciles CanaryWatches. A replica that stands by judges the running ones too, so that a takeover has no blind spot.

import { getOrCreate } from '@keelguard/core/object/maps';
import { isTerminating } from '@keelguard/core/object/metadata';
import { attempt } from '../client/errors.js';
import { type Change, ListWatch } from '../client/list-watch.js';
import { getObject, uidOf } from '../client/objects.js';
import { addressAt, DEPLOYMENTS } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import { pause } from '../client/waiting.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import type { Controller } from '../reconcile/controller.js';
import type { Term } from '../reconcile/election.js';
import { OwnKindWatch } from '../reconcile/own-kind-watch.js';
import type { Reconciler, WorkQueue } from '../reconcile/queue.js';
import { EVENT_RIGHT, generationOf, rightsToReconcile } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import { CANARY_WATCHES, type CanaryWatch } from './canary-watch.js';
import { PeriodTracker } from './period-tracker.js';
import { reconcileOnce } from './reconciliation.js';
import { WORKLOAD_RIGHTS } from './workload-informers.js';

/** A replica that has only just got ready opens its watches in this time. */
const SUCCESSOR_START_MS = 1000;
const HAND_OVER_LIMIT_MS = 8000;

/** No write to a Deployment is among them: each namespace grants that itself. */
export const CANARY_RIGHTS: readonly Right[] = [
  ...rightsToReconcile(CANARY_WATCHES),
  ...WORKLOAD_RIGHTS,
  rightOn(DEPLOYMENTS, ['get']),
  EVENT_RIGHT,
];

export class CanaryReconciler implements Controller, Reconciler {
  readonly name = 'CanaryWatch';
  readonly concurrency = 8;
  readonly #watch: OwnKindWatch<CanaryWatch>;
  readonly #trackers = new Map<string, PeriodTracker>();
  /** For each namespace that has a CanaryWatch, what ends the watch of its Deployments. */
  readonly #namespaces = new Map<string, AbortController>();
  #term: Term | undefined;

  constructor(
    private readonly service: Service,
    private readonly queue: WorkQueue,
    served: ServedKinds,
  ) {
    this.#watch = new OwnKindWatch(service, served, CANARY_WATCHES, (change) => this.#record(change));
  }

  lead(term: Term): void {
    this.#term = term;
    for (const key of this.#trackers.keys()) this.queue.add(this, key);
  }

  followServedKinds(): void {
    this.#watch.followServedKinds();
  }

  async reconcile(key: string, term: Term): Promise<number | undefined> {
    const watch = this.#trackers.has(key) ? await getObject(term.client, addressAt(CANARY_WATCHES, key)) : undefined;
    const tracker = this.#trackers.get(key);
    if (!watch || isTerminating(watch) || tracker?.uid !== uidOf(watch)) return undefined;
    tracker.follow(watch);
    return reconcileOnce(term, watch, tracker);
  }

  /** Whether this replica, if it came to lead, would have to start a running period again. */
  get hasMissedSome(): boolean {
    return [...this.#trackers.values()].some((tracker) => tracker.analysis && tracker.closeGap(tracker.analysis));
  }

  /** For a leader that is about to stop: queues a status for each running period, from which a younger replica can carry on. */
  async handOver(): Promise<void> {
    const running = [...this.#trackers].filter(([, { analysis }]) => analysis);
    if (!this.#term || this.#term.signal.aborted || running.length === 0) return;
    await pause(SUCCESSOR_START_MS);
    const signal = AbortSignal.timeout(HAND_OVER_LIMIT_MS);
    await Promise.all(
      running.map(async ([key, tracker]) => {
        await attempt(tracker.prepareHandOver(signal));
        this.queue.add(this, key);
      }),
    );
  }

  #record({ key, object, revision }: Change<CanaryWatch>): void {
    const { namespace } = addressAt(CANARY_WATCHES, key);
    const old = this.#trackers.get(key);
    if (old && old.uid !== uidOf(object)) this.#close(key, old);
    if (!object) return;
    const onChange = (): void => this.queue.add(this, key);
    const tracker = getOrCreate(this.#trackers, key, () => new PeriodTracker(this.service.client, object, onChange));
    getOrCreate(this.#namespaces, namespace, () => this.#watchDeployments(namespace));
    // The leader goes by what it reads, since an event may be older than its own last write.
    if (tracker !== old || !this.#term || this.#term.signal.aborted)
      tracker.follow(object, tracker === old && revision !== undefined);
    // A change of the status is the controller's own, and must not cut a backoff short.
    if (tracker !== old || generationOf(object) > tracker.heardGeneration) onChange();
    tracker.heardGeneration = generationOf(object);
  }

  #watchDeployments(namespace: string): AbortController {
    const { client, log } = this.service;
    const ended = new AbortController();
    new ListWatch(client, DEPLOYMENTS, {
      namespace,
      metadataOnly: true,
      signal: ended.signal,
      onChange: ({ key }) => {
        const { name } = addressAt(DEPLOYMENTS, key);
        for (const tracker of this.#trackersIn(namespace)) tracker.noteDeployment(name);
      },
      onTrouble: (error) => log.trouble(`watch deployments in ${namespace}`, error),
    });
    return ended;
  }

  #close(key: string, tracker: PeriodTracker): void {
    const { namespace } = tracker;
    tracker.stopAnalysis();
    this.#trackers.delete(key);
    // One more reconciliation clears the key's timer and its backoff.
    this.queue.add(this, key);
    if (this.#trackersIn(namespace).length > 0) return;
    this.#namespaces.get(namespace)?.abort();
    this.#namespaces.delete(namespace);
  }

  #trackersIn(namespace: string): PeriodTracker[] {
    return [...this.#trackers.values()].filter((tracker) => tracker.namespace === namespace);
  }
}
