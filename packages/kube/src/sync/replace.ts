// Deletes an object whose change is immutable, to make way for the new one.

import type { KubeObject } from '@keelguard/core/object/identity';
import { mayBeReplaced, REPLACE } from '@keelguard/core/object/live';
import { listed } from '@keelguard/core/object/show';
import type { Client } from '../client/client.js';
import { type ApiError, attempt, ClusterError, hasStatus, isFromAdmission } from '../client/errors.js';
import { deleteObject, getObject, uidOf } from '../client/objects.js';
import type { LiveObject } from '../client/resource.js';
import { type Address, collectionPath } from '../client/resource.js';
import { pause } from '../client/waiting.js';
import { FIELD_MANAGER } from './apply-set.js';
import { isContainer, isStateful } from './kinds.js';
import { objectionToOwner, type Plan, type Planned } from './plan.js';
import type { SyncRun } from './run.js';

const WAIT_SECONDS = 120;
const POLL_MS = 250;
const SAYS_IMMUTABLE = /immutable|(?:may not|cannot) (?:be )?change|updates to .* forbidden/i;

export interface Replacement {
  planned: Planned;
  address: Address;
  live: LiveObject;
  /** The keys that only the live Secret has. */
  heldKeys: readonly string[];
  /** The server's answer to the change. */
  refusal: ApiError;
  plan: Pick<Plan, 'retention' | 'discovery'>;
}

export const saysImmutable = ({ message }: ApiError): boolean => SAYS_IMMUTABLE.test(message);

/** If the same object could be created, it is the change that the server refuses. A team's policy is not to be got round. */
export function mayBeImmutable(error: unknown): error is ApiError {
  return hasStatus(error, 400, 403, 422) && (saysImmutable(error) || (error.status === 422 && !isFromAdmission(error)));
}

/** Undefined if the object could be created, were its name free. */
export async function refusalToCreate(
  client: Client,
  address: Address,
  manifest: KubeObject,
): Promise<ClusterError | undefined> {
  const path = collectionPath(address.resource, address.namespace);
  const query = { dryRun: 'All', fieldManager: FIELD_MANAGER, fieldValidation: 'Strict' };
  const trial = await attempt(client.send({ method: 'POST', path, query, body: manifest }));
  // The server looks for an object of that name last, after validation and admission.
  return trial instanceof ClusterError && !(hasStatus(trial, 409) && trial.reason === 'AlreadyExists')
    ? trial
    : undefined;
}

/**
 * Returns once the old object is gone.
 * @throws ClusterError if it may not be replaced, or the new one would be refused too
 */
export async function makeWay(run: SyncRun, replacement: Replacement): Promise<void> {
  const { client, options } = run;
  const {
    planned: { id, manifest },
    address,
    live,
    refusal,
  } = replacement;
  if (!mayBeReplaced(manifest)) {
    if (isStateful(id, live) || !saysImmutable(refusal)) throw refusal;
    throw new ClusterError(
      `${refusal.message}; with the annotation ${REPLACE}: enabled, it is deleted and created again`,
    );
  }
  const objection =
    (await objectionTo(replacement, run)) ?? (await refusalToCreate(client, address, manifest))?.message;
  if (objection) throw new ClusterError(`it is not replaced: ${objection}. The change was refused: ${refusal.message}`);

  await deleteObject(client, address, live);
  const deadline = performance.now() + WAIT_SECONDS * 1000;
  while (!options.dryRun && uidOf(await getObject(client, address)) === uidOf(live)) {
    if (performance.now() > deadline)
      throw new ClusterError(
        `it was deleted to be replaced, but is still there after ${WAIT_SECONDS} s; see its finalizers`,
      );
    await pause(POLL_MS);
  }
}

async function objectionTo({ planned, live, heldKeys, plan }: Replacement, run: SyncRun): Promise<string | undefined> {
  const { set, options } = run;
  if (objectionToOwner(planned, live, set)) return "it is not this source's to delete; adopt it as it is first";
  if (isContainer(planned.id)) return 'all that it holds would go with it';
  if (isStateful(planned.id, live) && !options.deleteStateful) return 'it may hold data; --delete-stateful allows it';
  if (heldKeys.length > 0)
    return `the manifest lacks its ${heldKeys.length > 1 ? 'keys' : 'key'} ${listed(heldKeys)}; --delete-stateful allows it`;
  return plan.retention.reasonNotToReplace({ ...run, discovery: plan.discovery }, live);
}
