// Follows the objects of one kind for as long as it is wanted, whatever the server or the connection does.

import type { JsonObject } from '@keelguard/core/object/json';
import { type Client, withSignal } from './client.js';
import { ApiError, hasStatus, NoAnswerError } from './errors.js';
import {
  acceptAs,
  currentRevision,
  isLater,
  type ListOptions,
  nameOf,
  namespaceOf,
  pagesOf,
  revisionOf,
  selectorsOf,
} from './objects.js';
import { collectionPath, type LiveObject, type Resource } from './resource.js';
import { backoffMs, pause, untilAborted, Waiters } from './waiting.js';

const DEFAULT_WATCH_SECONDS = 60;
/** A watch that outlasts its time by this much is on a dead connection. */
const GRACE_MS = 3000;
/** The server sends a bookmark two seconds before a watch ends, so no shorter watch proves that nothing is missing. */
const SHORT_WATCH_SECONDS = 3;
const SHORTEST_HEALTHY_WATCH_MS = 1000;
/** A server answers 429 while it fills its cache of a kind, as for every new CRD. So many tries take about eight seconds. */
const WATCHES_PUT_OFF_QUIETLY = 8;

type WatchEvent<Live> =
  | { type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK'; object: Live }
  | { type: 'ERROR'; object: { code: number; message?: string } };

export interface Change<Live = LiveObject> {
  /** `NAMESPACE/NAME` */
  key: string;
  /** Undefined if it is gone. */
  object: Live | undefined;
  /** The resource version of the change itself. Undefined if a list found it, some time later. */
  revision: string | undefined;
}

export interface ListWatchOptions<Live = LiveObject> extends ListOptions {
  signal: AbortSignal;
  /** How long each watch request lasts, which is how long a dead connection can go unnoticed. */
  watchSeconds?: number;
  /** Lists again only if the server has lost events, since a new list skips the states in between. */
  everyEvent?: boolean;
  /** The longest backoff between two tries that fail. */
  longestRestMs?(): number | undefined;
  /** The watch cannot go on from its last event, and is about to list again. */
  onGap?(): void;
  /** After a new list, it is also called for objects that have not changed. */
  onChange(change: Change<Live>): void;
  /** Gets each failure that is not routine, and undefined when it works again. `isTurn` marks the first call, and a change between the two. */
  onTrouble(error: Error | undefined, isTurn: boolean): void;
}

export class ListWatch<Live extends LiveObject = LiveObject> {
  /** Every change before this moment of `performance.now()` has been delivered. */
  currentAsOf = Number.NEGATIVE_INFINITY;
  /** Why it is behind, if that is known. */
  failure: Error | undefined;
  /** The keys of the objects that exist. */
  readonly keys = new Set<string>();
  /** The resource version of the last list. */
  listedAt = '';
  /** While it recovers from a failure: a change that is delivered now may be as old as this moment. */
  behindSince: number | undefined;
  #wantedAsOf = Number.NEGATIVE_INFINITY;
  /** Where the next watch starts. Undefined if a list must come first. */
  #revision: string | undefined;
  /** An event later than this revision shows that all changes before the moment have been delivered. */
  #horizon: { revision: string; moment: number } | undefined;
  #watching: AbortController | undefined;
  #works: boolean | undefined;
  readonly #waiters = new Waiters();

  constructor(
    private readonly client: Client,
    readonly resource: Resource<Live>,
    private readonly options: ListWatchOptions<Live>,
  ) {
    void this.#run();
  }

  get isFilled(): boolean {
    return Number.isFinite(this.currentAsOf);
  }

  /**
   * Waits until every change before that moment is delivered, by a new list if need be. With no moment, for the first list.
   * @throws ClusterError if the signal aborts
   */
  async catchUp(signal: AbortSignal, moment = 0): Promise<void> {
    if (this.isCurrentAsOf(moment)) return;
    await this.#waiters.until(() => this.currentAsOf >= moment, [signal, this.options.signal]);
  }

  /** Whether every change before that moment is delivered. If not, it starts to catch up. */
  isCurrentAsOf(moment: number): boolean {
    if (this.currentAsOf >= moment) return true;
    if (!this.#isBehind) this.#watching?.abort();
    this.#wantedAsOf = Math.max(this.#wantedAsOf, moment);
    return false;
  }

  /**
   * The resource version that the server has now, whatever has been delivered.
   * @throws ClusterError
   */
  serverRevision(signal: AbortSignal): Promise<string> {
    return currentRevision(withSignal(this.client, signal), this.resource, this.options);
  }

  get #isBehind(): boolean {
    return this.currentAsOf < this.#wantedAsOf;
  }

  async #run(): Promise<void> {
    const { signal, everyEvent, watchSeconds = DEFAULT_WATCH_SECONDS } = this.options;
    let timesPutOff = 0;
    for (let failures = 0; !signal.aborted; ) {
      const started = performance.now();
      try {
        if (everyEvent && this.#revision !== undefined && this.#isBehind) await this.#catchUpByEvents();
        else if (this.#revision === undefined || this.#isBehind) {
          await this.#list();
          // A slow list is behind when it ends, and another would be too.
          if (performance.now() - started > SHORT_WATCH_SECONDS * 1000) await this.#watch(SHORT_WATCH_SECONDS);
        }
        // A short watch shows sooner that a failure is over.
        if (!this.#isBehind) await this.#watchUntilInterrupted(this.failure ? SHORT_WATCH_SECONDS : watchSeconds);
        timesPutOff = 0;
      } catch (error) {
        if (signal.aborted) return;
        const hasHung = error instanceof NoAnswerError && error.code === undefined;
        this.behindSince ??= hasHung ? started : performance.now();
        const mustList = everyEvent ? refusesRevision(error) : error instanceof ApiError && !hasStatus(error, 429, 503);
        if (mustList && this.#revision !== undefined) {
          this.#revision = undefined;
          this.options.onGap?.();
        }
        // A list that fails with 429 has been retried by the client already, so only a watch counts here.
        const isPutOff = hasStatus(error, 429) && this.#revision !== undefined;
        if (isPutOff) timesPutOff++;
        // The server forgets old versions as a matter of course.
        const isRoutine = hasStatus(error, 410) || (isPutOff && timesPutOff <= WATCHES_PUT_OFF_QUIETLY);
        if (!isRoutine) this.#report(error as Error);
      }
      const isHealthy = performance.now() - started >= SHORTEST_HEALTHY_WATCH_MS;
      failures = isHealthy ? 0 : failures + 1;
      if (failures > 0) await pause(backoffMs(failures, this.options.longestRestMs?.()), signal);
    }
  }

  /** The server sends no bookmark if it had no news just then, so a watch that gets an event later proves nothing. */
  async #catchUpByEvents(): Promise<void> {
    await this.#watchUntilInterrupted(SHORT_WATCH_SECONDS);
    if (!this.#isBehind || this.#horizon) return;
    const moment = performance.now();
    this.#horizon = { moment, revision: await this.serverRevision(this.options.signal) };
  }

  async #list(): Promise<void> {
    const started = performance.now();
    const missing = new Set(this.keys);
    let revision = '';
    this.#revision = undefined;
    for await (const page of pagesOf(withSignal(this.client, this.options.signal), this.resource, this.options)) {
      for (const object of page.objects) {
        missing.delete(keyOf(object));
        this.#deliver({ key: keyOf(object), object, revision: undefined });
      }
      revision = page.revision;
    }
    for (const key of missing) this.#deliver({ key, object: undefined, revision: undefined });
    this.#revision = revision;
    this.listedAt = revision;
    this.#advanceTo(started);
  }

  #watchUntilInterrupted(watchSeconds: number): Promise<void> {
    this.#watching = new AbortController();
    return this.#watch(watchSeconds, this.#watching.signal);
  }

  async #watch(watchSeconds: number, interruption?: AbortSignal): Promise<void> {
    const { namespace = '', metadataOnly } = this.options;
    const started = performance.now();
    let isQuiet = true;
    const onEvent = (event: JsonObject): void => {
      isQuiet = false;
      this.#take(event as WatchEvent<Live>);
      // A bookmark comes behind all that the server had to send when the watch began.
      if (event.type === 'BOOKMARK') this.#advanceTo(started);
      else if (this.#horizon && isLater(this.#revision ?? '', this.#horizon.revision))
        this.#advanceTo(this.#horizon.moment);
    };
    try {
      await untilAborted([interruption, this.options.signal], (signal) =>
        this.client.send({
          method: 'GET',
          path: collectionPath(this.resource, namespace),
          query: {
            ...selectorsOf(this.options),
            watch: 'true',
            allowWatchBookmarks: 'true',
            resourceVersion: this.#revision,
            timeoutSeconds: String(watchSeconds),
          },
          headers: {
            'accept-encoding': 'identity',
            ...(metadataOnly && { accept: acceptAs('PartialObjectMetadata') }),
          },
          timeLimitMs: watchSeconds * 1000 + GRACE_MS,
          urgent: true,
          signal,
          onEvent,
        }),
      );
      if (isQuiet && performance.now() - started >= watchSeconds * 1000) this.#advanceTo(started);
    } catch (error) {
      if (!interruption?.aborted) throw error;
    }
  }

  #advanceTo(moment: number): void {
    this.currentAsOf = moment;
    this.behindSince = undefined;
    this.#horizon = undefined;
    if (this.#isBehind) this.#watching?.abort();
    this.#report(undefined);
    this.#waiters.noteChange();
  }

  #report(failure: Error | undefined): void {
    const isTurn = this.#works !== !failure;
    this.#works = !failure;
    this.failure = failure;
    this.options.onTrouble(failure, isTurn);
  }

  #take({ type, object: content }: WatchEvent<Live>): void {
    if (type === 'ERROR') throw new ApiError(content.code, content.message ?? '', content);
    const revision = revisionOf(content);
    if (type !== 'BOOKMARK') {
      const { apiVersion, kind } = this.resource;
      const object = type === 'DELETED' ? undefined : Object.assign(content, { apiVersion, kind });
      this.#deliver({ key: keyOf(content), object, revision });
    }
    this.#revision = revision || undefined;
  }

  #deliver(change: Change<Live>): void {
    if (change.object) this.keys.add(change.key);
    else this.keys.delete(change.key);
    this.options.onChange(change);
  }
}

/** Whether the watch's resource version is older than all that the server remembers, or, after a restore of its data, newer. */
function refusesRevision(error: unknown): boolean {
  if (!(error instanceof ApiError)) return false;
  return error.status === 410 || error.causes.some(({ reason }) => reason === 'ResourceVersionTooLarge');
}

function keyOf(object: JsonObject): string {
  return `${namespaceOf(object)}/${nameOf(object)}`;
}
