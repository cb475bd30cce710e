// Reconciles SyncSources: at each interval, and at each change of a spec.

import { isTerminating } from '@keelguard/core/object/metadata';
import { UserError } from '@keelguard/core/object/user-error';
import type { Change } from '../client/list-watch.js';
import { getObject, uidOf } from '../client/objects.js';
import { addressAt } from '../client/resource.js';
import type { Right } from '../client/rights.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import type { Controller } from '../reconcile/controller.js';
import type { Term } from '../reconcile/election.js';
import { OPT_IN_POLL_MS } from '../reconcile/opt-in.js';
import { OwnKindWatch } from '../reconcile/own-kind-watch.js';
import { type Reconciler, RequeueError, type WorkQueue } from '../reconcile/queue.js';
import { EVENT_RIGHT, generationOf, rightsToReconcile } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import type { AttemptResult } from './attempt-result.js';
import { type SourceSpec, SYNC_SOURCES, type SyncSource, specOf } from './spec.js';
import { writeResult } from './status.js';
import type { Syncer } from './syncer.js';

export const SOURCE_RIGHTS: readonly Right[] = [...rightsToReconcile(SYNC_SOURCES), EVENT_RIGHT];

interface SourceVersion {
  uid: string;
  generation: number;
}

export class SourceReconciler implements Controller, Reconciler {
  readonly name = 'SyncSource';
  /** The syncer has the limits, and shares them out among namespaces. */
  readonly concurrency = Number.POSITIVE_INFINITY;
  readonly #watch: OwnKindWatch<SyncSource>;
  readonly #known = new Map<string, SourceVersion>();
  readonly #attempts = new Map<string, SourceVersion & { interruption: AbortController }>();
  #isStopping = false;

  constructor(
    service: Service,
    private readonly queue: WorkQueue,
    served: ServedKinds,
    private readonly syncer: Syncer,
  ) {
    this.#watch = new OwnKindWatch(service, served, SYNC_SOURCES, (change) => this.#record(change));
  }

  lead(term: Term): void {
    term.signal.addEventListener('abort', () => this.#interruptAll());
    for (const key of this.#known.keys()) this.queue.add(this, key);
  }

  followServedKinds(): void {
    this.#watch.followServedKinds();
  }

  /** For a shutdown: the syncs under way end in good order, and no other starts. */
  stop(): void {
    this.#isStopping = true;
    this.#interruptAll();
  }

  async reconcile(key: string, term: Term): Promise<number | undefined> {
    const source = this.#known.has(key) ? await getObject(term.client, addressAt(SYNC_SOURCES, key)) : undefined;
    if (!source || isTerminating(source) || this.#isStopping) return undefined;
    if (source.spec?.suspend) return writeResult(term, source, { reason: 'Suspended', message: 'spec.suspend is set' });
    let spec: SourceSpec;
    try {
      spec = specOf(source, this.syncer.protocols);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return writeResult(term, source, { reason: 'InvalidSpec', message: error.message });
    }

    const result = await this.#attempt(key, source, spec, term);
    if (!result) return undefined;
    await writeResult(term, source, result);
    if (result.reason === 'InvalidSpec') return undefined;
    if (result.reason === 'Synced') return spec.intervalMs;
    const awaitsAccount = result.reason === 'NotPermitted' || result.reason === 'AccountNotFound';
    const retryWithinMs = awaitsAccount ? Math.min(spec.intervalMs, OPT_IN_POLL_MS) : spec.intervalMs;
    throw new RequeueError(`${result.reason}; its Ready condition says why`, retryWithinMs);
  }

  /** Undefined if it was interrupted. */
  async #attempt(key: string, source: SyncSource, spec: SourceSpec, term: Term): Promise<AttemptResult | undefined> {
    const interruption = new AbortController();
    const { signal } = interruption;
    this.#attempts.set(key, { ...versionOf(source), interruption });
    try {
      const result = await this.syncer.sync(spec, term, signal);
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      this.#attempts.delete(key);
    }
  }

  #record({ key, object }: Change<SyncSource>): void {
    const [old, attempt] = [this.#known.get(key), this.#attempts.get(key)];
    const version = object && !isTerminating(object) ? versionOf(object) : undefined;
    if (version) this.#known.set(key, version);
    else this.#known.delete(key);
    const isNewerThan = (other: SourceVersion | undefined): boolean =>
      !version || version.uid !== other?.uid || version.generation > other.generation;
    // A change of the status is the controller's own.
    if (!isNewerThan(old)) return;
    if (isNewerThan(attempt)) attempt?.interruption.abort();
    this.queue.add(this, key);
  }

  #interruptAll(): void {
    for (const { interruption } of this.#attempts.values()) interruption.abort();
  }
}

function versionOf(source: SyncSource): SourceVersion {
  return { uid: uidOf(source), generation: generationOf(source) };
}
