// Who manages which fields of a live object.
import {
  groupKindOf,
  type Json,
  type JsonObject,
  type KubeObject,
  listAt,
  objectAt,
  stringAt,
  valueAt,
} from '@keelguard/core/for-kube';
import type { Client } from '../client/client.js';
import { type Cause, hasStatus } from '../client/errors.js';
import { revisionOf } from '../client/objects.js';
import { type Address, objectPath } from '../client/resource.js';
import { FIELD_MANAGER, PART_OF, TRACKING_ID } from './apply-set.js';

const CLIENT_SIDE_APPLY = 'kubectl-client-side-apply';
const MARK_FIELDS = [`.metadata.labels.${PART_OF}`, `.metadata.annotations.${TRACKING_ID}`];

export function entriesOf(live: KubeObject | undefined): Json[] {
  return listAt(live, 'metadata', 'managedFields');
}

export function ownEntryOf(live: KubeObject | undefined): Json | undefined {
  return entriesOf(live).find((entry) => isEntryOf(entry, FIELD_MANAGER, 'Apply'));
}

export function managesReplicas(entry: Json | undefined): boolean {
  return valueAt(entry, 'fieldsV1', 'f:spec', 'f:replicas') !== undefined;
}

export function conflictsIn(error: unknown): Cause[] {
  return hasStatus(error, 409) ? error.causes.filter(({ reason }) => reason === 'FieldManagerConflict') : [];
}

/** Adopting takes the marks from whoever copied or set them, and all that `kubectl apply` has set. */
export function comesWithAdoption({ field, message }: Cause): boolean {
  return MARK_FIELDS.includes(field) || message.includes(`"${CLIENT_SIDE_APPLY}"`);
}

/** Makes fields ours that the manifest lacks, so that the apply removes them. Gives the same object if there are none. */
export async function takeOverFields(
  client: Client,
  address: Address,
  { live, manifest, isAdoption }: { live: KubeObject; manifest: KubeObject; isAdoption: boolean },
): Promise<KubeObject> {
  const entries = entriesOf(live);
  const theirs = entries.filter((entry) => isAdoption && isEntryOf(entry, CLIENT_SIDE_APPLY, 'Update'));
  const ours = ownEntryOf(live);
  // A set of fields means something only at its own API version.
  const apiVersion = stringAt(ours ?? theirs.at(-1), 'apiVersion') || manifest.apiVersion;
  const joined = theirs.filter((entry) => stringAt(entry, 'apiVersion') === apiVersion);
  const defaults = defaultsInTheWay(live, manifest);
  if (joined.length + defaults.length === 0) return live;

  if (ours) joined.push(ours);
  const fieldsV1 = [...joined.map((entry) => objectAt(entry, 'fieldsV1')), ...defaults].reduce(union);
  const entry = { manager: FIELD_MANAGER, operation: 'Apply', apiVersion, fieldsType: 'FieldsV1', fieldsV1 };
  const managedFields = [...entries.filter((other) => !joined.includes(other)), entry];
  const { body } = await client.send({
    method: 'PATCH',
    path: objectPath(address),
    headers: { 'content-type': 'application/merge-patch+json' },
    body: { metadata: { resourceVersion: revisionOf(live), managedFields } },
  });
  return body as KubeObject;
}

/** The server fills in `rollingUpdate`, keeps it since nobody manages it, and then refuses it beside `Recreate`. */
function defaultsInTheWay(live: KubeObject, manifest: KubeObject): JsonObject[] {
  const isInTheWay =
    groupKindOf(manifest) === 'Deployment.apps' &&
    stringAt(manifest, 'spec', 'strategy', 'type') === 'Recreate' &&
    valueAt(live, 'spec', 'strategy', 'rollingUpdate') !== undefined;
  const rollingUpdate = { '.': {}, 'f:maxSurge': {}, 'f:maxUnavailable': {} };
  return isInTheWay ? [{ 'f:spec': { 'f:strategy': { 'f:rollingUpdate': rollingUpdate } } }] : [];
}

function isEntryOf(entry: Json, manager: string, operation: string): boolean {
  return (
    stringAt(entry, 'manager') === manager &&
    stringAt(entry, 'operation') === operation &&
    !stringAt(entry, 'subresource')
  );
}

/** An empty node is a field itself; one with children says so with the key ".". */
function union(first: JsonObject, second: JsonObject): JsonObject {
  const [isFirstLeaf, isSecondLeaf] = [first, second].map((node) => Object.keys(node).length === 0);
  const result: JsonObject = { ...first, ...second, ...(isFirstLeaf !== isSecondLeaf && { '.': {} }) };
  for (const key of Object.keys(first))
    if (key in second) result[key] = union(objectAt(first, key), objectAt(second, key));
  return result;
}
