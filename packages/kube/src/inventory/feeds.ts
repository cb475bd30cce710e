// One watch for each of a changing set of kinds.
import { groupKindOf, type KindMatch, matchesKind, typeOf } from '@keelguard/core/for-kube';
import type { ServedResource } from '../client/discovery.js';
import { type Change, ListWatch, type ListWatchOptions } from '../client/list-watch.js';
import type { Resource } from '../client/resource.js';
import type { Service } from '../service/service.js';

/** A page's objects are all in memory at once. */
const PAGE_SIZE = 100;

export interface FeedOptions extends Pick<ListWatchOptions, 'labelSelector' | 'watchSeconds'> {
  onChange(change: Change, resource: Resource): void;
  /** For a kind that is no longer wanted. Default: each of its objects is delivered as gone. */
  onClose?(watch: ListWatch): void;
  /** A watch has been filled, has begun to fail, or works again. */
  onState?(): void;
}

export class Feeds {
  readonly #feeds = new Map<string, { watch: ListWatch; ended: AbortController }>();

  constructor(
    private readonly service: Service,
    private readonly options: FeedOptions,
  ) {}

  get all(): ListWatch[] {
    return [...this.#feeds.values()].map(({ watch }) => watch);
  }

  of(kindAndGroup: string): ListWatch | undefined {
    return this.#feeds.get(kindAndGroup)?.watch;
  }

  /** Watches these, and no others. */
  follow(wanted: readonly Resource[]): void {
    for (const [kind, { watch, ended }] of this.#feeds) {
      const { apiVersion } = watch.resource;
      if (wanted.some((resource) => groupKindOf(resource) === kind && resource.apiVersion === apiVersion)) continue;
      ended.abort();
      this.#feeds.delete(kind);
      (this.options.onClose ?? this.#deliverAsGone)(watch);
    }
    for (const resource of wanted) if (!this.#feeds.has(groupKindOf(resource))) this.#open(resource);
  }

  stop(): void {
    for (const { ended } of this.#feeds.values()) ended.abort();
  }

  readonly #deliverAsGone = ({ keys, resource }: ListWatch): void => {
    for (const key of keys) this.options.onChange({ key, object: undefined, revision: undefined }, resource);
  };

  #open(resource: Resource): void {
    const { client, log } = this.service;
    const { labelSelector, watchSeconds, onChange, onState } = this.options;
    const ended = new AbortController();
    const watch = new ListWatch(client, resource, {
      labelSelector,
      watchSeconds,
      pageSize: PAGE_SIZE,
      signal: ended.signal,
      onChange: (change) => onChange(change, resource),
      onTrouble: (error, isTurn) => {
        log.trouble(`watch ${resource.plural}`, error);
        if (isTurn) onState?.();
      },
    });
    this.#feeds.set(groupKindOf(resource), { watch, ended });
  }
}

/** Those of the served kinds that match, and can be watched. */
export function watchable(served: readonly ServedResource[], kinds: readonly KindMatch[]): ServedResource[] {
  return served.filter((resource) => resource.verbs.includes('watch') && isOfKinds(resource, kinds));
}

export function isOfKinds(resource: Resource, kinds: readonly KindMatch[]): boolean {
  return matchesKind(kinds, { ...typeOf(resource), plural: resource.plural });
}
