// Reconciles CanaryWatches. A replica that stands by judges the running ones too, so that a takeover has no blind spot.

import { getOrCreate } from '@keelguard/core/object/maps';
import { isTerminating } from '@keelguard/core/object/metadata';
import { CANARY_WATCH } from '@keelguard/core/schema/own/index';
import { attempt } from '../client/errors.js';
import { type Change, ListWatch } from '../client/list-watch.js';
import { getObject, uidOf } from '../client/objects.js';
import { addressAt, DEPLOYMENTS } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import { pause } from '../client/waiting.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import type { Duty } from '../reconcile/duty.js';
import type { Term } from '../reconcile/election.js';
import { OwnKindWatch } from '../reconcile/own-kind-watch.js';
import type { Reconciler, WorkQueue } from '../reconcile/queue.js';
import { EVENT_RIGHT, generationOf, rightsToReconcile } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import { Lookout } from './lookout.js';
import { review } from './review.js';
import { WORKLOAD_RIGHTS } from './workloads.js';

/** A replica that has only just got ready opens its watches in this time. */
const SUCCESSOR_START_MS = 1000;
const HAND_OVER_LIMIT_MS = 8000;

/** No write to a Deployment is among them: each namespace grants that itself. */
export const CANARY_RIGHTS: readonly Right[] = [
  ...rightsToReconcile(CANARY_WATCH),
  ...WORKLOAD_RIGHTS,
  rightOn(DEPLOYMENTS, ['get']),
  EVENT_RIGHT,
];

export class Canaries implements Duty, Reconciler {
  readonly name = 'CanaryWatch';
  readonly concurrency = 8;
  readonly #watch: OwnKindWatch;
  readonly #lookouts = new Map<string, Lookout>();
  /** For each namespace that has a CanaryWatch, what ends the watch of its Deployments. */
  readonly #namespaces = new Map<string, AbortController>();
  #term: Term | undefined;

  constructor(
    private readonly service: Service,
    private readonly queue: WorkQueue,
    served: ServedKinds,
  ) {
    this.#watch = new OwnKindWatch(service, served, CANARY_WATCH, (change) => this.#record(change));
  }

  lead(term: Term): void {
    this.#term = term;
    for (const key of this.#lookouts.keys()) this.queue.add(this, key);
  }

  followServedKinds(): void {
    this.#watch.followServedKinds();
  }

  async reconcile(key: string, term: Term): Promise<number | undefined> {
    const watch = this.#lookouts.has(key) ? await getObject(term.client, addressAt(CANARY_WATCH, key)) : undefined;
    const lookout = this.#lookouts.get(key);
    if (!watch || isTerminating(watch) || lookout?.uid !== uidOf(watch)) return undefined;
    lookout.follow(watch);
    return review(term, watch, lookout);
  }

  /** As the leader, it would have to start a running period again. */
  get hasMissedSome(): boolean {
    return [...this.#lookouts.values()].some((lookout) => lookout.trial && lookout.closeGap(lookout.trial));
  }

  /** For a leader that is about to stop: queues a status for each running period, from which a younger replica can carry on. */
  async handOver(): Promise<void> {
    const running = [...this.#lookouts].filter(([, { trial }]) => trial);
    if (!this.#term || this.#term.signal.aborted || running.length === 0) return;
    await pause(SUCCESSOR_START_MS);
    const signal = AbortSignal.timeout(HAND_OVER_LIMIT_MS);
    await Promise.all(
      running.map(async ([key, lookout]) => {
        await attempt(lookout.prepareHandOver(signal));
        this.queue.add(this, key);
      }),
    );
  }

  #record({ key, object, revision }: Change): void {
    const { namespace } = addressAt(CANARY_WATCH, key);
    const old = this.#lookouts.get(key);
    if (old && old.uid !== uidOf(object)) this.#close(key, old);
    if (!object) return;
    const onChange = (): void => this.queue.add(this, key);
    const lookout = getOrCreate(this.#lookouts, key, () => new Lookout(this.service.client, object, onChange));
    getOrCreate(this.#namespaces, namespace, () => this.#watchDeployments(namespace));
    // The leader goes by what it reads, since an event may be older than its own last write.
    if (lookout !== old || !this.#term || this.#term.signal.aborted)
      lookout.follow(object, lookout === old && revision !== undefined);
    // A change of the status is the controller's own, and must not cut a backoff short.
    if (lookout !== old || generationOf(object) > lookout.heardGeneration) onChange();
    lookout.heardGeneration = generationOf(object);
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
        for (const lookout of this.#lookoutsIn(namespace)) lookout.noteDeployment(name);
      },
      onTrouble: (error) => log.trouble(`watch deployments in ${namespace}`, error),
    });
    return ended;
  }

  #close(key: string, lookout: Lookout): void {
    const { namespace } = lookout;
    lookout.dropTrial();
    this.#lookouts.delete(key);
    // The run clears its timer and its backoff.
    this.queue.add(this, key);
    if (this.#lookoutsIn(namespace).length > 0) return;
    this.#namespaces.get(namespace)?.abort();
    this.#namespaces.delete(namespace);
  }

  #lookoutsIn(namespace: string): Lookout[] {
    return [...this.#lookouts.values()].filter((lookout) => lookout.namespace === namespace);
  }
}
