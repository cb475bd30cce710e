import { describeObject } from '@keelguard/core/object/identity';
import { show } from '@keelguard/core/object/show';
import type { Client } from '../client/client.js';
import { attempt, ClusterError, hasStatus, INTERRUPTED } from '../client/errors.js';
import { Lease, type Vacancy } from '../client/lease.js';
import { SilenceError } from '../client/watchdog.js';
import { carryOut } from './carry-out.js';
import { type Addition, snapshotOf } from './declared.js';
import { isNamespace } from './kinds.js';
import { Marking } from './mark.js';
import type { StoreOptions } from './options.js';
import { type Desired, makePlan, type Plan, type Planned } from './plan.js';
import { type Outcome, refusal, type SyncResult } from './result.js';
import { halting, type Run, resultOf, startRun } from './run.js';

/** Gives more reasons to refuse a plan. */
type Review = (plan: Plan) => Promise<string[]>;

class StillHeld extends Error {}

/** Create it for a source, add each valid object, and apply it to sweep the rest. */
export class ValidatorStore {
  /** @internal */
  readonly run: Run;
  readonly #client: Client;
  readonly #additions: Addition[] = [];

  /** @throws UserError for a bad option */
  constructor(client: Client, options: StoreOptions) {
    this.#client = client;
    this.run = startRun(client, options);
  }

  /**
   * A bad object does not throw here, where a caller might go on without it, but makes `apply` refuse.
   * @param place names the object in messages, such as by its file and line
   */
  add(object: object, place = `object ${this.#additions.length + 1}`): this {
    this.#additions.push({ object: snapshotOf(object), place });
    return this;
  }

  /**
   * Under the source's Lease, applies the objects, and deletes the members that are not among them.
   * @throws ClusterError if the cluster cannot be read
   */
  apply(): Promise<SyncResult> {
    return this.applyAfter({ additions: this.#additions }, async () => []);
  }

  /** @internal */
  async applyAfter(desired: Desired, review: Review, beforeWriting?: () => void): Promise<SyncResult> {
    let outcome: Outcome | undefined;
    try {
      while (!outcome) outcome = await this.#planAndCarryOut(desired, review, beforeWriting);
    } catch (error) {
      if (!(error instanceof StillHeld || hasStatus(error, 403))) throw error;
      outcome = refusal([error.message]);
    }
    return resultOf(this.run, outcome);
  }

  /**
   * The plan is made before the Lease is taken, so that a refusal writes nothing. Undefined if another run took the
   * Lease meanwhile, and so the plan is void.
   */
  async #planAndCarryOut(desired: Desired, review: Review, beforeWriting?: () => void): Promise<Outcome | undefined> {
    const run = this.run;
    const { client, set, options, warn } = run;
    const lease = new Lease(this.#client, set.namespace, set.recordName);
    const deadline = performance.now() + (options.waitLimitMs ?? Number.POSITIVE_INFINITY);
    const onWait = (holder: string): void => {
      const other = `another sync of ${set.source}, by ${show(holder)}`;
      if (performance.now() > deadline) throw new StillHeld(`${other}, holds the Lease ${set.recordName}`);
      warn(`waiting for ${other}`);
    };
    const vacancy = options.dryRun ? undefined : await lease.awaitVacancy(client, onWait);

    const planning = halting(run);
    const plan = await makePlan(planning.client, set, desired, options);
    // The plan has taken it for a fault of each object.
    if (planning.haltedBy() instanceof SilenceError) throw planning.haltedBy();
    for (const warning of plan.warnings) warn(warning);
    const refusals = [...plan.refusals, ...(await review(plan))];
    if (options.signal?.aborted) return refusal([INTERRUPTED]);
    if (refusals.length > 0) return refusal(refusals);
    if (!vacancy) return this.#recordAndCarryOut(halting(run), plan);
    beforeWriting?.();
    return this.#carryOutUnder(lease, vacancy, plan);
  }

  async #carryOutUnder(lease: Lease, vacancy: Vacancy, plan: Plan): Promise<Outcome | undefined> {
    const run = this.run;
    // The Lease has nowhere to be until its Namespace is there.
    const home = this.#unbornHome(plan);
    const created = home && (await new Marking(run, plan).apply(home));
    if (home && created?.action === 'failed') return refusal([`${describeObject(home.id)}: ${created.reason}`]);

    const isTaken = await attempt(lease.take(vacancy));
    if (isTaken instanceof ClusterError) return refusal([this.#explain('cannot take the Lease', isTaken)]);
    if (!isTaken) return undefined;
    try {
      const holding = { ...halting(run, lease.assertHeld), followsAbandonedRun: vacancy.isAbandoned };
      return await this.#recordAndCarryOut(holding, plan);
    } finally {
      await lease.release({ remove: plan.parent.recorded.scopes.kinds.size === 0 });
    }
  }

  async #recordAndCarryOut(run: Run, plan: Plan): Promise<Outcome> {
    const failure = await attempt(plan.parent.record(run.client, plan.record));
    const isForeseen = run.options.dryRun && hasStatus(failure, 404) && this.#unbornHome(plan);
    if (!failure || isForeseen) return carryOut(run, plan);
    return refusal([this.#explain(`cannot write ${plan.parent.description}`, failure)]);
  }

  #unbornHome({ declared }: Plan): Planned | undefined {
    return declared.find(({ id, live, obstacle }) => isNamespace(id, this.run.set.namespace) && !live && !obstacle);
  }

  #explain(what: string, error: ClusterError): string {
    if (!hasStatus(error, 404)) return `${what}: ${error.message}`;
    return `the namespace ${this.run.set.namespace} does not exist; create it, or add it to the input`;
  }
}
