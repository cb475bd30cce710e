// Writes a CanaryWatch's status, and an Event for each turn that it takes.
import { CANARY_WATCH, canonicalJson, type KubeObject } from '@keelguard/core/for-kube';
import { type Condition, conditionOf, recordEvent, shortened, writeStatus } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import { Failures } from './failures.js';
import { PROMOTING, statusOf, type WatchStatus } from './spec.js';

const UPDATED = 'Updated';
const WARNINGS = ['InvalidSpec', 'ClusterUnreadable', 'StableNotFound', 'UpdateFailed'];

export type Update = Pick<Condition, 'status' | 'reason' | 'message'>;

function turnOf({ reason, canary, startedAt }: WatchStatus): string {
  return canonicalJson({ reason, canary, startedAt });
}

export class Bulletin {
  /** They are written with every status. */
  readonly failures: Failures;

  constructor(
    private readonly service: Service,
    private watch: KubeObject,
  ) {
    this.failures = new Failures(watch);
  }

  get status(): WatchStatus {
    return statusOf(this.watch);
  }

  /** What has become of the Deployments after this verdict. */
  updateAfter(verdict: WatchStatus): Update | undefined {
    return turnOf(verdict) === turnOf(this.status) ? conditionOf(this.watch, UPDATED) : undefined;
  }

  async publish(status: WatchStatus, update?: Update): Promise<void> {
    const { phase, reason = '', message = '' } = status;
    const isNewTurn = turnOf(status) !== turnOf(this.status);
    const isNewUpdate = update?.reason !== this.updateAfter(status)?.reason;
    const conditions = ['Succeeded', 'Failed'].map(
      (type): Condition => ({ type, status: phase === type ? 'True' : 'False', reason, message }),
    );
    if (update) conditions.push({ ...update, type: UPDATED });
    const fields = { ...status, ...this.failures.fields, message: shortened(message) };
    this.watch = await writeStatus(this.service.client, CANARY_WATCH, this.watch, fields, conditions);

    if (isNewTurn && reason !== PROMOTING) await this.announce(reason, message, phase === 'Failed');
    if (update && isNewUpdate) await this.announce(update.reason, update.message);
  }

  announce(reason: string, message: string, isFailure = false): Promise<void> {
    return recordEvent(this.service, this.watch, {
      isWarning: isFailure || WARNINGS.includes(reason),
      reason,
      message,
    });
  }
}
