// One look at a canary that has passed, and that nobody has watched since.
import type { WatchSelectors } from '@keelguard/core/labels/watch';
import type { Client } from '../client/client.js';
import { listObjects, namespaceOf, uidOf } from '../client/objects.js';
import { PODS } from '../client/resource.js';
import { type Canary, replicaSetsOf } from './observed-state.js';
import { podRecord } from './records.js';
import { labelFailure } from './verdict.js';

/**
 * What is wrong with the canary now, if anything. A pod that is only starting, beside ready ones, does not count.
 * @throws ClusterError
 */
export async function findHealthProblem(
  client: Client,
  canary: Canary,
  selectors: WatchSelectors | undefined,
): Promise<string | undefined> {
  const owners = (await replicaSetsOf(client, canary.object, canary.candidate)).map(uidOf);
  const all = await listObjects(client, PODS, { namespace: namespaceOf(canary.object) });
  const pods = all.map(podRecord).filter(({ owner, isLeaving }) => owners.includes(owner) && !isLeaving);
  const invalidated = selectors && labelFailure(selectors, canary, pods);
  if (invalidated) return invalidated.message;
  const crashing = pods.find(({ isReady, restarts }) => !isReady && restarts > 0);
  if (crashing) return `Pod ${crashing.metadata.name} had restarted, and was not ready`;
  return pods.length > 0 && !pods.some(({ isReady }) => isReady) ? 'none of its pods was ready' : undefined;
}
