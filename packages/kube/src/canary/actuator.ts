// Acts on a verdict: the canary is held at zero and later restored, or the stable Deployment is changed.

import type { WatchSelectors } from '@keelguard/core/labels/watch';
import { counted } from '@keelguard/core/object/show';
import type { Client } from '../client/client.js';
import { ApiError, attempt, hasStatus } from '../client/errors.js';
import type { Deployment } from '../client/resource.js';
import { generationOf } from '../reconcile/status.js';
import { type DeploymentRefs, PROMOTING, type WatchStatus } from './canary-watch.js';
import { findHealthProblem } from './health.js';
import type { Canary, ObservedState } from './observed-state.js';
import { type Baseline, baselineAfterPromotion, followStable } from './stable.js';
import type { ConditionState, StatusWriter } from './status-writer.js';
import { copyPodSpec, haveSamePodSpec, reasonToSkip, type SkipReason, scale } from './updates.js';

const PROMOTED = 'Promoted';
const UNHEALTHY = 'CanaryUnhealthy';
const UPDATE_FAILED = 'UpdateFailed';

/** Why the canary is not promoted, or will not be, if the reason is a change of the stable Deployment. */
export function stableChanged(baseline: Baseline | undefined, { canary }: DeploymentRefs): ConditionState | undefined {
  if (!baseline?.changed) return undefined;
  return {
    status: 'False',
    reason: 'StableChanged',
    message: `Deployment ${baseline.name} is left alone, since it got another pod template after the period began; bring that change into ${canary}, or to overwrite it, restart the rollout of ${canary}`,
  };
}

export class Actuator {
  constructor(
    private readonly client: Client,
    private readonly writer: StatusWriter,
    private readonly observed: ObservedState,
    /** Undefined if the spec is invalid. */
    private readonly selectors: WatchSelectors | undefined,
  ) {}

  /** `canary` is undefined if the template that was judged is no longer there. */
  async actOn(verdict: WatchStatus, canary: Canary | undefined): Promise<void> {
    const before = this.writer.updateAfter(verdict);
    const { stable } = this.observed;
    if (!canary) await this.writer.write(verdict, before);
    else if (before?.reason === PROMOTED) {
      const baseline = verdict.stable ?? (stable && baselineAfterPromotion(canary.object, stable));
      await this.writer.write({ ...verdict, stable: baseline }, before);
    } else if (verdict.phase === 'Failed') await this.#hold(verdict, canary);
    else await this.#promote(verdict, canary);
  }

  /** Gives a template that has not failed its replicas back, unless it came with a count of its own. Tells whether it wrote anything. */
  async restore(canary: Canary): Promise<boolean> {
    const { writer, observed } = this;
    const { object, candidate } = canary;
    const failure = writer.failures.of(candidate);
    const held = failure?.heldReplicas;
    if (!failure || held === undefined) return false;
    if (this.isHeld(canary)) {
      if (reasonToSkip(object, observed.refs) || observed.missingOptIn) return false;
      await this.#awaitWrite(scale(this.client, object, held), writer.status);
      const message = `Deployment ${candidate.name} has a new pod template, and ${counted(held, 'replica')} again`;
      await writer.recordEvent('ReplicasRestored', message);
    }
    failure.heldReplicas = undefined;
    await writer.write(writer.status);
    return true;
  }

  /** Whether the canary lacks replicas that the controller took. */
  isHeld({ candidate, replicas }: Canary): boolean {
    return replicas === 0 && (this.writer.failures.of(candidate)?.heldReplicas ?? 0) > 0;
  }

  async #hold(verdict: WatchStatus, canary: Canary): Promise<void> {
    const { writer, observed } = this;
    const { object, candidate, replicas } = canary;
    // A canary that is at zero already needs no right to stay there.
    const skip = reasonToSkip(object, observed.refs) ?? (this.isHeld(canary) ? undefined : observed.missingOptIn);
    if (skip) return this.#skip(verdict, skip);
    const { fields } = writer.failures;
    const { heldReplicas } = fields;
    // The count goes into the status before the scaling erases it.
    fields.heldReplicas ||= replicas;
    await writer.write(verdict, writer.updateAfter(verdict));
    await this.#awaitWrite(scale(this.client, object, 0), verdict, () => {
      fields.heldReplicas = heldReplicas;
    });
    const message = `Deployment ${candidate.name} is held at zero; a new pod template restores ${counted(fields.heldReplicas, 'replica')}`;
    await writer.write(verdict, { status: 'True', reason: 'ScaledToZero', message });
  }

  async #promote(judged: WatchStatus, canary: Canary): Promise<void> {
    const { writer } = this;
    const { refs, stable, missingOptIn } = this.observed;
    const baseline = followStable(judged, refs.stable, stable, canary.candidate.templateHash);
    const verdict = { ...judged, stable: baseline };
    if (!baseline) return writer.write(verdict);
    const { name } = baseline;
    if (!stable)
      return this.#skip(verdict, { reason: 'StableNotFound', message: `there is no Deployment named ${name}` });
    const isDone = haveSamePodSpec(canary.object, stable);
    const wasUnderWay = writer.status.reason === PROMOTING || baseline.promotingFrom !== undefined;
    if (!isDone || !wasUnderWay) {
      const change = isDone ? undefined : stableChanged(baseline, refs);
      const skip = reasonToSkip(stable, refs) ?? change ?? missingOptIn ?? (await this.#recheckHealth(judged, canary));
      if (skip) return this.#skip(verdict, skip);
      await this.#copy({ ...verdict, stable: { ...baseline, promotingFrom: generationOf(stable) } }, canary, stable);
    }
    const message = `Deployment ${name} was given the pod spec of ${canary.candidate.name}`;
    await writer.write(
      { ...verdict, stable: baselineAfterPromotion(canary.object, stable) },
      { status: 'True', reason: PROMOTED, message },
    );
  }

  /** Nobody watches a canary while its promotion waits, so it gets one more look. What that finds is final. */
  async #recheckHealth(verdict: WatchStatus, canary: Canary): Promise<SkipReason | undefined> {
    const before = this.writer.updateAfter(verdict);
    if (before?.reason === UNHEALTHY) return before;
    if (!before || before.reason === UPDATE_FAILED) return undefined;
    const problem = await findHealthProblem(this.client, canary, this.selectors);
    if (!problem) return undefined;
    const advice = `restart the rollout of ${canary.candidate.name} to have it judged again`;
    return { reason: UNHEALTHY, message: `the promotion had to wait, and by then ${problem}; ${advice}` };
  }

  async #copy(verdict: WatchStatus & { stable: Baseline }, canary: Canary, stable: Deployment): Promise<void> {
    const { writer } = this;
    // The status comes first, so that no restart judges the canary again. It says Succeeded only once the stable Deployment is changed.
    if (writer.status.phase === 'Running') await writer.write({ ...verdict, phase: 'Running', reason: PROMOTING });
    else await writer.write(verdict, writer.updateAfter(verdict));
    await this.#awaitWrite(copyPodSpec(this.client, canary.object, stable), verdict, () => {
      verdict.stable.promotingFrom = undefined;
    });
  }

  #skip(verdict: WatchStatus, skip: SkipReason): Promise<void> {
    return this.writer.write(verdict, { ...skip, status: 'False' });
  }

  /** If the write certainly failed, `undo` removes what the status recorded ahead of it. */
  async #awaitWrite(write: Promise<void>, status: WatchStatus, undo?: () => void): Promise<void> {
    const { writer } = this;
    const failure = await attempt(write);
    if (!failure) return;
    if (failure instanceof ApiError && failure.status < 500) undo?.();
    if (hasStatus(failure, 409))
      await writer.write({ ...writer.status, stable: status.stable }, writer.updateAfter(writer.status));
    else await writer.write(status, { status: 'False', reason: UPDATE_FAILED, message: failure.message });
    throw failure;
  }
}
