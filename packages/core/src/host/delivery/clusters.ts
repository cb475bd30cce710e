// Follows the clusters that start in some files, once for each Kubernetes version of a check.
import type { Cluster } from '../../delivery/clusters/cluster.js';
import { Discovery } from '../../delivery/clusters/discovery.js';
import { doubtAbout, isOrphan } from '../../delivery/clusters/doubts.js';
import type { Unit } from '../../delivery/clusters/groups.js';
import { filesReceivedBy } from '../../delivery/clusters/received.js';
import { setsOf } from '../../delivery/clusters/sets.js';
import { Supply } from '../../delivery/clusters/supply.js';
import { withTracing } from '../../delivery/trace/builder.js';
import { isFor, type ManifestFile } from '../../manifest/file.js';
import type { Variables } from '../../manifest/placeholders.js';
import { SetPatterns } from '../../object/path-patterns.js';
import type { FindOptions } from '../find-files.js';
import type { MirrorOptions } from '../remote/mirror-folders.js';
import type { Builds } from '../render/builder.js';
import type { RenderTarget } from '../render/request.js';
import { RepositorySources } from './sources.js';
import type { Making } from './units.js';

export interface ClusterOptions extends MirrorOptions, Pick<FindOptions, 'sets'> {
  targets: readonly RenderTarget[];
  variables: Variables;
  namespace: string | undefined;
  /** The CRDs and the existing objects. */
  background: readonly ManifestFile[];
}

interface Search {
  /** The real path of the repository. */
  top: string;
  /** They may hold CRDs, whose APIs a chart sees. */
  files: readonly ManifestFile[];
  unitsOf(making: Making): Unit[];
}

/** @param isGiven is left out if all of each cluster is checked */
export async function* clustersOf(
  search: Search,
  builds: Builds,
  options: ClusterOptions,
  isGiven?: (real: string) => boolean,
): AsyncGenerator<{ cluster: Cluster; files: ManifestFile[]; kubernetesVersion: string }> {
  const { sets = [], targets, variables, namespace } = options;
  const home = builds.remotes.folders.treeAt(search.top);
  const sources = new RepositorySources(home, builds.remotes, options);
  const configured = new SetPatterns(sets);
  for (const target of targets) {
    const { kubernetesVersion = '' } = target;
    const background = options.background.filter((file) => isFor(kubernetesVersion, file));
    const builder = withTracing(builds.builderFor(target, [...background, ...search.files]), builds.reach);
    const units = search.unitsOf({ home, builder, variables, namespace });
    const supply = new Supply(sources);
    const repository = { builder, home, variables, supply, unpack: builds.reach.unpack };
    const discovery = await Discovery.of(units, repository, background);
    for (const [cluster, set] of setsOf(discovery, (path) => configured.matchOf(path))) {
      const files = filesReceivedBy(cluster, {
        set,
        others: discovery.othersFor(cluster.group),
        doubt: doubtAbout(cluster, discovery.clusters),
        namespace: namespace ?? discovery.likelyNamespaceOf(cluster.group),
        home,
        isInDownload: (file) => supply.isInDownload(file),
        isOrphan: isOrphan(cluster, discovery.clusters),
        isDelivered: (unit) => discovery.isDelivered(unit),
        isGiven,
      });
      yield { cluster, files, kubernetesVersion };
    }
  }
}
