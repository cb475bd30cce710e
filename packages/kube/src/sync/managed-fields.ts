// Who manages which fields of a live object.

import type { KubeObject } from '@keelguard/core/object/identity';
import { type Json, listAt, stringAt, valueAt } from '@keelguard/core/object/json';
import { type Cause, hasStatus } from '../client/errors.js';
import { FIELD_MANAGER } from './apply-set.js';
import type { Field } from './field-set.js';

/** Manages what an adoption left in place although the manifest lacks it, so that no later apply removes it. */
export const HOLDER = 'keelguard-adopted';
export const REPLICAS: Field = ['f:spec', 'f:replicas'];

export function entriesOf(live: KubeObject | undefined): Json[] {
  return listAt(live, 'metadata', 'managedFields');
}

export function ownEntryOf(live: KubeObject | undefined): Json | undefined {
  return entriesOf(live).find(
    (entry) =>
      stringAt(entry, 'manager') === FIELD_MANAGER &&
      stringAt(entry, 'operation') === 'Apply' &&
      !stringAt(entry, 'subresource'),
  );
}

export function managesReplicas(entry: Json | undefined): boolean {
  return valueAt(entry, 'fieldsV1', ...REPLICAS) !== undefined;
}

export function conflictsIn(error: unknown): Cause[] {
  return hasStatus(error, 409) ? error.causes.filter(({ reason }) => reason === 'FieldManagerConflict') : [];
}
