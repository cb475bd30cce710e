// What one config's rules read of the cluster's objects: their claims and facts, and never the objects themselves.
import {
  type Contribution,
  groupKind,
  groupKindOf,
  type Holder,
  type Identity,
  identityOf,
  type KubeObject,
  Ledger,
  liveHolder,
  matchesKind,
  type Receipt,
  type RuleFinding,
  type ServerRules,
  typeOf,
} from '@keelguard/core/for-kube';
import type { ServedResource } from '../client/discovery.js';
import { type Change, ListWatch } from '../client/list-watch.js';
import { revisionOf, uidOf } from '../client/objects.js';
import type { Resource } from '../client/resource.js';
import type { Service } from '../service/service.js';

/** Short, since each watch that ends in good order shows that the inventory is current. */
const WATCH_SECONDS = 8;
/** A page's objects are all in memory at once. */
const PAGE_SIZE = 100;

/** An object has given up claims, or is gone. */
export interface Departure {
  holder: Holder;
  uid: string;
  slots: string[];
  /** It held them until this resource version, or later. */
  revision: string;
}

interface Entry extends Receipt {
  holder: Holder;
  uid: string;
  revision: string;
}

interface Feed {
  watch: ListWatch;
  entries: Map<string, Entry>;
  ended: AbortController;
}

export class Inventory {
  readonly #ledger = new Ledger([]);
  readonly #feeds = new Map<string, Feed>();

  constructor(
    private readonly service: Service,
    readonly rules: ServerRules,
    private readonly onDeparture: (departure: Departure) => void,
  ) {}

  get ledger(): Ledger {
    if (this.#ledger.unreadKinds.length > 0) this.#noteUnreadKinds();
    return this.#ledger;
  }

  get size(): number {
    return [...this.#feeds.values()].reduce((sum, { entries }) => sum + entries.size, 0);
  }

  /** Watches those of these kinds that the rules read, and no others. */
  follow(served: readonly ServedResource[]): void {
    const wanted = served.filter(
      (resource) => resource.verbs.includes('watch') && matchesKind(this.rules.needs.read, typeOf(resource)),
    );
    for (const [kind, feed] of this.#feeds) {
      const { apiVersion } = feed.watch.resource;
      if (wanted.some((resource) => groupKindOf(resource) === kind && resource.apiVersion === apiVersion)) continue;
      feed.ended.abort();
      for (const entry of feed.entries.values()) this.#ledger.remove(entry.holder, entry);
      this.#feeds.delete(kind);
    }
    for (const resource of wanted) if (!this.#feeds.has(groupKindOf(resource))) this.#open(resource);
    this.#noteUnreadKinds();
  }

  /** What it holds stays as it is. */
  stop(): void {
    for (const { ended } of this.#feeds.values()) ended.abort();
  }

  resourceOf(id: Identity): Resource | undefined {
    return this.#feeds.get(groupKind(id))?.watch.resource;
  }

  claimSlotsOf(id: Identity): readonly string[] {
    return this.#feeds.get(groupKind(id))?.entries.get(`${id.namespace}/${id.name}`)?.claimSlots ?? [];
  }

  /** The watches that may lack a change from before that moment of `performance.now()`. */
  behind(moment: number): ListWatch[] {
    return [...this.#feeds.values()].map(({ watch }) => watch).filter(({ currentAsOf }) => currentAsOf < moment);
  }

  /** @throws ClusterError if the signal aborts */
  async filled(signal: AbortSignal): Promise<void> {
    for (;;) {
      const feed = [...this.#feeds.values()].find(({ watch }) => !watch.isFilled);
      if (!feed) return;
      // A kind may cease to be served meanwhile.
      await feed.watch.catchUp(signal).catch((error) => {
        if ([...this.#feeds.values()].includes(feed)) throw error;
      });
    }
  }

  contributionOf(object: KubeObject): Contribution | undefined {
    const { pipeline } = this.rules;
    const id = identityOf(object);
    const failures: RuleFinding[] = [];
    const contribution = pipeline.contributionOf(pipeline.accept(object, id), failures);
    for (const { rule } of failures) this.service.log.error('a rule failed on a stored object', { rule, ...id });
    return contribution;
  }

  #open(resource: Resource): void {
    const { client, log } = this.service;
    const entries = new Map<string, Entry>();
    const ended = new AbortController();
    const watch = new ListWatch(client, resource, {
      watchSeconds: WATCH_SECONDS,
      pageSize: PAGE_SIZE,
      signal: ended.signal,
      onTrouble: (error) => log.trouble(`watch ${resource.plural}`, error),
      onChange: (change) => this.#record(entries, change),
    });
    this.#feeds.set(groupKindOf(resource), { watch, entries, ended });
  }

  #record(entries: Map<string, Entry>, { key, object, revision }: Change): void {
    const old = entries.get(key);
    if (old && old.revision === revisionOf(object)) return;
    if (old) this.#ledger.remove(old.holder, old);
    const contribution = object && this.contributionOf(object);
    if (object && contribution) {
      const holder = liveHolder(identityOf(object));
      const { claimSlots, factSlots } = this.#ledger.add(holder, contribution);
      entries.set(key, { holder, uid: uidOf(object), revision: revisionOf(object), claimSlots, factSlots });
    } else entries.delete(key);

    if (!old) return;
    const kept = new Set(entries.get(key)?.claimSlots);
    const slots = old.claimSlots.filter((slot) => !kept.has(slot));
    if (slots.length > 0)
      this.onDeparture({ holder: old.holder, uid: old.uid, slots, revision: revision ?? old.revision });
  }

  #noteUnreadKinds(): void {
    this.#ledger.unreadKinds = this.behind(0).map(({ resource }) => typeOf(resource));
  }
}
