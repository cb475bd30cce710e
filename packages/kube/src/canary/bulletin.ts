// Writes a CanaryWatch's status, and an Event for each turn that it takes.

import type { KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson, type JsonObject, stringAt } from '@keelguard/core/object/json';
import { CANARY_WATCH } from '@keelguard/core/schema/own/index';
import { type Condition, conditionOf, generationOf, recordEvent, shortened, writeStatus } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import { Failures } from './failures.js';
import type { Scene } from './scene.js';
import { PROMOTING, statusOf, targetsOf, type WatchStatus } from './spec.js';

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
    /** Undefined if the cluster cannot be read. */
    private readonly scene: Scene | undefined,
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
    const optIn = this.#optIn();
    if (optIn) conditions.push({ ...optIn, type: PERMITTED });
    const fields = { ...status, ...this.#revisionFields(status), ...this.failures.fields, message: shortened(message) };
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

  #optIn(): Update | undefined {
    if (targetsOf(this.watch).noUpdate) return undefined;
    if (!this.scene) return conditionOf(this.watch, PERMITTED);
    const missing = this.scene.missingOptIn;
    if (missing) return { ...missing, status: 'False' };
    return { status: 'True', reason: 'Granted', message: 'the controller may patch every Deployment that is named' };
  }

  #revisionFields({ phase, canary: judged }: WatchStatus): JsonObject {
    if (!judged) return {};
    const canary = this.scene?.canary;
    if (canary?.candidate.templateHash !== judged.templateHash || !canary.revision) {
      const isOnRecord = this.status.canary?.templateHash === judged.templateHash;
      return { revision: (isOnRecord && stringAt(this.watch, 'status', 'revision')) || undefined };
    }
    const { revision, candidate, object } = canary;
    // kubectl wait can compare a number only in the filter of a list, and cannot parse ">=" there.
    const passed = [{ id: `${candidate.uid}/${revision}`, nextGeneration: generationOf(object) + 1 }];
    return { revision, passed: phase === 'Succeeded' && candidate.uid === judged.uid ? passed : undefined };
  }
}
