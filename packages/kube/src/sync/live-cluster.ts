// Reads what the rules need of the cluster, to check the objects of a plan.

import type { Ruleset } from '@keelguard/core/engine/ruleset';
import { mayBeReplaced } from '@keelguard/core/object/live';
import type { LiveCluster } from '@keelguard/core/workflows/check/clusters';
import { uidOf } from '../client/objects.js';
import { readInventory } from '../live/inventory.js';
import { readsFor } from '../live/reads.js';
import { fetchCrds } from '../live/schemas.js';
import { readSurroundings } from '../live/surroundings.js';
import { toDelete } from './leftovers.js';
import type { Plan } from './plan.js';
import type { SyncRun } from './run.js';

export async function readLiveCluster(
  { client, warn }: SyncRun,
  { discovery, declared, leftovers }: Plan,
  rules: Ruleset,
): Promise<LiveCluster> {
  const reader = { client, discovery, warn };
  const input = declared.map(({ id, manifest }) => ({ id, object: manifest }));
  const [crds, { objects, unreadKinds }, surroundings] = await Promise.all([
    fetchCrds(
      reader,
      input.map(({ object }) => object),
    ),
    readInventory(reader, { input, ...readsFor(rules, input), expectsNarrowRights: true }),
    readSurroundings(reader, { rules, input, isForSync: true }),
  ]);

  const oldVersions = declared.flatMap(({ manifest, live }) => (live && !mayBeReplaced(manifest) ? [live] : []));
  const leftOut = new Set([...declared, ...toDelete(leftovers)].map(({ live }) => uidOf(live)));
  return {
    crds,
    objects: [...[...objects, ...surroundings.objects].filter((object) => !leftOut.has(uidOf(object))), ...oldVersions],
    judgesUpdates: true,
    unreadKinds,
  };
}
