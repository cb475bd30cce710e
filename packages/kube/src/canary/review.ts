// One pass over a CanaryWatch: it ends the period under way, upholds the verdict, or starts a new period.
import { type KubeObject, UserError } from '@keelguard/core/for-kube';
import { attempt, ClusterError } from '../client/errors.js';
import { Setback } from '../reconcile/queue.js';
import { timeAt } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import { Aftermath, type Canary } from './aftermath.js';
import { Bulletin } from './bulletin.js';
import type { Lookout } from './lookout.js';
import { type Candidate, deploymentRecord, isSameCandidate, readDeployment } from './records.js';
import { PROMOTING, type Targets, type Terms, targetsOf, termsOf, type WatchStatus } from './spec.js';
import { type CanaryVerdict, failure, judge, PERIOD_PASSED, type Trial } from './trial.js';

const AT_ONCE = 0;
const UNREADABLE_RETRY_MS = 5000;

export class Review {
  readonly #bulletin: Bulletin;
  readonly #aftermath: Aftermath;
  readonly #targets: Targets;
  readonly #terms: Terms | UserError;
  /** As it is now, and not as a watch has it. */
  #canary: Canary | undefined;

  constructor(
    private readonly service: Service,
    watch: KubeObject,
    private readonly lookout: Lookout,
  ) {
    this.#bulletin = new Bulletin(service, watch);
    this.#targets = targetsOf(watch);
    this.#terms = termsOf(watch);
    this.#aftermath = new Aftermath(service.client, this.#bulletin, this.#targets);
  }

  /** @returns the milliseconds until time alone changes something */
  async run(): Promise<number | undefined> {
    const object = await attempt(readDeployment(this.service.client, this.lookout.namespace, this.#targets.canary));
    if (object instanceof ClusterError) return this.#reportUnreadable(object);
    const canary = object && { ...deploymentRecord(object), object };
    this.#canary = canary;
    const { status, failures } = this.#bulletin;
    const { trial } = this.lookout;

    if (canary) trial?.see(canary);
    if (trial?.verdict) return this.#pronounce(trial.verdict, trial.candidate, status.startedAt);
    if (canary && !failures.includes(canary.candidate) && (await this.#aftermath.restore(canary))) return AT_ONCE;
    const goesOn = trial && canary && !trial.isVoid && isSameCandidate(canary.candidate, trial.candidate);
    if (goesOn && !(this.#terms instanceof UserError)) return this.#goOn(trial, canary, this.#terms);
    const verdict = verdictIn(status);
    const stands = verdict && (!canary || canary.candidate.templateHash === verdict.canary?.templateHash);
    return stands ? this.#uphold(verdict) : this.#prepare();
  }

  async #goOn(trial: Trial, canary: Canary, { periodMs }: Terms): Promise<number | undefined> {
    const { startedAt } = this.lookout;
    const end = Date.parse(startedAt ?? '') + periodMs;
    const remainingMs = end - Date.now();
    if (remainingMs <= 0) trial.conclude(canary, performance.now() + remainingMs);
    if (trial.verdict) return this.#pronounce(trial.verdict, trial.candidate, startedAt);
    const omen = canary.replicas === 0 ? ', and fails then unless it has replicas' : '';
    await this.#bulletin.publish({
      phase: 'Running',
      reason: trial.failure ? 'ClusterUnreadable' : 'Watching',
      message: trial.failure ?? `Deployment ${this.#targets.canary} is watched until ${timeAt(end)}${omen}`,
      canary: trial.candidate,
      startedAt,
    });
    return remainingMs <= 0 ? undefined : Math.max(end - Date.now(), 0);
  }

  /** The next pass finds out whether there is another template already. */
  async #pronounce(verdict: CanaryVerdict, canary: Candidate, startedAt?: string): Promise<number> {
    const { phase, reason, message, invalidations } = verdict;
    const isInvalidated = invalidations.some(({ kind }) => kind === 'Deployment');
    if (phase === 'Failed') this.#bulletin.failures.add(canary, isInvalidated);
    await this.#uphold({ phase, reason, message, canary, startedAt });
    return AT_ONCE;
  }

  async #uphold(verdict: WatchStatus): Promise<undefined> {
    const terms = this.#terms;
    const canary = this.#canary?.candidate.templateHash === verdict.canary?.templateHash ? this.#canary : undefined;
    if (canary && verdict.phase === 'Failed' && !(terms instanceof UserError))
      this.#bulletin.failures.add(canary.candidate, judge(terms.selectors, canary) !== undefined);
    await this.#aftermath.uphold(verdict, canary);
  }

  async #prepare(): Promise<number | undefined> {
    const [canary, terms, { failures }] = [this.#canary, this.#terms, this.#bulletin];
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
    return invalidated ? this.#pronounce(invalidated, canary.candidate) : this.#begin(canary, terms);
  }

  async #begin(canary: Canary, terms: Terms): Promise<number | undefined> {
    const { lookout } = this;
    const trial = lookout.begin(canary.candidate, terms.selectors);
    const hindrance = await trial.hindrance();
    if (trial !== lookout.trial || trial.isVoid) return AT_ONCE;
    if (!hindrance) {
      lookout.startedAt = new Date().toISOString();
      return this.#goOn(trial, canary, terms);
    }
    lookout.dropTrial();
    await this.#wait(hindrance.reason, hindrance.message);
    if (hindrance.reason === 'ClusterUnreadable') throw new Setback(hindrance.message, UNREADABLE_RETRY_MS);
    return undefined;
  }

  async #wait(reason: string, message: string): Promise<undefined> {
    await this.#bulletin.publish({ phase: 'Pending', reason, message });
  }

  async #reportUnreadable({ message }: ClusterError): Promise<never> {
    const { status } = this.#bulletin;
    const { trial } = this.lookout;
    if (trial?.verdict?.phase === 'Failed') await this.#pronounce(trial.verdict, trial.candidate, status.startedAt);
    else if (!verdictIn(status))
      await this.#bulletin.publish({
        ...status,
        phase: status.phase ?? 'Pending',
        reason: 'ClusterUnreadable',
        message,
      });
    throw new Setback(message, UNREADABLE_RETRY_MS);
  }
}

function verdictIn(status: WatchStatus): WatchStatus | undefined {
  if (status.reason === PROMOTING) return { ...status, phase: 'Succeeded', reason: PERIOD_PASSED };
  return status.phase === 'Succeeded' || status.phase === 'Failed' ? status : undefined;
}
