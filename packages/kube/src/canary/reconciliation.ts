// One reconciliation of a CanaryWatch: it goes on with the period under way, acts on the verdict, or starts a new period.
import { UserError } from '@keelguard/core/object/user-error';
import { attempt, ClusterError } from '../client/errors.js';
import { OPT_IN_POLL_MS } from '../reconcile/opt-in.js';
import { RequeueError } from '../reconcile/queue.js';
import { timeAt } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import { Actuator, stableChanged } from './actuator.js';
import { type Analysis, EVENTS_LOST } from './analysis.js';
import { type CanarySpec, type CanaryWatch, PROMOTING, parseSpec, type WatchStatus } from './canary-watch.js';
import { type Canary, type ObservedState, readObservedState } from './observed-state.js';
import type { PeriodTracker } from './period-tracker.js';
import { type Candidate, isSameCandidate } from './records.js';
import { type Baseline, baselineOf, followStable } from './stable.js';
import { StatusWriter } from './status-writer.js';
import { type CanaryVerdict, failure, labelFailure, PERIOD_PASSED } from './verdict.js';

const AT_ONCE = 0;
const UNREADABLE_RETRY_MS = 5000;
/** One apply may create the stable Deployment after the CanaryWatch, and that is no change during the period. */
const SAME_APPLY_MS = 3000;

/** The milliseconds after which to reconcile again, even with no event. */
type RequeueAfter = number | undefined;

/** What the status keeps of a period until its verdict has been acted on. */
type Period = Pick<WatchStatus, 'startedAt' | 'lastGap' | 'stable'>;

export async function reconcileOnce(
  service: Service,
  watch: CanaryWatch,
  tracker: PeriodTracker,
): Promise<RequeueAfter> {
  const observed = await attempt(readObservedState(service.client, watch));
  if (observed instanceof ClusterError)
    return reportUnreadable(new StatusWriter(service, watch, undefined), tracker.analysis, observed.message);
  const restMs = await new Reconciliation(service, watch, tracker, observed).run();
  return observed.missingOptIn ? Math.min(restMs ?? Infinity, OPT_IN_POLL_MS) : restMs;
}

class Reconciliation {
  readonly #writer: StatusWriter;
  readonly #actuator: Actuator;
  readonly #spec: CanarySpec | UserError;

  constructor(
    service: Service,
    watch: CanaryWatch,
    private readonly tracker: PeriodTracker,
    private readonly observed: ObservedState,
  ) {
    this.#writer = new StatusWriter(service, watch, observed);
    this.#spec = parseSpec(watch);
    const selectors = this.#spec instanceof UserError ? undefined : this.#spec.selectors;
    this.#actuator = new Actuator(service.client, this.#writer, observed, selectors);
  }

  async run(): Promise<RequeueAfter> {
    const { canary } = this.observed;
    const { status, failures } = this.#writer;
    const { analysis } = this.tracker;

    if (canary) analysis?.see(canary);
    if (analysis?.verdict) return this.#recordVerdict(analysis.verdict, analysis.candidate, status);
    if (canary && !failures.includes(canary.candidate) && (await this.#actuator.restore(canary))) return AT_ONCE;
    const goesOn = analysis && canary && !analysis.isVoid && isSameCandidate(canary.candidate, analysis.candidate);
    if (goesOn && !(this.#spec instanceof UserError) && !this.#awaitsReplicas(canary))
      return this.#continue(analysis, canary, this.#spec, status);
    const verdict = verdictIn(status);
    return verdict && (!canary || holdsFor(verdict, canary.candidate)) ? this.#actOn(verdict) : this.#awaitStart();
  }

  async #continue(analysis: Analysis, canary: Canary, spec: CanarySpec, before: Period): Promise<RequeueAfter> {
    const { tracker, observed } = this;
    // The baseline outlasts a gap, since a change of the stable Deployment may lie in that.
    const stable = followStable(before, observed.refs.stable, observed.stable, analysis.candidate.templateHash);
    const gap = tracker.closeGap(analysis);
    // Read before the verdict is asked for, so that a period which ends during this reconciliation gets another.
    const remainingMs = (analysis.lengthMs ?? 0) - (analysis.elapsedMs ?? 0);
    if (!gap) analysis.conclude();
    if (analysis.verdict) return this.#recordVerdict(analysis.verdict, analysis.candidate, before);
    const { elapsedMs, lengthMs = spec.periodMs, gaps, failure } = analysis;
    if (elapsedMs === undefined && !failure) return undefined;
    const startsAgain = gap !== undefined && elapsedMs !== undefined;
    const startedAt = startsAgain ? new Date(Date.now() - elapsedMs).toISOString() : (before.startedAt ?? '');
    const lastGap = startsAgain ? gap : before.lastGap;
    const message = [
      `Deployment ${canary.candidate.name} is watched until ${timeAt(Date.parse(startedAt) + lengthMs)}`,
      canary.replicas === 0 ? ', and fails then unless it has replicas' : '',
      lengthMs > spec.periodMs
        ? ' at the latest; the period is extended until every replica has been ready for half of it'
        : '',
      lastGap ? `; the period started again, since ${lastGap}` : '',
    ].join('');
    await this.#writer.write(
      {
        phase: 'Running',
        reason: failure ? 'ClusterUnreadable' : 'Watching',
        message: failure ?? message,
        canary: analysis.candidate,
        startedAt,
        lastGap,
        stable,
        handOver: gap ? undefined : tracker.handOver,
      },
      stableChanged(stable, observed.refs),
    );
    if (startsAgain && analysis === tracker.analysis) {
      tracker.count(startedAt, gaps);
      return AT_ONCE;
    }
    // Once the period is over, the analysis tells when its watches have caught up.
    return remainingMs > 0 ? remainingMs : undefined;
  }

  /** The next reconciliation finds out whether there is another template already. */
  async #recordVerdict(verdict: CanaryVerdict, canary: Candidate, period: Period = {}): Promise<number> {
    await this.#actOn(noteVerdict(this.#writer, verdict, canary, period));
    return AT_ONCE;
  }

  async #actOn(verdict: WatchStatus): Promise<undefined> {
    const [present, spec] = [this.observed.canary, this.#spec];
    const canary = present && holdsFor(verdict, present.candidate) ? present : undefined;
    if (canary && verdict.phase === 'Failed' && !(spec instanceof UserError))
      this.#writer.failures.add(canary.candidate, labelFailure(spec.selectors, canary) !== undefined);
    await this.#actuator.actOn(verdict, canary);
  }

  async #awaitStart(): Promise<RequeueAfter> {
    const [{ refs, canary, stable, missingOptIn }, spec, { failures }] = [this.observed, this.#spec, this.#writer];
    this.tracker.stopAnalysis();
    if (canary && failures.includes(canary.candidate))
      return this.#recordVerdict(
        failure('FailedBefore', `this pod template of Deployment ${canary.candidate.name} has failed before`),
        canary.candidate,
      );
    if (spec instanceof UserError) return this.#wait('InvalidSpec', spec.message);
    if (!canary) return this.#wait('CanaryNotFound', `there is no Deployment named ${refs.canary}`);
    if (Date.now() < spec.notBefore) {
      await this.#wait('InitialDelay', `the initial delay ends at ${timeAt(spec.notBefore)}`);
      return Math.max(spec.notBefore - Date.now(), 0);
    }
    const invalidated = labelFailure(spec.selectors, canary);
    const lastFailure = failures.of(canary.candidate);
    if (invalidated && lastFailure?.stillInvalidated)
      return this.#wait(
        'StillInvalidated',
        `${invalidated.message}, as when the last canary failed; take the label off to start a new period`,
      );
    if (lastFailure) lastFailure.stillInvalidated = undefined;
    if (invalidated) return this.#recordVerdict(invalidated, canary.candidate);
    if (missingOptIn && this.#awaitsReplicas(canary))
      return this.#wait(
        missingOptIn.reason,
        `Deployment ${canary.candidate.name} is still held at zero; ${missingOptIn.message}`,
      );
    const patienceMs = this.tracker.createdAt + SAME_APPLY_MS - performance.now();
    if (!refs.stable || stable || patienceMs <= 0) return this.#begin(canary, spec);
    await this.#wait('InitialDelay', `Deployment ${refs.stable} is given a moment to appear`);
    return patienceMs;
  }

  /** A period would fail the new template for the replicas that the controller may not give back. */
  #awaitsReplicas(canary: Canary): boolean {
    return this.observed.missingOptIn !== undefined && this.#actuator.isHeld(canary);
  }

  async #begin(canary: Canary, spec: CanarySpec): Promise<RequeueAfter> {
    const { tracker } = this;
    const analysis = tracker.begin(canary.candidate, spec);
    const obstacle = await analysis.obstacle();
    if (analysis !== tracker.analysis || analysis.isVoid) return AT_ONCE;
    if (!obstacle && analysis.gaps === 0) {
      const startedAt = new Date(Date.now() - (analysis.elapsedMs ?? 0)).toISOString();
      tracker.count(startedAt, 0);
      const [{ refs, stable }, earlier] = [this.observed, this.#earlierBaseline];
      const baseline = earlier?.name === refs.stable ? earlier : baselineOf(refs.stable, stable);
      return this.#continue(analysis, canary, spec, { startedAt, stable: baseline });
    }
    const { reason, message } = obstacle ?? { reason: 'ClusterUnreadable', message: EVENTS_LOST };
    tracker.stopAnalysis();
    await this.#wait(reason, message);
    if (reason === 'ClusterUnreadable') throw new RequeueError(message, UNREADABLE_RETRY_MS);
    return undefined;
  }

  async #wait(reason: string, message: string): Promise<undefined> {
    await this.#writer.write({ phase: 'Pending', reason, message, stable: this.#earlierBaseline });
  }

  /** The baseline of an earlier period holds until the canary has another template. */
  get #earlierBaseline(): Baseline | undefined {
    const [{ canary }, { stable }] = [this.observed, this.#writer.status];
    return !canary || canary.candidate.templateHash === stable?.canaryHash ? stable : undefined;
  }
}

async function reportUnreadable(writer: StatusWriter, analysis: Analysis | undefined, message: string): Promise<never> {
  const { status } = writer;
  if (analysis?.verdict?.phase === 'Failed')
    await writer.write(noteVerdict(writer, analysis.verdict, analysis.candidate, status));
  else if (!verdictIn(status))
    await writer.write({ ...status, phase: status.phase ?? 'Pending', reason: 'ClusterUnreadable', message });
  throw new RequeueError(message, UNREADABLE_RETRY_MS);
}

/** Gives the status for a verdict, and adds a failure to the history. */
function noteVerdict(writer: StatusWriter, verdict: CanaryVerdict, canary: Candidate, period: Period): WatchStatus {
  const { phase, reason, message, invalidations } = verdict;
  const { startedAt, lastGap, stable } = period;
  const isInvalidated = invalidations.some(({ kind }) => kind === 'Deployment');
  if (phase === 'Failed') writer.failures.add(canary, isInvalidated);
  return { phase, reason, message, canary, startedAt, lastGap, stable: phase === 'Failed' ? undefined : stable };
}

/** A failure holds for the template, but a success only for the Deployment whose pods gave the evidence. */
function holdsFor({ phase, canary }: WatchStatus, candidate: Candidate): boolean {
  return phase === 'Failed' ? canary?.templateHash === candidate.templateHash : isSameCandidate(canary, candidate);
}

function verdictIn(status: WatchStatus): WatchStatus | undefined {
  if (status.reason === PROMOTING) return { ...status, phase: 'Succeeded', reason: PERIOD_PASSED };
  return status.phase === 'Succeeded' || status.phase === 'Failed' ? status : undefined;
}
