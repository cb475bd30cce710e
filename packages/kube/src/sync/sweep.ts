// The second half of a sync: deletes what the plan found to be left over, each object judged as it is by then.
import { groupKind, isTerminating } from '@keelguard/core/for-kube';
import pLimit from 'p-limit';
import type { Discovery } from '../client/discovery.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { deleteObject, getObject, uidOf } from '../client/objects.js';
import { inStages } from './kinds.js';
import type { Leftover } from './leftovers.js';
import type { Plan } from './plan.js';
import { failed, type Verdict } from './result.js';
import { CONCURRENCY, MAX_ATTEMPTS, type Run, runAbout } from './run.js';
import { conceal } from './secrets.js';

export interface Swept extends Verdict {
  staysMember: boolean;
}

const DELETED: Swept = { action: 'deleted', staysMember: false };

export class Sweep {
  readonly outcomes = new Map<Leftover, Swept>();
  readonly #goneUids = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly plan: Plan,
    private readonly discovery: Discovery,
    private readonly appliedUids: ReadonlySet<string | undefined>,
  ) {}

  async sweepAll(): Promise<void> {
    const { leftovers } = this.plan;
    for (const stage of inStages(leftovers).reverse()) {
      await pLimit(CONCURRENCY).map(stage, async (leftover) => {
        const { keptBecause, live } = leftover;
        const outcome = keptBecause ? this.#kept(leftover, keptBecause) : await attempt(this.#sweep(leftover));
        this.outcomes.set(
          leftover,
          outcome instanceof ClusterError
            ? { ...failed(conceal(outcome.message, [live])), staysMember: true }
            : outcome,
        );
        if (outcome !== DELETED) this.plan.retention.addKept(leftover);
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
        (await retention.reasonInContents(client, this.discovery, current, this.#goneUids));
      if (reason) return this.#kept(current, reason);

      const failure = await attempt(deleteObject(client, address, current.live));
      if (failure && (!hasStatus(failure, 409) || attempts === MAX_ATTEMPTS)) throw failure;
      const live = failure && (await getObject(client, address));
      if (!live || isTerminating(live)) {
        this.#goneUids.add(uidOf(current.live));
        return DELETED;
      }
      current = { ...current, live };
    }
  }

  #kept({ live }: Leftover, reason: string): Swept {
    return { action: 'kept', reason, staysMember: this.run.set.owns(live) };
  }
}
