// The second half of a sync: deletes what the plan found to be left over, each object judged as it is by then.
import { groupKind } from '@keelguard/core/object/identity';
import { isTerminating } from '@keelguard/core/object/metadata';
import pLimit from 'p-limit';
import type { Discovery } from '../client/discovery.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { deleteObject, getObject, uidOf } from '../client/objects.js';
import { inStages } from './kinds.js';
import { type Leftover, toDelete } from './leftovers.js';
import type { Plan } from './plan.js';
import { failed, STOPPED, type Verdict } from './result.js';
import type { Reader } from './retention.js';
import { CONCURRENCY, MAX_ATTEMPTS, runAbout, type SyncRun } from './run.js';
import { conceal } from './secrets.js';

export interface Swept extends Verdict {
  staysMember: boolean;
}

export class Sweep {
  readonly outcomes = new Map<Leftover, Swept>();
  readonly #goneUids = new Set<string>();

  constructor(
    private readonly run: SyncRun,
    private readonly plan: Plan,
    private readonly discovery: Discovery,
    private readonly appliedUids: ReadonlySet<string | undefined>,
  ) {}

  get #reader(): Reader {
    return { client: this.run.client, discovery: this.discovery, warn: this.run.warn };
  }

  /** @throws ClusterError before anything is deleted */
  async sweepAll(): Promise<void> {
    const { leftovers, retention } = this.plan;
    // While the objects were applied, an operator may have made claims, and pods may have started.
    if (!this.run.options.dryRun) await retention.findDependents(this.#reader, toDelete(leftovers));
    for (const stage of inStages(leftovers).reverse()) {
      await pLimit(CONCURRENCY).map(stage, async (leftover) => {
        const { keptBecause, live } = leftover;
        const outcome = keptBecause ? this.#kept(leftover, keptBecause) : await attempt(this.#sweep(leftover));
        this.outcomes.set(
          leftover,
          outcome instanceof ClusterError
            ? { ...failed(this.run.haltedBy() ? STOPPED : conceal(outcome.message, [live])), staysMember: true }
            : outcome,
        );
        if (outcome instanceof ClusterError || outcome.action !== 'deleted') retention.addKept(leftover);
        this.run.options.onProgress?.({ phase: 'sweeping', done: this.outcomes.size, total: leftovers.length });
      });
    }
  }

  async #sweep(planned: Leftover): Promise<Swept> {
    const { client } = runAbout(this.run, planned.id, (text) => conceal(text, [planned.live]));
    const { retention } = this.plan;
    const { id } = planned;
    // A CRD that was just applied may no longer serve the version that was listed.
    const resource = this.discovery.nearest(groupKind(id), planned.resource) ?? planned.resource;
    const address = { ...id, resource };
    for (let current = planned, attempts = 1; ; attempts++) {
      if (this.appliedUids.has(uidOf(current.live)))
        return { action: 'kept', reason: 'it was just applied', staysMember: true };
      const reason =
        retention.reasonToKeep(current) ??
        (await retention.reasonInContents({ ...this.#reader, client }, current, this.#goneUids));
      if (reason) return this.#kept(current, reason);

      const failure = await attempt(deleteObject(client, address, current.live));
      if (failure && (!hasStatus(failure, 409) || attempts === MAX_ATTEMPTS)) throw failure;
      const live = failure && (await getObject(client, address));
      if (!live || isTerminating(live)) {
        this.#goneUids.add(uidOf(current.live));
        return { action: 'deleted', reason: retention.describeDataOf(current), staysMember: false };
      }
      current = { ...current, live };
    }
  }

  #kept({ live }: Leftover, reason: string): Swept {
    return { action: 'kept', reason, staysMember: this.run.set.owns(live) };
  }
}
