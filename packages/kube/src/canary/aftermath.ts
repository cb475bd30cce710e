// What follows from a verdict: the canary is held at zero and later restored, or the stable Deployment is changed.

import type { WatchSelectors } from '@keelguard/core/labels/watch';
import type { KubeObject } from '@keelguard/core/object/identity';
import { counted } from '@keelguard/core/object/show';
import type { Client } from '../client/client.js';
import { ApiError, attempt, hasStatus } from '../client/errors.js';
import { generationOf } from '../reconcile/status.js';
import type { Bulletin, Update } from './bulletin.js';
import type { Canary, Scene } from './scene.js';
import { PROMOTING, type Targets, type WatchStatus } from './spec.js';
import { type Baseline, baselineAfterPromotion, followStable } from './stable.js';
import { findSymptom } from './symptoms.js';
import { copyPodSpec, haveSamePodSpec, type Restraint, restraintOn, scale } from './updates.js';

const PROMOTED = 'Promoted';
const UNHEALTHY = 'CanaryUnhealthy';
const UPDATE_FAILED = 'UpdateFailed';

/** Why the canary is not promoted, or will not be, if the reason is a change of the stable Deployment. */
export function stableChanged(baseline: Baseline | undefined, { canary }: Targets): Update | undefined {
  if (!baseline?.changed) return undefined;
  return {
    status: 'False',
    reason: 'StableChanged',
    message: `Deployment ${baseline.name} is left alone, since it got another pod template after the period began; bring that change into ${canary}, or to overwrite it, restart the rollout of ${canary}`,
  };
}

export class Aftermath {
  constructor(
    private readonly client: Client,
    private readonly bulletin: Bulletin,
    private readonly targets: Targets,
    private readonly scene: Scene,
    /** Undefined if the spec is invalid. */
    private readonly selectors: WatchSelectors | undefined,
  ) {}

  /** `canary` is undefined if the template that was judged is no longer there. */
  async uphold(verdict: WatchStatus, canary: Canary | undefined): Promise<void> {
    const before = this.bulletin.updateAfter(verdict);
    const { stable } = this.scene;
    if (!canary) await this.bulletin.publish(verdict, before);
    else if (before?.reason === PROMOTED) {
      const baseline = verdict.stable ?? (stable && baselineAfterPromotion(canary.object, stable));
      await this.bulletin.publish({ ...verdict, stable: baseline }, before);
    } else if (verdict.phase === 'Failed') await this.#hold(verdict, canary);
    else await this.#promote(verdict, canary);
  }

  /** For a template that has not failed. A count that came with it stays. Tells whether anything was written. */
  async restore(canary: Canary): Promise<boolean> {
    const { bulletin } = this;
    const { object, candidate } = canary;
    const failure = bulletin.failures.of(candidate);
    const held = failure?.heldReplicas;
    if (!failure || held === undefined) return false;
    if (this.isHeld(canary)) {
      if (this.#restraintOn(object)) return false;
      await this.#carryOut(scale(this.client, object, held), bulletin.status);
      const message = `Deployment ${candidate.name} has a new pod template, and ${counted(held, 'replica')} again`;
      await bulletin.announce('ReplicasRestored', message);
    }
    failure.heldReplicas = undefined;
    await bulletin.publish(bulletin.status);
    return true;
  }

  /** Whether it lacks replicas that the controller took. */
  isHeld({ candidate, replicas }: Canary): boolean {
    return replicas === 0 && (this.bulletin.failures.of(candidate)?.heldReplicas ?? 0) > 0;
  }

  #restraintOn(deployment: KubeObject): Restraint | undefined {
    return restraintOn(deployment, this.targets.noUpdate) ?? this.scene.missingOptIn;
  }

  async #hold(verdict: WatchStatus, canary: Canary): Promise<void> {
    const { bulletin } = this;
    const { object, candidate, replicas } = canary;
    // One that is at zero already needs no right to stay there.
    const restraint = this.isHeld(canary) ? restraintOn(object, this.targets.noUpdate) : this.#restraintOn(object);
    if (restraint) return this.#refrain(verdict, restraint);
    const { fields } = bulletin.failures;
    const { heldReplicas } = fields;
    // The count is on record before it is lost.
    fields.heldReplicas ||= replicas;
    await bulletin.publish(verdict, bulletin.updateAfter(verdict));
    await this.#carryOut(scale(this.client, object, 0), verdict, () => {
      fields.heldReplicas = heldReplicas;
    });
    const message = `Deployment ${candidate.name} is held at zero; a new pod template restores ${counted(fields.heldReplicas, 'replica')}`;
    await bulletin.publish(verdict, { status: 'True', reason: 'ScaledToZero', message });
  }

  async #promote(judged: WatchStatus, canary: Canary): Promise<void> {
    const { bulletin, targets } = this;
    const { stable, missingOptIn } = this.scene;
    const baseline = followStable(judged, targets.stable, stable, canary.candidate.templateHash);
    const verdict = { ...judged, stable: baseline };
    if (!baseline) return bulletin.publish(verdict);
    const { name } = baseline;
    if (!stable)
      return this.#refrain(verdict, { reason: 'StableNotFound', message: `there is no Deployment named ${name}` });
    const isDone = haveSamePodSpec(canary.object, stable);
    const wasUnderWay = bulletin.status.reason === PROMOTING || baseline.promotingFrom !== undefined;
    if (!isDone || !wasUnderWay) {
      const change = isDone ? undefined : stableChanged(baseline, targets);
      const restraint =
        restraintOn(stable, targets.noUpdate) ?? change ?? missingOptIn ?? (await this.#lookAgain(judged, canary));
      if (restraint) return this.#refrain(verdict, restraint);
      await this.#copy({ ...verdict, stable: { ...baseline, promotingFrom: generationOf(stable) } }, canary, stable);
    }
    const message = `Deployment ${name} was given the pod spec of ${canary.candidate.name}`;
    await bulletin.publish(
      { ...verdict, stable: baselineAfterPromotion(canary.object, stable) },
      { status: 'True', reason: PROMOTED, message },
    );
  }

  /** Nobody watches a canary while its promotion waits, so it gets one more look. What that finds is final. */
  async #lookAgain(verdict: WatchStatus, canary: Canary): Promise<Restraint | undefined> {
    const before = this.bulletin.updateAfter(verdict);
    if (before?.reason === UNHEALTHY) return before;
    if (!before || before.reason === UPDATE_FAILED) return undefined;
    const symptom = await findSymptom(this.client, canary, this.selectors);
    if (!symptom) return undefined;
    const advice = `restart the rollout of ${canary.candidate.name} to have it judged again`;
    return { reason: UNHEALTHY, message: `the promotion had to wait, and by then ${symptom}; ${advice}` };
  }

  async #copy(verdict: WatchStatus & { stable: Baseline }, canary: Canary, stable: KubeObject): Promise<void> {
    const { bulletin } = this;
    // On record first, so that no restart judges it again. Whoever waits for Succeeded finds the stable Deployment changed.
    if (bulletin.status.phase === 'Running')
      await bulletin.publish({ ...verdict, phase: 'Running', reason: PROMOTING });
    else await bulletin.publish(verdict, bulletin.updateAfter(verdict));
    await this.#carryOut(copyPodSpec(this.client, canary.object, stable), verdict, () => {
      verdict.stable.promotingFrom = undefined;
    });
  }

  #refrain(verdict: WatchStatus, restraint: Restraint): Promise<void> {
    return this.bulletin.publish(verdict, { ...restraint, status: 'False' });
  }

  /** `takeBack` unsays what was put on record for the write, if that was certainly not made. */
  async #carryOut(write: Promise<void>, status: WatchStatus, takeBack?: () => void): Promise<void> {
    const { bulletin } = this;
    const failure = await attempt(write);
    if (!failure) return;
    if (failure instanceof ApiError && failure.status < 500) takeBack?.();
    if (hasStatus(failure, 409))
      await bulletin.publish({ ...bulletin.status, stable: status.stable }, bulletin.updateAfter(bulletin.status));
    else await bulletin.publish(status, { status: 'False', reason: UPDATE_FAILED, message: failure.message });
    throw failure;
  }
}
