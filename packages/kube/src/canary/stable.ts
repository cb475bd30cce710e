// Whether the stable Deployment is still as it was when the period began, so that a promotion erases nobody's change.
import { applyEdits } from '@keelguard/core/object/edit';
import type { KubeObject } from '@keelguard/core/object/identity';
import { type JsonObject, listAt, stringAt, valueAt } from '@keelguard/core/object/json';
import { nameOf } from '../client/objects.js';
import { conditionOf, generationOf } from '../reconcile/status.js';
import { templateHashOf } from './records.js';
import { POD_SPEC } from './updates.js';

export interface Baseline extends JsonObject {
  name: string;
  /** Of the canary's template. A later period of the same one goes by this baseline too. */
  canaryHash?: string;
  /** Absent if there was no such Deployment. */
  templateHash?: string;
  /** It stays, even if the template is changed back. */
  changed?: true;
  /** The Deployment's generation before a promotion that may have been written. */
  promotingFrom?: number;
}

export function baselineOf(name: string, stable: KubeObject | undefined): Baseline | undefined {
  return name ? { name, templateHash: stable && templateHashOf(stable) } : undefined;
}

/** So that no later period of the same template promotes it over a change that came after its promotion. */
export function baselineAfterPromotion(canary: KubeObject, stable: KubeObject): Baseline {
  const promoted = applyEdits(stable, [{ path: POD_SPEC, value: valueAt(canary, ...POD_SPEC) }]);
  return { name: nameOf(stable), canaryHash: templateHashOf(canary), templateHash: templateHashOf(promoted) };
}

/** The baseline in the status, brought up to date with the Deployment of that name as it is now. */
export function followStable(
  { stable: recorded, startedAt = '' }: { stable?: Baseline; startedAt?: string },
  name: string,
  stable: KubeObject | undefined,
  canaryHash: string,
): Baseline | undefined {
  const isRecorded = recorded?.name === name;
  const known = isRecorded ? recorded : baselineOf(name, stable);
  const baseline = known && { ...known, canaryHash };
  if (!baseline || !stable) return baseline;
  const hasChanged = isRecorded ? differsFrom(baseline, stable) : !isUntouchedSince(stable, Date.parse(startedAt));
  return hasChanged ? { ...baseline, changed: true } : baseline;
}

function differsFrom({ templateHash, promotingFrom = Infinity }: Baseline, stable: KubeObject): boolean {
  // Two generations are enough for the promotion and somebody's roll-back of it.
  return templateHash !== templateHashOf(stable) || generationOf(stable) >= promotingFrom + 2;
}

/** With no hash on record, the times that the cluster keeps must tell. They are cut to the second, and doubt counts as a change. */
function isUntouchedSince(stable: KubeObject, start: number): boolean {
  if (generationOf(stable) === 1) return Date.parse(stringAt(stable, 'metadata', 'creationTimestamp')) <= start;
  const writes = listAt(stable, 'metadata', 'managedFields')
    .filter((entry) => valueAt(entry, 'fieldsV1', 'f:spec', 'f:template') !== undefined)
    .map((entry) => stringAt(entry, 'time'));
  // A write that only removes a field leaves no time of its own, but its rollout does.
  const rollout = stringAt(conditionOf(stable, 'Progressing'), 'lastUpdateTime');
  return (
    writes.length > 0 && [...writes, ...(rollout ? [rollout] : [])].every((time) => Date.parse(time) + 1000 <= start)
  );
}
