// Deletes an object whose change is immutable, to make way for the new one.
import type { KubeObject } from '@keelguard/core/for-kube';
import { type ApiError, attempt, ClusterError, hasStatus } from '../client/errors.js';
import { deleteObject, getObject, uidOf } from '../client/objects.js';
import { pause } from '../client/pause.js';
import { type Address, collectionPath } from '../client/resource.js';
import { annotationOn, FIELD_MANAGER, REPLACE } from './apply-set.js';
import { isContainer, isStateful } from './kinds.js';
import type { Planned } from './plan.js';
import type { Run } from './run.js';

const WAIT_SECONDS = 120;
const POLL_MS = 250;
const SAYS_IMMUTABLE = /immutable|(?:may not|cannot) (?:be )?change|updates to .* forbidden/i;
const FROM_ADMISSION = /ValidatingAdmissionPolicy|admission webhook/;

/** If the same object could be created, it is the change that the server refuses. A team's policy is not to be got round. */
export function mayBeImmutable(error: unknown): error is ApiError {
  if (!hasStatus(error, 400, 403, 422)) return false;
  return SAYS_IMMUTABLE.test(error.message) || (error.status === 422 && !FROM_ADMISSION.test(error.message));
}

/**
 * Returns once the old object is gone.
 * @throws ClusterError if it may not be replaced, or the new one would be refused too
 */
export async function makeWay(
  run: Run,
  { id, manifest }: Planned,
  address: Address,
  live: KubeObject,
  refusal: ApiError,
): Promise<void> {
  const { client, options } = run;
  const refuse = (advice: string): ClusterError => new ClusterError(`${refusal.message}; ${advice}`);
  if (annotationOn(manifest, REPLACE) !== 'enabled') {
    if (isStateful(id) || !SAYS_IMMUTABLE.test(refusal.message)) throw refusal;
    throw refuse(`with the annotation ${REPLACE}: enabled, it is deleted and created again`);
  }
  if (isContainer(id)) throw refuse('it is not replaced, since all that it holds would go with it');
  if (isStateful(id) && !options.deleteStateful)
    throw refuse('it may hold data, so only --delete-stateful replaces it');

  // The server looks for an object of that name last, after validation and admission.
  const trial = await attempt(
    client.send({
      method: 'POST',
      path: collectionPath(address.resource, address.namespace),
      query: { dryRun: 'All', fieldManager: FIELD_MANAGER, fieldValidation: 'Strict' },
      body: manifest,
    }),
  );
  if (trial instanceof ClusterError && !(hasStatus(trial, 409) && trial.reason === 'AlreadyExists'))
    throw new ClusterError(`it was not replaced, since the new one could not be created: ${trial.message}`);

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
