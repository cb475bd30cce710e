// A check only foretells the cluster's admission. Such an error stops a sync if the server confirms it, and is otherwise a warning.
import type { Ruleset } from '@keelguard/core/engine/ruleset';
import type { CheckResult, ObjectFinding } from '@keelguard/core/report/result';
import { isBuiltInAdmission } from '@keelguard/core/rules/admission/ids';
import type { Input } from '@keelguard/core/workflows/load/load';
import pLimit from 'p-limit';
import { ApiError, ClusterError, hasStatus, isForbidden } from '../client/errors.js';
import { isCrowdedOut, isForetold } from './admission-causes.js';
import { PendingChanges } from './pending-changes.js';
import type { Plan, Planned } from './plan.js';
import { Rehearsal, type Rehearsed } from './rehearsal.js';
import { CONCURRENCY, type SyncRun } from './run.js';
import { plannedFinder } from './second-opinion.js';
import { findStandingFaults, type Recheck } from './standing-faults.js';

const LACKS_RIGHT = /cannot (?:create|patch) resource "([^"]+)"/;

export interface Checked {
  input: Input;
  check: CheckResult;
  recheck: Recheck;
}

/** @throws ClusterError */
export async function confirmAdmission(
  run: SyncRun,
  plan: Plan,
  { input, check, recheck }: Checked,
): Promise<CheckResult> {
  const isForetelling = foretellingAmong(input.rules);
  const doubtful = check.outcomes.filter(({ findings }) => findings.some(isForetelling));
  if (doubtful.length === 0) return check;
  const plannedOf = plannedFinder(plan, input);
  const faults = new Map<Planned, ObjectFinding[]>();
  for (const outcome of doubtful) {
    const planned = plannedOf(outcome);
    if (planned) faults.set(planned, outcome.findings.filter(isForetelling));
  }

  const standing = await findStandingFaults(plan, faults, recheck);
  const witness = new Witness(new Rehearsal(run, plan, input), plan);
  const settled = new Map<ObjectFinding, ObjectFinding>();
  await pLimit(CONCURRENCY).map(faults, async ([planned, findings]) => {
    for (const finding of findings) {
      const excuse = standing.has(finding)
        ? 'the live object has this fault already'
        : await witness.excuse(planned, finding);
      const message = `${finding.message} (${excuse ? `not refused, as ${excuse}` : "the cluster's dry run confirms it"})`;
      settled.set(finding, { ...finding, message, severity: excuse ? 'warning' : 'error' });
    }
  });
  const outcomes = check.outcomes.map((outcome) => ({
    ...outcome,
    findings: outcome.findings.map((finding) => settled.get(finding) ?? finding),
  }));
  return { ...check, outcomes };
}

/** A policy of the config is the team's own rule for its manifests, whatever the cluster enforces. */
function foretellingAmong({ config: { addedRules, mutatingPolicies } }: Ruleset): (finding: ObjectFinding) => boolean {
  const policies = [...addedRules, ...mutatingPolicies];
  const delivered = new Set(policies.filter(({ isDelivered }) => isDelivered).map(({ id }) => id));
  for (const { id, isDelivered } of policies) if (!isDelivered) delivered.delete(id);
  return ({ rule, severity, made, isFailure }) =>
    severity === 'error' && !isFailure && (made !== undefined || isBuiltInAdmission(rule) || delivered.has(rule));
}

class Witness {
  readonly #changes: PendingChanges;

  constructor(
    private readonly rehearsal: Rehearsal,
    plan: Plan,
  ) {
    this.#changes = new PendingChanges(plan, rehearsal);
  }

  /** Why the finding is not confirmed, or undefined if it is. */
  async excuse(planned: Planned, finding: ObjectFinding): Promise<string | undefined> {
    const change = await this.#changes.bearingOn(planned, finding.rule);
    if (change) return `this sync ${change}, so a dry run cannot tell`;
    const { rehearsal } = this;
    const { namespace } = planned.id;
    const stored = await rehearsal.apply(planned);
    if (!finding.made || stored instanceof ClusterError) return this.#weigh(stored, planned, finding);

    const { kind } = finding.made;
    const made = await rehearsal.madeFrom(stored, namespace, finding.made);
    if (!made) return `the cluster would make no such ${kind}`;
    if (await rehearsal.mayBeReused(made, namespace)) return `the ${kind} may be there already`;
    const answer = await rehearsal.create(made, namespace);
    if (planned.live && answer instanceof ApiError && isCrowdedOut(answer))
      return 'what the live object uses still counts against the quota';
    return this.#weigh(answer, planned, finding);
  }

  async #weigh(answer: Rehearsed, planned: Planned, finding: ObjectFinding): Promise<string | undefined> {
    // The server looks for an object of that name last, after admission.
    if (!(answer instanceof ClusterError) || (hasStatus(answer, 409) && answer.reason === 'AlreadyExists'))
      return `the cluster's dry run accepts ${finding.made ? `one such ${finding.made.kind}` : 'it'} from this account`;
    const lacking = isForbidden(answer) && LACKS_RIGHT.exec(answer.message)?.[1];
    if (lacking) return `the account may not create ${lacking}, so a dry run cannot tell`;
    // The server's words are left out, since they may quote a secret.
    if (!(answer instanceof ApiError) || !isForetold(answer, finding)) return 'the dry run fails for another cause';
    const change = isCrowdedOut(answer) ? await this.#changes.freeing(planned) : undefined;
    return change && `this sync ${change}, which may make room in the quota`;
  }
}
