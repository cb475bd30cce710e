// The set that each cluster is checked as.
import { sharedNames } from '../tree.js';
import type { Cluster } from './cluster.js';
import type { Discovery } from './discovery.js';
import { doubtAbout } from './doubts.js';

/** Objects that are applied by hand may lie in many folders. They are one set unless something speaks against it. */
export function setsOf(discovery: Discovery, configured: (path: string) => string | undefined): Map<Cluster, string> {
  const names = new Map<Cluster, string>();
  const merged: Cluster[][] = [];
  for (const cluster of discovery.clusters) {
    const { name, starts } = cluster.group;
    const given = configured(name);
    const isApart = cluster.isBootstrapped || doubtAbout(cluster, discovery.clusters) !== undefined;
    if (given !== undefined || isApart || starts.some(({ unit }) => unit.kind === 'chart')) {
      names.set(cluster, given ?? name);
      continue;
    }
    const fitting = merged.find((others) => others.every((other) => discovery.mayBeOne(cluster, other)));
    if (fitting) fitting.push(cluster);
    else merged.push([cluster]);
  }
  for (const clusters of merged) {
    const [first = '.', ...rest] = clusters.map(({ group }) => group.name);
    const common = rest.reduce((folder, other) => sharedNames(folder, other).join('/') || '.', first);
    const name = [...names.values()].includes(common) ? first : common;
    for (const cluster of clusters) names.set(cluster, name);
  }
  return names;
}
