// What the clusters of some repositories receive, and which of the repositories' files that stands for.

import { realpathSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import type { Cluster } from '../../delivery/clusters/cluster.js';
import { Discovery } from '../../delivery/clusters/discovery.js';
import type { Repository } from '../../delivery/clusters/pass.js';
import { filesReceivedBy } from '../../delivery/clusters/received.js';
import { setsOf } from '../../delivery/clusters/sets.js';
import { isOfFlux } from '../../delivery/clusters/tools.js';
import { isFor, type ManifestFile } from '../../manifest/file.js';
import type { Variables } from '../../manifest/placeholders.js';
import { isKustomizationFile } from '../../manifest/recognize.js';
import { PathPatterns } from '../../object/path-patterns.js';
import { DiskTree } from '../disk-tree.js';
import { type FindOptions, type FoundFiles, findFiles } from '../find-files.js';
import { isInside } from '../paths.js';
import { type BuilderOptions, Builds } from '../render/builder.js';
import { InputLayout } from '../render/layout.js';
import type { RenderTarget } from '../render/request.js';
import { withRunner } from '../render/runner.js';
import { Sources } from './sources.js';
import { unitsOf } from './units.js';

export interface DeliveryOptions extends BuilderOptions, Pick<FindOptions, 'ignorePaths' | 'sets'> {
  targets: readonly RenderTarget[];
  variables: Variables;
  namespace: string | undefined;
  /** The CRDs and the existing objects. */
  background: readonly ManifestFile[];
  /** The real checkout, for a copy of a revision, which has no remotes. */
  checkout?: string;
}

export class Delivered {
  readonly files: ManifestFile[] = [];
  /** The real paths of the files and markers that `files` stand for. */
  readonly taken = new Set<string>();
  readonly #excluded: string[] = [];
  readonly #folders = new Set<string>();
  readonly #tops: string[] = [];

  /** @param tops the real paths of the repositories */
  static async from(tops: readonly string[], found: FoundFiles, options: DeliveryOptions): Promise<Delivered> {
    const delivered = new Delivered();
    await withRunner(options, async (runner) => {
      const builds = new Builds(options, runner);
      for (const top of tops) await delivered.#addRepository(top, found, builds, options);
    });
    return delivered;
  }

  /** Whether it lies in a folder that is delivered without it. */
  isLeftOut(real: string): boolean {
    return this.#folders.has(dirname(real)) || this.#excluded.some((excluded) => isInside(real, excluded));
  }

  /** Whether Flux or Argo CD is in use where it lies. */
  isNear(real: string): boolean {
    return this.#tops.some((top) => isInside(real, top));
  }

  async #addRepository(top: string, found: FoundFiles, builds: Builds, options: DeliveryOptions): Promise<void> {
    const { cwd, root, ignorePaths, sets = [], targets, variables, namespace } = options;
    const isGiven = (real: string): boolean => found.given.some((given) => isInside(real, given.real));
    const finding = { cwd, root, ignorePaths, inCharts: 'rest' } as const;
    const whole = isGiven(top) ? found : await findFiles([relative(realpathSync.native(cwd), top) || '.'], finding);
    const layout = new InputLayout({ ...whole, given: [] }, finding);
    const home = new DiskTree(top, options);
    const sources = new Sources(home, options.checkout ?? top);
    const configured = new PathPatterns(sets);
    for (const target of targets) {
      const { kubernetesVersion = '' } = target;
      const background = options.background.filter((file) => isFor(kubernetesVersion, file));
      const builder = builds.builderFor(target, [...background, ...whole.files]);
      const repository: Repository = {
        builder,
        home,
        variables,
        open: (address, aliases) => sources.open(address, aliases),
      };
      const discovery = await Discovery.of(
        unitsOf(layout, { home, builder, variables, namespace }),
        repository,
        background,
      );
      if (discovery.clusters.length > 0) this.#tops.push(top);
      for (const [cluster, set] of setsOf(discovery, (path) => configured.matchOf(path))) {
        const files = filesReceivedBy(cluster, {
          set,
          others: discovery.othersFor(cluster.group),
          doubt: doubtAbout(cluster, discovery),
          isDelivered: (unit) => discovery.isDelivered(unit),
          isGiven: isGiven(top) ? undefined : isGiven,
        });
        for (const file of files) this.files.push({ ...file, kubernetesVersion });
        this.#noteTaken(cluster);
      }
    }
  }

  #noteTaken({ group, inputs, pass }: Cluster): void {
    for (const real of [...inputs, ...[...group.files.keys()].map(({ marker }) => marker.real)]) this.taken.add(real);
    for (const real of inputs) if (isKustomizationFile(real)) this.#folders.add(dirname(real));
    this.#excluded.push(...pass.parts.flatMap(({ excluded = [] }) => excluded));
  }
}

function doubtAbout({ group, isBootstrapped }: Cluster, { clusters }: Discovery): string | undefined {
  const usesFlux = ({ starts }: Cluster['group']): boolean => starts.some(({ deliverer }) => isOfFlux(deliverer));
  const isOrphan =
    !isBootstrapped && usesFlux(group) && clusters.some((other) => other.isBootstrapped && usesFlux(other.group));
  return isOrphan ? `no cluster of this repository gets ${group.name}` : group.starts[0]?.unit.doubt;
}
