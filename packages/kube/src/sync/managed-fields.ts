// Who manages which fields of a live object.

import { valueAt } from '@keelguard/core/object/json';
import type { meta } from '@keelguard/core/release/types';
import { type Cause, hasStatus } from '../client/errors.js';
import type { LiveObject } from '../client/resource.js';
import { FIELD_MANAGER } from './apply-set.js';
import type { Field } from './field-set.js';

/** Manages what an adoption left in place although the manifest lacks it, so that no later apply removes it. */
export const HOLDER = 'keelguard-adopted';
export const REPLICAS: Field = ['f:spec', 'f:replicas'];

export type ManagedFieldsEntry = meta.ManagedFieldsEntry;

export function entriesOf(live: LiveObject | undefined): ManagedFieldsEntry[] {
  return live?.metadata.managedFields ?? [];
}

export function ownEntryOf(live: LiveObject | undefined): ManagedFieldsEntry | undefined {
  return entriesOf(live).find(
    ({ manager, operation, subresource }) => manager === FIELD_MANAGER && operation === 'Apply' && !subresource,
  );
}

export function managesReplicas(entry: ManagedFieldsEntry | undefined): boolean {
  return valueAt(entry?.fieldsV1, ...REPLICAS) !== undefined;
}

export function conflictsIn(error: unknown): Cause[] {
  return hasStatus(error, 409) ? error.causes.filter(({ reason }) => reason === 'FieldManagerConflict') : [];
}
