// Whether the stable Deployment is still as it was when the period began, so that a promotion erases nobody's change.
import { applyEdits } from '@keelguard/core/object/edit';
import { type JsonObject, valueAt } from '@keelguard/core/object/json';
import { nameOf } from '../client/objects.js';
import type { Deployment } from '../client/resource.js';
import { generationOf } from '../reconcile/status.js';
import { templateHashOf } from './records.js';
import { POD_SPEC } from './updates.js';

export interface Baseline extends JsonObject {
  name: string;
  /** The hash of the canary's template. A later period of the same template goes by this baseline too. */
  canaryHash?: string;
  /** Absent if there was no such Deployment. */
  templateHash?: string;
  /** The stable Deployment got another template. This stays, even if the template is changed back. */
  changed?: true;
  /** The Deployment's generation before a promotion that may have been written. */
  promotingFrom?: number;
}

export function baselineOf(name: string, stable: Deployment | undefined): Baseline | undefined {
  return name ? { name, templateHash: stable && templateHashOf(stable) } : undefined;
}

/** It keeps a later period of the same template from overwriting a change that came after the promotion. */
export function baselineAfterPromotion(canary: Deployment, stable: Deployment): Baseline {
  const promoted = applyEdits(stable, [{ path: POD_SPEC, value: canary.spec.template.spec }]);
  return { name: nameOf(stable), canaryHash: templateHashOf(canary), templateHash: templateHashOf(promoted) };
}

/** The baseline in the status, brought up to date with the Deployment of that name as it is now. */
export function followStable(
  { stable: recorded, startedAt = '' }: { stable?: Baseline; startedAt?: string },
  name: string,
  stable: Deployment | undefined,
  canaryHash: string,
): Baseline | undefined {
  const isRecorded = recorded?.name === name;
  const known = isRecorded ? recorded : baselineOf(name, stable);
  const baseline = known && { ...known, canaryHash };
  if (!baseline || !stable) return baseline;
  const hasChanged = isRecorded ? differsFrom(baseline, stable) : !isUntouchedSince(stable, Date.parse(startedAt));
  return hasChanged ? { ...baseline, changed: true } : baseline;
}

function differsFrom({ templateHash, promotingFrom = Infinity }: Baseline, stable: Deployment): boolean {
  // Two generations are enough for the promotion and somebody's roll-back of it.
  return templateHash !== templateHashOf(stable) || generationOf(stable) >= promotingFrom + 2;
}

/** With no hash on record, the times that the cluster keeps must tell. They are cut to the second, and doubt counts as a change. */
function isUntouchedSince(stable: Deployment, start: number): boolean {
  if (generationOf(stable) === 1) return Date.parse(stable.metadata.creationTimestamp ?? '') <= start;
  const writes = (stable.metadata.managedFields ?? [])
    .filter(({ fieldsV1 }) => valueAt(fieldsV1, 'f:spec', 'f:template') !== undefined)
    .map(({ time }) => time ?? '');
  // A write that only removes a field leaves no time of its own, but its rollout does.
  const rollout = stable.status.conditions?.find(({ type }) => type === 'Progressing')?.lastUpdateTime;
  return (
    writes.length > 0 && [...writes, ...(rollout ? [rollout] : [])].every((time) => Date.parse(time) + 1000 <= start)
  );
}
