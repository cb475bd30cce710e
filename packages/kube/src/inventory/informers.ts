// One watch for each of a changing set of kinds.
import { groupKindOf, typeOf } from '@keelguard/core/object/identity';
import { type KindMatch, matchesKind } from '@keelguard/core/object/rule';
import type { ServedResource } from '../client/discovery.js';
import { isForbidden } from '../client/errors.js';
import { type Change, ListWatch, type ListWatchOptions } from '../client/list-watch.js';
import { type LiveObject, qualifiedPlural, type Resource } from '../client/resource.js';
import type { Service } from '../service/service.js';
import { commandsToAggregate, grantedKinds, type ServerName } from './kind-rights.js';

/** A page's objects are all in memory at once. */
const PAGE_SIZE = 100;
/** A wildcard can cover hundreds of kinds that nobody means to grant, so all of them together are retried once in this time. */
const REST_PER_UNGRANTED_MS = 200;
const SHORTEST_UNGRANTED_REST_MS = 2000;

export interface InformersOptions<Live> extends Pick<ListWatchOptions, 'labelSelector' | 'watchSeconds'> {
  /** The server that reads, and the kinds that its rules ask for: with these, a 403 is logged with its remedy. */
  reader?: { server: ServerName; kinds: readonly KindMatch[] };
  onChange(change: Change<Live>, resource: Resource): void;
  /** For a kind that is no longer wanted. Default: each of its objects is delivered as gone. */
  onClose?(watch: ListWatch): void;
  /** A watch has been filled, has begun to fail, is found to be ungranted, or works again. */
  onState?(): void;
}

export class Informers<Live extends LiveObject = LiveObject> {
  readonly #informers = new Map<string, { watch: ListWatch; ended: AbortController }>();
  readonly #ungranted = new Set<string>();

  constructor(
    private readonly service: Service,
    private readonly options: InformersOptions<Live>,
  ) {}

  get all(): ListWatch[] {
    return [...this.#informers.values()].map(({ watch }) => watch);
  }

  /** Each `KIND.GROUP` that only a wildcard covers, and that the account may not list. */
  get ungranted(): ReadonlySet<string> {
    return this.#ungranted;
  }

  of(kindAndGroup: string): ListWatch | undefined {
    return this.#informers.get(kindAndGroup)?.watch;
  }

  /** Watches these resources, and no others. */
  follow(wanted: readonly Resource<Live>[]): void {
    for (const [kind, { watch, ended }] of this.#informers) {
      const { apiVersion } = watch.resource;
      if (wanted.some((resource) => groupKindOf(resource) === kind && resource.apiVersion === apiVersion)) continue;
      ended.abort();
      this.#informers.delete(kind);
      this.#ungranted.delete(kind);
      (this.options.onClose ?? this.#deliverAsGone)(watch);
    }
    for (const resource of wanted) if (!this.#informers.has(groupKindOf(resource))) this.#open(resource);
  }

  stop(): void {
    for (const { ended } of this.#informers.values()) ended.abort();
  }

  readonly #deliverAsGone = ({ keys, resource }: ListWatch): void => {
    for (const key of keys) this.options.onChange({ key, object: undefined, revision: undefined }, resource);
  };

  #open(resource: Resource<Live>): void {
    const { client } = this.service;
    const { labelSelector, watchSeconds, onChange, onState } = this.options;
    const ended = new AbortController();
    const watch = new ListWatch(client, resource, {
      labelSelector,
      watchSeconds,
      pageSize: PAGE_SIZE,
      signal: ended.signal,
      onChange: (change) => onChange(change, resource),
      longestRestMs: () =>
        this.#ungranted.has(groupKindOf(resource))
          ? Math.max(this.#ungranted.size * REST_PER_UNGRANTED_MS, SHORTEST_UNGRANTED_REST_MS)
          : undefined,
      onTrouble: (error, isTurn) => {
        const ungranted = this.#ungranted.size;
        this.#noteTrouble(resource, error);
        if (isTurn || this.#ungranted.size !== ungranted) onState?.();
      },
    });
    this.#informers.set(groupKindOf(resource), { watch, ended });
  }

  #noteTrouble(resource: Resource, error: Error | undefined): void {
    const { log } = this.service;
    const { reader } = this.options;
    const [kind, task] = [groupKindOf(resource), `watch ${qualifiedPlural(resource)}`];
    if (isForbidden(error) && this.#ungranted.has(kind)) return;
    if (!reader || !isForbidden(error) || isOfKinds(resource, grantedKinds(reader.kinds))) {
      if (!error && this.#ungranted.delete(kind)) log.info(`can ${task} now`);
      log.trouble(task, error);
    } else {
      this.#ungranted.add(kind);
      const commands = commandsToAggregate(reader.server, resource);
      log.warn(`cannot ${task}, which a wildcard covers; to grant it, run: ${commands}`);
    }
  }
}

/** Those of the served kinds that match, and can be watched. */
export function watchable(served: readonly ServedResource[], kinds: readonly KindMatch[]): ServedResource[] {
  return served.filter((resource) => resource.verbs.includes('watch') && isOfKinds(resource, kinds));
}

export function isOfKinds(resource: Resource, kinds: readonly KindMatch[]): boolean {
  return matchesKind(kinds, { ...typeOf(resource), plural: resource.plural });
}
