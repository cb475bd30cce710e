// Reads what the rules need of the cluster, to check the objects of a plan.

import { mayBeReplaced } from '@keelguard/core/object/live';
import type { KindMatch } from '@keelguard/core/object/rule';
import type { LiveCluster } from '@keelguard/core/workflows/check/clusters';
import { uidOf } from '../client/objects.js';
import { readInventory } from '../live/inventory.js';
import { fetchCrds } from '../live/schemas.js';
import { toDelete } from './leftovers.js';
import type { Plan } from './plan.js';
import type { SyncRun } from './run.js';

export async function readLiveCluster(
  { client, warn }: SyncRun,
  { discovery, declared, leftovers }: Plan,
  reads: readonly KindMatch[],
): Promise<LiveCluster> {
  const reader = { client, discovery, warn };
  const input = declared.map(({ id, manifest }) => ({ id, object: manifest }));
  const [crds, { objects, unreadKinds }] = await Promise.all([
    fetchCrds(
      reader,
      input.map(({ object }) => object),
    ),
    readInventory(reader, { input, reads, expectsNarrowRights: true }),
  ]);

  const oldVersions = declared.flatMap(({ manifest, live }) => (live && !mayBeReplaced(manifest) ? [live] : []));
  const leftOut = new Set([...declared, ...toDelete(leftovers)].map(({ live }) => uidOf(live)));
  return {
    crds,
    objects: [...objects.filter((object) => !leftOut.has(uidOf(object))), ...oldVersions],
    judgesUpdates: true,
    unreadKinds,
  };
}
