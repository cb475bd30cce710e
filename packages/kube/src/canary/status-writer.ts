// Writes a CanaryWatch's status, and an Event for each transition.

import { canonicalJson, type JsonObject } from '@keelguard/core/object/json';
import { type Condition, conditionOf, generationOf, recordEvent, shortened, writeStatus } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import { CANARY_WATCHES, type CanaryWatch, PROMOTING, refsOf, statusOf, type WatchStatus } from './canary-watch.js';
import { FailureHistory } from './failure-history.js';
import type { ObservedState } from './observed-state.js';

const UPDATED = 'Updated';
const PERMITTED = 'Permitted';
const WARNINGS = [
  'InvalidSpec',
  'CanaryUnhealthy',
  'ClusterUnreadable',
  'NotPermitted',
  'StableChanged',
  'StableNotFound',
  'UpdateFailed',
];

export type ConditionState = Pick<Condition, 'status' | 'reason' | 'message'>;

function transitionOf({ reason, canary, startedAt }: WatchStatus): string {
  return canonicalJson({ reason, canary, startedAt });
}

export class StatusWriter {
  /** Written with every status. */
  readonly failures: FailureHistory;

  constructor(
    private readonly service: Service,
    private watch: CanaryWatch,
    /** Undefined if the cluster cannot be read. */
    private readonly observed: ObservedState | undefined,
  ) {
    this.failures = new FailureHistory(watch);
  }

  get status(): WatchStatus {
    return statusOf(this.watch);
  }

  /** The Updated condition, if the stored status is about this verdict. */
  updateAfter(verdict: WatchStatus): ConditionState | undefined {
    return transitionOf(verdict) === transitionOf(this.status) ? conditionOf(this.watch, UPDATED) : undefined;
  }

  async write(status: WatchStatus, update?: ConditionState): Promise<void> {
    const { phase, reason = '', message = '' } = status;
    const isTransition = transitionOf(status) !== transitionOf(this.status);
    const isNewUpdate = update?.reason !== this.updateAfter(status)?.reason;
    const conditions = ['Succeeded', 'Failed'].map(
      (type): Condition => ({ type, status: phase === type ? 'True' : 'False', reason, message }),
    );
    if (update) conditions.push({ ...update, type: UPDATED });
    const optIn = this.#optIn();
    if (optIn) conditions.push({ ...optIn, type: PERMITTED });
    const fields = { ...status, ...this.#revisionFields(status), ...this.failures.fields, message: shortened(message) };
    this.watch = await writeStatus(this.service.client, CANARY_WATCHES, this.watch, fields, conditions);

    if (isTransition && reason !== PROMOTING) await this.recordEvent(reason, message, phase === 'Failed');
    if (update && isNewUpdate) await this.recordEvent(update.reason, update.message);
  }

  recordEvent(reason: string, message: string, isFailure = false): Promise<void> {
    return recordEvent(this.service, this.watch, {
      isWarning: isFailure || WARNINGS.includes(reason),
      reason,
      message,
    });
  }

  #optIn(): ConditionState | undefined {
    if (refsOf(this.watch).noUpdate) return undefined;
    if (!this.observed) return conditionOf(this.watch, PERMITTED);
    const missing = this.observed.missingOptIn;
    if (missing) return { ...missing, status: 'False' };
    return { status: 'True', reason: 'Granted', message: 'the controller may patch every Deployment that is named' };
  }

  #revisionFields({ phase, canary: judged }: WatchStatus): JsonObject {
    if (!judged) return {};
    const canary = this.observed?.canary;
    if (canary?.candidate.templateHash !== judged.templateHash || !canary.revision) {
      const isOnRecord = this.status.canary?.templateHash === judged.templateHash;
      return { revision: (isOnRecord && this.watch.status?.revision) || undefined };
    }
    const { revision, candidate, object } = canary;
    // kubectl wait can compare a number only in the filter of a list, and cannot parse ">=" there.
    const passed = [{ id: `${candidate.uid}/${revision}`, nextGeneration: generationOf(object) + 1 }];
    return { revision, passed: phase === 'Succeeded' && candidate.uid === judged.uid ? passed : undefined };
  }
}
