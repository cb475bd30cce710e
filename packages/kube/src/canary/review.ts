// One pass over a CanaryWatch: it ends the period under way, upholds the verdict, or starts a new period.
import type { KubeObject } from '@keelguard/core/object/identity';
import { UserError } from '@keelguard/core/object/user-error';
import { attempt, ClusterError } from '../client/errors.js';
import { OPT_IN_POLL_MS } from '../reconcile/opt-in.js';
import { Setback } from '../reconcile/queue.js';
import { timeAt } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import { Aftermath, stableChanged } from './aftermath.js';
import { Bulletin } from './bulletin.js';
import type { Lookout } from './lookout.js';
import { type Candidate, isSameCandidate } from './records.js';
import { type Canary, readScene, type Scene } from './scene.js';
import { PROMOTING, type Targets, type Terms, targetsOf, termsOf, type WatchStatus } from './spec.js';
import { type Baseline, baselineOf, followStable } from './stable.js';
import { EVENTS_LOST, type Trial } from './trial.js';
import { type CanaryVerdict, failure, judge, PERIOD_PASSED } from './verdict.js';

const AT_ONCE = 0;
const UNREADABLE_RETRY_MS = 5000;
/** One apply may create the stable Deployment after the CanaryWatch, and that is no change during the period. */
const SAME_APPLY_MS = 3000;

/** What the status keeps of a period until its verdict has been acted on. */
type Period = Pick<WatchStatus, 'startedAt' | 'lastGap' | 'stable'>;

/** @returns the milliseconds until time alone changes something */
export async function review(service: Service, watch: KubeObject, lookout: Lookout): Promise<number | undefined> {
  const scene = await attempt(readScene(service.client, watch));
  if (scene instanceof ClusterError) return reportUnreadable(new Bulletin(service, watch, undefined), lookout, scene);
  const restMs = await new Review(service, watch, lookout, scene).run();
  return scene.missingOptIn ? Math.min(restMs ?? Infinity, OPT_IN_POLL_MS) : restMs;
}

class Review {
  readonly #bulletin: Bulletin;
  readonly #aftermath: Aftermath;
  readonly #targets: Targets;
  readonly #terms: Terms | UserError;

  constructor(
    service: Service,
    watch: KubeObject,
    private readonly lookout: Lookout,
    private readonly scene: Scene,
  ) {
    this.#bulletin = new Bulletin(service, watch, scene);
    this.#targets = targetsOf(watch);
    this.#terms = termsOf(watch);
    const selectors = this.#terms instanceof UserError ? undefined : this.#terms.selectors;
    this.#aftermath = new Aftermath(service.client, this.#bulletin, this.#targets, scene, selectors);
  }

  async run(): Promise<number | undefined> {
    const { canary } = this.scene;
    const { status, failures } = this.#bulletin;
    const { trial } = this.lookout;

    if (canary) trial?.see(canary);
    if (trial?.verdict) return this.#pronounce(trial.verdict, trial.candidate, status);
    if (canary && !failures.includes(canary.candidate) && (await this.#aftermath.restore(canary))) return AT_ONCE;
    const goesOn = trial && canary && !trial.isVoid && isSameCandidate(canary.candidate, trial.candidate);
    if (goesOn && !(this.#terms instanceof UserError) && !this.#awaitsReplicas(canary))
      return this.#goOn(trial, canary, this.#terms, status);
    const verdict = verdictIn(status);
    return verdict && (!canary || holdsFor(verdict, canary.candidate)) ? this.#uphold(verdict) : this.#prepare();
  }

  async #goOn(trial: Trial, canary: Canary, terms: Terms, before: Period): Promise<number | undefined> {
    const { lookout } = this;
    // The baseline outlasts a gap, since a change of the stable Deployment may lie in that.
    const stable = followStable(before, this.#targets.stable, this.scene.stable, trial.candidate.templateHash);
    const gap = lookout.closeGap(trial);
    // Before the verdict is asked for, so that a period which ends during this pass gets another.
    const remainingMs = (trial.lengthMs ?? 0) - (trial.elapsedMs ?? 0);
    if (!gap) trial.conclude();
    if (trial.verdict) return this.#pronounce(trial.verdict, trial.candidate, before);
    const { elapsedMs, lengthMs = terms.periodMs, gaps, failure } = trial;
    if (elapsedMs === undefined && !failure) return undefined;
    const startsAgain = gap !== undefined && elapsedMs !== undefined;
    const startedAt = startsAgain ? new Date(Date.now() - elapsedMs).toISOString() : (before.startedAt ?? '');
    const lastGap = startsAgain ? gap : before.lastGap;
    const message = [
      `Deployment ${canary.candidate.name} is watched until ${timeAt(Date.parse(startedAt) + lengthMs)}`,
      canary.replicas === 0 ? ', and fails then unless it has replicas' : '',
      lengthMs > terms.periodMs
        ? ' at the latest; the period is extended until every replica has been ready for half of it'
        : '',
      lastGap ? `; the period started again, since ${lastGap}` : '',
    ].join('');
    await this.#bulletin.publish(
      {
        phase: 'Running',
        reason: failure ? 'ClusterUnreadable' : 'Watching',
        message: failure ?? message,
        canary: trial.candidate,
        startedAt,
        lastGap,
        stable,
        handOver: gap ? undefined : lookout.handOver,
      },
      stableChanged(stable, this.#targets),
    );
    if (startsAgain && trial === lookout.trial) {
      lookout.count(startedAt, gaps);
      return AT_ONCE;
    }
    // Once the period is over, the trial tells when its watches have caught up.
    return remainingMs > 0 ? remainingMs : undefined;
  }

  /** The next pass finds out whether there is another template already. */
  async #pronounce(verdict: CanaryVerdict, canary: Candidate, period: Period = {}): Promise<number> {
    await this.#uphold(enter(this.#bulletin, verdict, canary, period));
    return AT_ONCE;
  }

  async #uphold(verdict: WatchStatus): Promise<undefined> {
    const [present, terms] = [this.scene.canary, this.#terms];
    const canary = present && holdsFor(verdict, present.candidate) ? present : undefined;
    if (canary && verdict.phase === 'Failed' && !(terms instanceof UserError))
      this.#bulletin.failures.add(canary.candidate, judge(terms.selectors, canary) !== undefined);
    await this.#aftermath.uphold(verdict, canary);
  }

  async #prepare(): Promise<number | undefined> {
    const [{ canary, stable, missingOptIn }, terms, { failures }] = [this.scene, this.#terms, this.#bulletin];
    this.lookout.dropTrial();
    if (canary && failures.includes(canary.candidate))
      return this.#pronounce(
        failure('FailedBefore', `this pod template of Deployment ${canary.candidate.name} has failed before`),
        canary.candidate,
      );
    if (terms instanceof UserError) return this.#wait('InvalidSpec', terms.message);
    if (!canary) return this.#wait('CanaryNotFound', `there is no Deployment named ${this.#targets.canary}`);
    if (Date.now() < terms.notBefore) {
      await this.#wait('InitialDelay', `the initial delay ends at ${timeAt(terms.notBefore)}`);
      return Math.max(terms.notBefore - Date.now(), 0);
    }
    const invalidated = judge(terms.selectors, canary);
    const lastFailure = failures.of(canary.candidate);
    if (invalidated && lastFailure?.stillInvalidated)
      return this.#wait(
        'StillInvalidated',
        `${invalidated.message}, as when the last canary failed; take the label off to start a new period`,
      );
    if (lastFailure) lastFailure.stillInvalidated = undefined;
    if (invalidated) return this.#pronounce(invalidated, canary.candidate);
    if (missingOptIn && this.#awaitsReplicas(canary))
      return this.#wait(
        missingOptIn.reason,
        `Deployment ${canary.candidate.name} is still held at zero; ${missingOptIn.message}`,
      );
    const patienceMs = this.lookout.createdAt + SAME_APPLY_MS - performance.now();
    if (!this.#targets.stable || stable || patienceMs <= 0) return this.#begin(canary, terms);
    await this.#wait('InitialDelay', `Deployment ${this.#targets.stable} is given a moment to appear`);
    return patienceMs;
  }

  /** A period would fail the new template for the replicas that the controller may not give back. */
  #awaitsReplicas(canary: Canary): boolean {
    return this.scene.missingOptIn !== undefined && this.#aftermath.isHeld(canary);
  }

  async #begin(canary: Canary, terms: Terms): Promise<number | undefined> {
    const { lookout } = this;
    const trial = lookout.begin(canary.candidate, terms);
    const hindrance = await trial.hindrance();
    if (trial !== lookout.trial || trial.isVoid) return AT_ONCE;
    if (!hindrance && trial.gaps === 0) {
      const startedAt = new Date(Date.now() - (trial.elapsedMs ?? 0)).toISOString();
      lookout.count(startedAt, 0);
      const earlier = this.#earlierBaseline;
      return this.#goOn(trial, canary, terms, {
        startedAt,
        stable: earlier?.name === this.#targets.stable ? earlier : baselineOf(this.#targets.stable, this.scene.stable),
      });
    }
    const { reason, message } = hindrance ?? { reason: 'ClusterUnreadable', message: EVENTS_LOST };
    lookout.dropTrial();
    await this.#wait(reason, message);
    if (reason === 'ClusterUnreadable') throw new Setback(message, UNREADABLE_RETRY_MS);
    return undefined;
  }

  async #wait(reason: string, message: string): Promise<undefined> {
    await this.#bulletin.publish({ phase: 'Pending', reason, message, stable: this.#earlierBaseline });
  }

  /** That of an earlier period, until the canary has another template. */
  get #earlierBaseline(): Baseline | undefined {
    const [{ canary }, { stable }] = [this.scene, this.#bulletin.status];
    return !canary || canary.candidate.templateHash === stable?.canaryHash ? stable : undefined;
  }
}

async function reportUnreadable(bulletin: Bulletin, { trial }: Lookout, { message }: ClusterError): Promise<never> {
  const { status } = bulletin;
  if (trial?.verdict?.phase === 'Failed')
    await bulletin.publish(enter(bulletin, trial.verdict, trial.candidate, status));
  else if (!verdictIn(status))
    await bulletin.publish({ ...status, phase: status.phase ?? 'Pending', reason: 'ClusterUnreadable', message });
  throw new Setback(message, UNREADABLE_RETRY_MS);
}

/** Enters a failure among the failed templates. Gives the status for the verdict. */
function enter({ failures }: Bulletin, verdict: CanaryVerdict, canary: Candidate, period: Period): WatchStatus {
  const { phase, reason, message, invalidations } = verdict;
  const { startedAt, lastGap, stable } = period;
  const isInvalidated = invalidations.some(({ kind }) => kind === 'Deployment');
  if (phase === 'Failed') failures.add(canary, isInvalidated);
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
