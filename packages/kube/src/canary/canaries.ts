// Reconciles CanaryWatches. A replica that stands by judges the running ones too, so that a takeover has no blind spot.
import { CANARY_WATCH, getOrCreate, isTerminating, type KubeObject } from '@keelguard/core/for-kube';
import { type Change, keyOf } from '../client/list-watch.js';
import { getObject, namespaceOf, uidOf } from '../client/objects.js';
import { addressAt } from '../client/resource.js';
import type { Right } from '../client/rights.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import type { Duty } from '../reconcile/duty.js';
import type { Term } from '../reconcile/election.js';
import { OwnKindWatch } from '../reconcile/own-kind-watch.js';
import type { Reconciler, WorkQueue } from '../reconcile/queue.js';
import { EVENT_RIGHT, rightsToReconcile } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import { Lookout } from './lookout.js';
import { Review } from './review.js';
import { UPDATE_RIGHT } from './updates.js';
import { WORKLOAD_RIGHTS, Workloads } from './workloads.js';

export const CANARY_RIGHTS: readonly Right[] = [
  ...rightsToReconcile(CANARY_WATCH),
  ...WORKLOAD_RIGHTS,
  UPDATE_RIGHT,
  EVENT_RIGHT,
];

export class Canaries implements Duty, Reconciler {
  readonly name = 'CanaryWatch';
  readonly concurrency = 8;
  readonly #watch: OwnKindWatch;
  readonly #lookouts = new Map<string, Lookout>();
  readonly #namespaces = new Map<string, { workloads: Workloads; ended: AbortController }>();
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
    return new Review(term, watch, lookout).run();
  }

  #record({ key, object }: Change): void {
    const old = this.#lookouts.get(key);
    if (old && old.uid !== uidOf(object)) this.#close(key, old);
    const lookout = object && getOrCreate(this.#lookouts, key, () => this.#open(object));
    // The leader goes by what it reads, since an event may be older than its own last write.
    if (object && (lookout !== old || !this.#term || this.#term.signal.aborted)) lookout?.follow(object);
    this.queue.add(this, key);
  }

  #open(watch: KubeObject): Lookout {
    const { client, log } = this.service;
    const [key, namespace] = [keyOf(watch), namespaceOf(watch)];
    const { workloads } = getOrCreate(this.#namespaces, namespace, () => {
      const ended = new AbortController();
      const workloads = new Workloads(client, {
        namespace,
        signal: ended.signal,
        onTrouble: ({ plural }, error) => log.trouble(`watch ${plural} in ${namespace}`, error),
      });
      return { workloads, ended };
    });
    return new Lookout(watch, workloads, () => this.queue.add(this, key));
  }

  #close(key: string, lookout: Lookout): void {
    lookout.close();
    this.#lookouts.delete(key);
    if (lookout.workloads.listeners.size > 0) return;
    const { namespace } = addressAt(CANARY_WATCH, key);
    this.#namespaces.get(namespace)?.ended.abort();
    this.#namespaces.delete(namespace);
  }
}
