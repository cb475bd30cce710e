// The two halves of a sync under its source's Lease: a plan, which writes nothing, and carrying it out.
import { describeObject } from '@keelguard/core/object/identity';
import { show } from '@keelguard/core/object/show';
import type { Discovery } from '../client/discovery.js';
import { attempt, ClusterError, hasStatus, INTERRUPTED } from '../client/errors.js';
import { Lease, type Vacancy } from '../client/lease.js';
import { SilenceError } from '../client/watchdog.js';
import { carryOut } from './carry-out.js';
import { isNamespace } from './kinds.js';
import { Marking } from './mark.js';
import { type Desired, makePlan, type Plan, type Planned } from './plan.js';
import { refusal, type SyncOutcome, type SyncResult } from './result.js';
import { halting, resultOf, type SyncRun } from './run.js';

export interface PendingPlan {
  plan: Plan;
  lease: Lease;
  /** Undefined in a dry run. */
  vacancy: Vacancy | undefined;
}

class StillHeld extends Error {}

/** @param planAndApply gives undefined if its plan became void */
export async function untilApplied(
  run: SyncRun,
  planAndApply: (isFirst: boolean) => Promise<SyncOutcome | undefined>,
): Promise<SyncResult> {
  let outcome: SyncOutcome | undefined;
  try {
    for (let isFirst = true; !outcome; isFirst = false) outcome = await planAndApply(isFirst);
  } catch (error) {
    if (!(error instanceof StillHeld || hasStatus(error, 403))) throw error;
    outcome = refusal([error.message]);
  }
  return resultOf(run, outcome);
}

/**
 * The plan is made before the Lease is taken, so that a refusal writes nothing.
 * @param discovery one that was just read
 */
export async function planWhenVacant(run: SyncRun, desired: Desired, discovery?: Discovery): Promise<PendingPlan> {
  const { client, leaseClient, set, options, warn } = run;
  const lease = new Lease(leaseClient, set.namespace, set.recordName);
  const deadline = performance.now() + (options.waitLimitMs ?? Number.POSITIVE_INFINITY);
  let hasWaited = false;
  const onWait = (holder: string): void => {
    const other = `another sync of ${set.source}, by ${show(holder)}`;
    if (performance.now() > deadline) throw new StillHeld(`${other}, holds the Lease ${set.recordName}`);
    warn(`waiting for ${other}`);
    hasWaited = true;
  };
  const vacancy = options.dryRun ? undefined : await lease.awaitVacancy(client, onWait);

  const planning = halting(run);
  const plan = await makePlan(planning.client, set, desired, options, hasWaited ? undefined : discovery);
  // The plan has taken it for a fault of each object.
  if (planning.haltedBy() instanceof SilenceError) throw planning.haltedBy();
  for (const warning of plan.warnings) warn(warning);
  return { plan, lease, vacancy };
}

/**
 * Undefined if another run took the Lease meanwhile, and so the plan is void.
 * @param objections reasons to refuse it besides its own
 */
export async function applyPlan(
  run: SyncRun,
  { plan, lease, vacancy }: PendingPlan,
  { objections = [], beforeWriting }: { objections?: string[]; beforeWriting?: () => void } = {},
): Promise<SyncOutcome | undefined> {
  if (run.options.signal?.aborted) return refusal([INTERRUPTED]);
  if (plan.refusals.length + objections.length > 0) return refusal([...plan.refusals, ...objections]);
  if (!vacancy) return recordAndCarryOut(halting(run), plan);
  beforeWriting?.();

  // The Lease has nowhere to be until its Namespace is there.
  const home = missingHome(run, plan);
  const created = home && (await new Marking(run, plan).apply(home));
  if (home && created?.action === 'failed') return refusal([`${describeObject(home.id)}: ${created.reason}`]);

  const isTaken = await attempt(lease.take(vacancy));
  if (isTaken instanceof ClusterError) return refusal([explain(run, 'cannot take the Lease', isTaken)]);
  if (!isTaken) return undefined;
  try {
    const holding = { ...halting(run, lease.assertHeld), followsAbandonedRun: vacancy.isAbandoned };
    return await recordAndCarryOut(holding, plan);
  } finally {
    await lease.release({ remove: plan.parent.recorded.scopes.kinds.size === 0 });
  }
}

async function recordAndCarryOut(run: SyncRun, plan: Plan): Promise<SyncOutcome> {
  const failure = await attempt(plan.parent.record(run.client, plan.record));
  const isForeseen = run.options.dryRun && hasStatus(failure, 404) && missingHome(run, plan);
  if (!failure || isForeseen) return carryOut(run, plan);
  return refusal([explain(run, `cannot write ${plan.parent.description}`, failure)]);
}

/** The source's own Namespace, if the plan is to create it. */
function missingHome({ set }: SyncRun, { declared }: Plan): Planned | undefined {
  return declared.find(({ id, live, obstacle }) => isNamespace(id, set.namespace) && !live && !obstacle);
}

function explain({ set }: SyncRun, what: string, error: ClusterError): string {
  if (!hasStatus(error, 404)) return `${what}: ${error.message}`;
  return `the namespace ${set.namespace} does not exist; create it, or add it to the input`;
}
