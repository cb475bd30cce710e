// What speaks against taking a cluster's deliveries as certain.
import { valueAt } from '../../object/json.js';
import type { Cluster } from './cluster.js';
import { isClusterFolder } from './groups.js';
import { isOfFlux, toolOf } from './tools.js';

/** Flux objects that lie outside all that Flux's bootstrap reaches. Argo CD's are often applied by hand. */
export function isOrphan(cluster: Cluster, all: readonly Cluster[]): boolean {
  if (cluster.isBootstrapped || !usesFlux(cluster) || isClusterFolder(cluster.group.name)) return false;
  return all.some((other) => other.isBootstrapped && usesFlux(other));
}

/** Such as the patch of a release that is no longer used. It is a file like any other. */
export function isLeftOver(cluster: Cluster, all: readonly Cluster[]): boolean {
  const isIdle = cluster.inputs.size === 0 && cluster.group.starts.every(({ deliverer }) => toolOf(deliverer).isLast);
  return isIdle && isOrphan(cluster, all);
}

/** Why it may never be applied like this. */
export function doubtAbout(cluster: Cluster, all: readonly Cluster[]): string | undefined {
  const { starts } = cluster.group;
  if (isOrphan(cluster, all)) return 'no cluster of this repository gets it';
  const isExport = starts.every(({ deliverer }) => valueAt(deliverer.object, 'metadata', 'uid') !== undefined);
  return isExport ? 'it comes from an export of a cluster, which may be out of date' : starts[0]?.unit.doubt;
}

function usesFlux({ group }: Cluster): boolean {
  return group.starts.some(({ deliverer }) => isOfFlux(deliverer));
}
