// Reads what the rules need of the cluster, to check the objects of a plan.
import {
  CRD,
  groupKindOf,
  isTerminating,
  type KindMatch,
  type KubeObject,
  type LiveCluster,
  matchesKind,
  mayBeReplaced,
  stringAt,
  typeOf,
} from '@keelguard/core/for-kube';
import type { Client } from '../client/client.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { listObjects, uidOf } from '../client/objects.js';
import { kindDefinedBy } from './definitions.js';
import { toDelete } from './leftovers.js';
import { fetchCrd } from './live-schemas.js';
import type { Plan } from './plan.js';
import type { Run } from './run.js';

/** Undefined if the server does not say. */
export async function fetchMinorVersion(client: Client): Promise<number | undefined> {
  const response = await attempt(client.send({ method: 'GET', path: '/version' }));
  if (response instanceof ClusterError) return undefined;
  // Some providers write "34+".
  return (
    Number.parseInt(stringAt(response.body, 'emulationMinor') || stringAt(response.body, 'minor'), 10) || undefined
  );
}

export async function readLiveCluster(run: Run, plan: Plan, reads: readonly KindMatch[]): Promise<LiveCluster> {
  const { discovery, declared } = plan;
  const manifests = declared.map(({ manifest }) => manifest);
  const defined = new Set(manifests.filter((manifest) => groupKindOf(manifest) === CRD).map(kindDefinedBy));
  const kinds = [...new Set(manifests.map(groupKindOf))].filter((kind) => !defined.has(kind));
  const [crds, { inventory, unreadKinds }] = await Promise.all([
    Promise.all(kinds.map((kind) => fetchCrd(run, discovery.versionsOf(kind)))),
    readInventory(run, plan, reads),
  ]);

  const oldVersions = declared.flatMap(({ manifest, live }) => (live && !mayBeReplaced(manifest) ? [live] : []));
  const leftOut = new Set([...declared, ...toDelete(plan.leftovers)].map(({ live }) => uidOf(live)));
  return {
    served: discovery.resources,
    crds: crds.flatMap((crd) => crd ?? []),
    objects: [...inventory.filter((object) => !leftOut.has(uidOf(object)) && !isTerminating(object)), ...oldVersions],
    judgesUpdates: true,
    unreadKinds,
  };
}

async function readInventory(
  { client, warn }: Run,
  { discovery, declared }: Plan,
  reads: readonly KindMatch[],
): Promise<{ inventory: KubeObject[]; unreadKinds: KindMatch[] }> {
  const resources = discovery
    .preferred()
    .filter((resource) => resource.verbs.includes('list') && matchesKind(reads, typeOf(resource)));
  const namespaces = [...new Set(declared.flatMap(({ id }) => id.namespace || []))];
  const unreadKinds: KindMatch[] = [];
  const lists = resources.map(async (resource) => {
    let objects = await attempt(listObjects(client, resource));
    if (hasStatus(objects, 403) && resource.namespaced) {
      const each = namespaces.map((namespace) => listObjects(client, resource, { namespace }));
      objects = await attempt(Promise.all(each).then((found) => found.flat()));
    }
    if (!(objects instanceof ClusterError)) return objects;
    warn(`the objects were not checked against the cluster's ${resource.plural}: ${objects.message}`);
    unreadKinds.push(typeOf(resource));
    return [];
  });
  return { inventory: (await Promise.all(lists)).flat(), unreadKinds };
}
