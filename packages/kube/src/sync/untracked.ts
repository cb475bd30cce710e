// An object from before the server kept track of managers has none, until its first server-side apply.

import { applyEdits } from '@keelguard/core/object/edit';
import type { KubeObject } from '@keelguard/core/object/identity';
import { isObject, parseEmbeddedJson } from '@keelguard/core/object/json';
import { LAST_APPLIED } from '@keelguard/core/object/live';
import { annotationOn } from '@keelguard/core/object/metadata';
import { quiet, readOnly } from '../client/adapters.js';
import type { Client } from '../client/client.js';
import { attempt, ClusterError } from '../client/errors.js';
import { applyObject } from '../client/objects.js';
import type { Address, LiveObject } from '../client/resource.js';
import { entriesOf } from './managed-fields.js';

const APPLIER = 'kubectl-last-applied';
/** To whom that first apply gives every field. */
export const FIRST_MANAGER = 'before-first-apply';

/** The same object, with a manager for the fields that kubectl last applied, or else for those of the manifest. */
export async function withApplier(
  client: Client,
  address: Address,
  live: LiveObject,
  manifest: KubeObject,
): Promise<LiveObject> {
  if (entriesOf(live).length > 0) return live;
  const options = { manager: APPLIER, seen: live, force: true };
  const tried = await attempt(applyObject(quiet(readOnly(client)), address, lastAppliedTo(live) ?? manifest, options));
  if (tried instanceof ClusterError) return live;
  const value = entriesOf(tried).filter(({ manager }) => manager === APPLIER);
  return applyEdits(live, [{ path: ['metadata', 'managedFields'], value }]) as LiveObject;
}

function lastAppliedTo(live: LiveObject): KubeObject | undefined {
  const text = annotationOn(live, LAST_APPLIED);
  const applied = parseEmbeddedJson(text);
  if (!isObject(applied)) return undefined;
  // It may be of a version that is served no more.
  const edits = [
    { path: ['apiVersion'], value: live.apiVersion },
    { path: ['metadata', 'annotations', LAST_APPLIED], value: text },
  ];
  return applyEdits(applied, edits) as KubeObject;
}
