// A Namespace is often made by one party and labelled by another, and a manifest that is applied over it removes only its own labels.
import { applyEdits } from '../object/edit.js';
import type { KubeObject } from '../object/identity.js';
import { listAt, objectAt, stringAt, valueAt } from '../object/json.js';
import type { AtHand } from '../object/surroundings.js';
import { isGuessed, ownershipOf } from '../schema/apply/ownership.js';

/** Where no record tells what the applier set before, an update takes the manifest for the whole truth. This puts the other labels back. */
export function withLabelsOfOthers(merged: AtHand, stored: KubeObject): AtHand {
  if (!isGuessed(ownershipOf(stored))) return merged;
  const kept = objectAt(merged.object, 'metadata', 'labels');
  const lost = Object.entries(objectAt(stored, 'metadata', 'labels')).filter(([key]) => !Object.hasOwn(kept, key));
  const object = applyEdits(
    merged.object,
    lost.map(([key, value]) => ({ path: ['metadata', 'labels', key], value })),
  );
  const [unsure] = lost.find(([key]) => key.startsWith('pod-security.kubernetes.io/') && !isOfOther(stored, key)) ?? [];
  const doubt = unsure && `${merged.file} leaves out the label ${unsure}, and no record tells whether it would stay`;
  return { ...merged, object, doubt: merged.doubt ?? doubt };
}

/** Helm writes with plain updates, and yet removes what its chart no longer has. */
function isOfOther(stored: KubeObject, label: string): boolean {
  return listAt(stored, 'metadata', 'managedFields').some(
    (entry) =>
      stringAt(entry, 'operation') === 'Update' &&
      stringAt(entry, 'manager') !== 'helm' &&
      valueAt(entry, 'fieldsV1', 'f:metadata', 'f:labels', `f:${label}`) !== undefined,
  );
}
