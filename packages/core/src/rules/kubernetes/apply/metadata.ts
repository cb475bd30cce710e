// What server-side apply asks of any object's metadata.
import { type Finding, forbidden, invalid } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { listAt, stringAt, valueAt } from '../../../object/json.js';
import { show } from '../../../object/show.js';

export function findManagedFields(written: KubeObject): Finding[] {
  if (!Array.isArray(valueAt(written, 'metadata', 'managedFields'))) return [];
  return [
    forbidden(['metadata', 'managedFields'], 'server-side apply refuses a manifest with "managedFields"; remove it'),
  ];
}

export function findFixedMetadata(object: KubeObject, old: KubeObject): Finding[] {
  const findings = ['deletionTimestamp', 'deletionGracePeriodSeconds']
    .filter(
      (field) => valueAt(object, 'metadata', field) !== undefined && valueAt(old, 'metadata', field) === undefined,
    )
    .map((field) => invalid(['metadata', field], `only the server sets ${show(field)}; remove it`));

  const [uid, oldUid] = [object, old].map((version) => stringAt(version, 'metadata', 'uid'));
  if (uid && oldUid && uid !== oldUid)
    findings.push(
      invalid(['metadata', 'uid'], `the existing object has the uid ${show(oldUid)}, not ${show(uid)}; remove it`),
    );

  if (valueAt(old, 'metadata', 'deletionTimestamp') === undefined) return findings;
  const held = new Set(listAt(old, 'metadata', 'finalizers'));
  const added = listAt(object, 'metadata', 'finalizers').find((finalizer) => !held.has(finalizer));
  if (added !== undefined)
    findings.push(
      forbidden(
        ['metadata', 'finalizers'],
        `the object is being deleted, so the finalizer ${show(added)} cannot be added`,
      ),
    );
  return findings;
}
