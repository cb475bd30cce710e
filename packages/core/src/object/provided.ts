import type { Labels } from '../labels/requirement.js';
import type { Identity } from './identity.js';

export const SYNC_PARENT_PREFIX = 'keelguard-';
export const SYNC_PARENT_LABEL = 'applyset.kubernetes.io/id';

/** Whether the cluster or sync creates this object, with no way for a user to give it labels. */
export function isProvided({ group, kind, name }: Identity, labels: Labels): boolean {
  if (group !== '') return false;
  if (kind === 'ServiceAccount') return name === 'default';
  const isSyncParent = name.startsWith(SYNC_PARENT_PREFIX) && Object.hasOwn(labels, SYNC_PARENT_LABEL);
  return kind === 'ConfigMap' && (name === 'kube-root-ca.crt' || isSyncParent);
}
