// Record, mark, sweep, narrow: in an order that can be cut off anywhere without an object being orphaned.
import { attempt, ClusterError } from '../client/errors.js';
import type { Leftover } from './leftovers.js';
import { Marking } from './mark.js';
import type { Plan } from './plan.js';
import { failed, STOPPED, type SyncOutcome, toSyncedObject, type Verdict } from './result.js';
import type { SyncRun } from './run.js';
import { emptyScopes, widen } from './scopes.js';
import { Sweep } from './sweep.js';

/** Applies and sweeps. The parent must already hold the plan's record. */
export async function carryOut(run: SyncRun, plan: Plan): Promise<SyncOutcome> {
  const { declared, leftovers, record } = plan;
  const problems = [...plan.failedLists];
  const marking = new Marking(run, plan);
  await marking.applyAll();
  const applied = [...marking.outcomes.values()];
  const hasFailedApply = applied.some(({ action }) => action === 'failed');

  const sweep = new Sweep(run, plan, marking.discovery, new Set(applied.map(({ uid }) => uid)));
  const sweepAndNarrow = async (): Promise<void> => {
    await sweep.sweepAll();
    const members = [...declared, ...leftovers.filter((one) => sweep.outcomes.get(one)?.staysMember)];
    const ids = members.map(({ id }) => id);
    const scopes = widen(emptyScopes(run.set.namespace), ids, record.scopes.unlisted);
    const narrowed = { ...record, scopes, origins: record.origins.only(ids) };
    const failure = run.options.dryRun ? undefined : await attempt(plan.parent.record(run.client, narrowed));
    if (failure) throw new ClusterError(`cannot narrow ${plan.parent.description}: ${failure.message}`);
  };
  const failure = hasFailedApply || problems.length > 0 ? undefined : await attempt(sweepAndNarrow());
  const cause = run.haltedBy() ?? failure;
  if (cause) problems.push(cause.message);

  const unswept = ({ keptBecause }: Leftover): Verdict => ({
    action: 'kept',
    reason:
      keptBecause ??
      (run.haltedBy() ? STOPPED : `nothing is deleted after a failed ${hasFailedApply ? 'apply' : 'list'}`),
  });
  const objects = [
    ...declared.map((one) => toSyncedObject(one.manifest.apiVersion, one.id, marking.outcomes.get(one) ?? failed(''))),
    ...leftovers.map((one) => toSyncedObject(one.resource.apiVersion, one.id, sweep.outcomes.get(one) ?? unswept(one))),
  ];
  const isComplete = problems.length === 0 && objects.every(({ action }) => action !== 'failed');
  return { status: isComplete ? 'synced' : 'incomplete', objects, problems };
}
