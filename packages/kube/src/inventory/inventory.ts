// What one config's rules read of the cluster's objects: their claims and facts, and never the objects themselves.

import { index } from '@keelguard/core/engine/judge';
import type { Contribution } from '@keelguard/core/engine/ledger';
import { type Holder, Ledger, liveHolder, type Receipt } from '@keelguard/core/engine/ledger';
import type { ServerRules } from '@keelguard/core/engine/server-rules';
import {
  groupKind,
  groupKindOf,
  type Identity,
  identityOf,
  type KubeObject,
  typeOf,
} from '@keelguard/core/object/identity';
import { getOrCreate } from '@keelguard/core/object/maps';
import type { ServedResource } from '../client/discovery.js';
import type { Change, ListWatch } from '../client/list-watch.js';
import { revisionOf, uidOf } from '../client/objects.js';
import type { Resource } from '../client/resource.js';
import { Waiters } from '../client/waiting.js';
import type { Service } from '../service/service.js';
import { Informers, watchable } from './informers.js';

/** Short, since each watch that ends in good order shows that the inventory is current. */
const WATCH_SECONDS = 8;

/** An object has given up claims, or is gone. */
export interface Departure {
  holder: Holder;
  uid: string;
  slots: string[];
  /** It held the slots until this resource version, or later. */
  revision: string;
}

interface IndexedObject extends Receipt {
  holder: Holder;
  uid: string;
  revision: string;
}

export class Inventory {
  readonly #ledger = new Ledger([]);
  readonly #informers: Informers;
  readonly #waiters = new Waiters();
  /** By kind, and then by the watch's key. */
  readonly #entries = new Map<string, Map<string, IndexedObject>>();

  constructor(
    private readonly service: Service,
    readonly rules: ServerRules,
    private readonly onDeparture: (departure: Departure) => void,
  ) {
    this.#informers = new Informers(service, {
      reader: { server: 'webhook', kinds: rules.needs.read },
      watchSeconds: WATCH_SECONDS,
      onState: () => this.#waiters.noteChange(),
      onChange: (change, resource) => this.#record(this.#entriesOf(resource), change),
      onClose: ({ resource }) => {
        for (const entry of this.#entriesOf(resource).values()) this.#ledger.remove(entry.holder, entry);
        this.#entries.delete(groupKindOf(resource));
      },
    });
  }

  get ledger(): Ledger {
    if (this.#ledger.unreadKinds.length > 0) this.#noteUnreadKinds();
    return this.#ledger;
  }

  get size(): number {
    return [...this.#entries.values()].reduce((sum, entries) => sum + entries.size, 0);
  }

  /** The kinds that the account may not list. No review waits for them. */
  get ungrantedKinds(): ReadonlySet<string> {
    return this.#informers.ungranted;
  }

  /** Watches those of these kinds that the rules read, and no others. */
  follow(served: readonly ServedResource[]): void {
    this.#informers.follow(watchable(served, this.rules.needs.read));
    this.#noteUnreadKinds();
    this.#waiters.noteChange();
  }

  /** Ends the watches, and keeps what they delivered. */
  stop(): void {
    this.#informers.stop();
  }

  resourceOf(id: Identity): Resource | undefined {
    return this.#informers.of(groupKind(id))?.resource;
  }

  claimSlotsOf(id: Identity): readonly string[] {
    return this.#entries.get(groupKind(id))?.get(`${id.namespace}/${id.name}`)?.claimSlots ?? [];
  }

  /** The watches that may lack a change from before that moment of `performance.now()`. */
  behind(moment: number): ListWatch[] {
    return this.#informers.all.filter(
      ({ currentAsOf, resource }) => currentAsOf < moment && !this.ungrantedKinds.has(groupKindOf(resource)),
    );
  }

  /** @throws ClusterError if the signal aborts */
  filled(signal: AbortSignal): Promise<void> {
    return this.#waiters.until(() => this.behind(0).length === 0, [signal]);
  }

  contributionOf(object: KubeObject): Contribution | undefined {
    const id = identityOf(object);
    const { contribution, failures } = index(this.rules, { from: 'server', object, id });
    for (const { rule } of failures) this.service.log.error({ rule, ...id }, 'a rule failed on a stored object');
    return contribution;
  }

  #entriesOf(resource: Resource): Map<string, IndexedObject> {
    return getOrCreate(this.#entries, groupKindOf(resource), () => new Map());
  }

  #record(entries: Map<string, IndexedObject>, { key, object, revision }: Change): void {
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
    this.#ledger.unreadKinds = this.#informers.all
      .filter(({ isFilled }) => !isFilled)
      .map(({ resource }) => typeOf(resource));
  }
}
