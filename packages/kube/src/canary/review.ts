// One pass over a CanaryWatch: it ends the period under way, upholds the verdict, or starts a new period.
import { counted, type KubeObject, UserError } from '@keelguard/core/for-kube';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { getObject, isLater, namespaceOf } from '../client/objects.js';
import { DEPLOYMENTS } from '../client/resource.js';
import type { Service } from '../service/service.js';
import { Bulletin, STARTING, type Update } from './bulletin.js';
import type { Lookout } from './lookout.js';
import { type Candidate, type DeploymentRecord, deploymentRecord, isSameCandidate } from './records.js';
import { type Targets, type Terms, targetsOf, termsOf, type WatchStatus } from './spec.js';
import { type CanaryVerdict, judge, type Trial } from './trial.js';
import { copyPodSpec, restraintOn, scale } from './updates.js';

const STILL_INVALIDATED = 'StillInvalidated';
const PROMOTED = 'Promoted';

type Canary = DeploymentRecord & { object: KubeObject };

export class Review {
  readonly #bulletin: Bulletin;
  readonly #targets: Targets;
  readonly #terms: Terms | UserError;
  /** As it is now, and not as a watch has it. */
  #canary: Canary | undefined;

  constructor(
    private readonly service: Service,
    private readonly watch: KubeObject,
    private readonly lookout: Lookout,
  ) {
    this.#bulletin = new Bulletin(service, watch);
    this.#targets = targetsOf(watch);
    this.#terms = termsOf(watch);
  }

  /** @returns the milliseconds until time alone changes something */
  async run(): Promise<number | undefined> {
    const object = await attempt(this.#read(this.#targets.canary));
    if (object instanceof ClusterError) return this.#reportUnreadable(object);
    const canary = object && { ...deploymentRecord(object), object };
    this.#canary = canary;
    const { status } = this.#bulletin;
    const { trial } = this.lookout;

    if (trial) {
      if (canary) trial.see(canary);
      if (trial.verdict) return this.#pronounce(trial.verdict, trial.candidate, status.startedAt);
      const goesOn = canary && !trial.isVoid && isSameCandidate(canary.candidate, trial.candidate);
      if (goesOn && !(this.#terms instanceof UserError)) return this.#goOn(trial, canary, this.#terms);
    }
    const isFinal = status.phase === 'Succeeded' || status.phase === 'Failed';
    if (isFinal && (!canary || canary.candidate.templateHash === status.canary?.templateHash))
      return this.#uphold(status);
    return canary && status.heldReplicas !== undefined ? this.#restore(status, canary) : this.#prepare();
  }

  async #goOn(trial: Trial, canary: Canary, { periodMs }: Terms): Promise<number | undefined> {
    const { startedAt } = this.lookout;
    const end = Date.parse(startedAt ?? '') + periodMs;
    const remainingMs = end - Date.now();
    if (remainingMs <= 0) trial.conclude(canary, performance.now() + remainingMs);
    if (trial.verdict) return this.#pronounce(trial.verdict, trial.candidate, startedAt);
    const { failure } = this.lookout.workloads;
    await this.#bulletin.publish({
      phase: 'Running',
      reason: failure ? 'ClusterUnreadable' : 'Watching',
      message: failure ?? `Deployment ${this.#targets.canary} is watched until ${timeAt(end)}`,
      canary: trial.candidate,
      startedAt,
    });
    return remainingMs <= 0 ? undefined : Math.max(end - Date.now(), 0);
  }

  #pronounce({ phase, reason, message }: CanaryVerdict, canary: Candidate, startedAt?: string): Promise<undefined> {
    return this.#uphold({ phase, reason, message, canary, startedAt });
  }

  async #uphold(verdict: WatchStatus): Promise<undefined> {
    const before = this.#bulletin.updateAfter(verdict);
    const canary = this.#canary?.candidate.templateHash === verdict.canary?.templateHash ? this.#canary : undefined;
    if (!canary || before?.reason === PROMOTED) await this.#bulletin.publish(verdict, before);
    else if (verdict.phase === 'Failed') await this.#hold(verdict, canary);
    else await this.#promote(verdict, canary);
  }

  async #hold(verdict: WatchStatus, { object, replicas }: Canary): Promise<void> {
    const restraint = restraintOn(object, this.#targets.noUpdate);
    if (restraint) return this.#bulletin.publish(verdict, { ...restraint, status: 'False' });
    // The count is on record before it is lost.
    const held = { ...verdict, heldReplicas: verdict.heldReplicas ?? replicas };
    await this.#bulletin.publish(held, this.#bulletin.updateAfter(held));
    const message = `Deployment ${this.#targets.canary} is held at zero; a new pod template restores ${counted(held.heldReplicas, 'replica')}`;
    await this.#carryOut(held, scale(this.service.client, object, 0), { reason: 'ScaledToZero', message });
  }

  /** The verdict is published afterwards, so that whoever waits for it finds the stable Deployment changed. */
  async #promote(verdict: WatchStatus, canary: Canary): Promise<void> {
    const { stable: name, noUpdate } = this.#targets;
    if (!name) return this.#bulletin.publish(verdict);
    const stable = await this.#read(name);
    const restraint = stable
      ? restraintOn(stable, noUpdate)
      : { reason: 'StableNotFound', message: `there is no Deployment named ${name}` };
    if (!stable || restraint) return this.#bulletin.publish(verdict, restraint && { ...restraint, status: 'False' });
    const message = `Deployment ${name} was given the pod spec of ${this.#targets.canary}`;
    await this.#carryOut(verdict, copyPodSpec(this.service.client, canary.object, stable), {
      reason: PROMOTED,
      message,
    });
  }

  async #carryOut(verdict: WatchStatus, write: Promise<void>, done: Omit<Update, 'status'>): Promise<void> {
    const failure = await attempt(write);
    if (!failure) return this.#bulletin.publish(verdict, { ...done, status: 'True' });
    if (!hasStatus(failure, 409))
      await this.#bulletin.publish(verdict, { status: 'False', reason: 'UpdateFailed', message: failure.message });
    throw failure;
  }

  async #prepare(): Promise<number | undefined> {
    const { lookout } = this;
    const [canary, terms, before] = [this.#canary, this.#terms, this.#bulletin.status];
    lookout.dropTrial();
    const wait = async (reason: string, message: string): Promise<undefined> => {
      await this.#bulletin.publish({ phase: 'Pending', reason, message });
    };

    if (terms instanceof UserError) return wait('InvalidSpec', terms.message);
    if (!canary) return wait('CanaryNotFound', `there is no Deployment named ${this.#targets.canary}`);
    if (Date.now() < terms.notBefore) {
      await wait('InitialDelay', `the initial delay ends at ${timeAt(terms.notBefore)}`);
      return Math.max(terms.notBefore - Date.now(), 0);
    }
    const invalidated = judge(terms.selectors, canary);
    if (invalidated && (before.phase === 'Failed' || before.reason === STILL_INVALIDATED))
      return wait(
        STILL_INVALIDATED,
        `${invalidated.message}, as when the last canary failed; take the label off to start a new period`,
      );
    if (invalidated) return this.#pronounce(invalidated, canary.candidate);

    const { workloads, since } = lookout;
    const seen = workloads.deployments.get(this.#targets.canary);
    const isInView = workloads.isCurrentAsOf(since) && seen && !isLater(canary.revision, seen.revision);
    if (workloads.failure) return wait('ClusterUnreadable', workloads.failure);
    if (!isInView) return wait(STARTING, 'the Deployment and its pods are being read');
    const trial = lookout.begin(canary.candidate, terms.selectors);
    lookout.startedAt = new Date().toISOString();
    return this.#goOn(trial, canary, terms);
  }

  /** A count that came with the new template stays. The next pass then starts the period. */
  async #restore({ heldReplicas = 0, ...verdict }: WatchStatus, { object, replicas }: Canary): Promise<number> {
    if (replicas === 0 && heldReplicas > 0 && !restraintOn(object, this.#targets.noUpdate)) {
      await scale(this.service.client, object, heldReplicas);
      const message = `Deployment ${this.#targets.canary} has a new pod template, and ${counted(heldReplicas, 'replica')} again`;
      await this.#bulletin.announce('ReplicasRestored', message);
    }
    await this.#bulletin.publish(verdict);
    return 0;
  }

  async #reportUnreadable(error: ClusterError): Promise<never> {
    const { status } = this.#bulletin;
    const { trial } = this.lookout;
    const { phase = 'Pending' } = status;
    if (trial?.verdict?.phase === 'Failed') await this.#pronounce(trial.verdict, trial.candidate, status.startedAt);
    else if (phase === 'Running' || (phase === 'Pending' && status.reason !== STILL_INVALIDATED))
      await this.#bulletin.publish({ ...status, phase, reason: 'ClusterUnreadable', message: error.message });
    throw error;
  }

  #read(name: string): Promise<KubeObject | undefined> {
    return getObject(this.service.client, { resource: DEPLOYMENTS, namespace: namespaceOf(this.watch), name });
  }
}

function timeAt(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+/, '');
}
