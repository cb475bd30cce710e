// What the clusters of some repositories receive, and which of the repositories' files that stands for.

import { realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Cluster } from '../../delivery/clusters/cluster.js';
import type { ManifestFile, Skipped } from '../../manifest/file.js';
import { isKustomizationFile } from '../../manifest/recognize.js';
import { joined, UNDELIVERED } from '../../manifest/unknowns.js';
import { PathPatterns } from '../../object/path-patterns.js';
import { lookAt } from '../disk.js';
import { type FindOptions, type FoundFiles, findFiles } from '../find-files.js';
import { CHART_FILE, isInside } from '../paths.js';
import { type BuilderOptions, Builds } from '../render/builder.js';
import { InputLayout } from '../render/layout.js';
import { chartOwning } from '../render/owners.js';
import { withRunner } from '../render/runner.js';
import { foldersUpFrom, repositoryOf } from '../repository.js';
import { type ClusterOptions, clustersOf } from './clusters.js';
import { streamsWithDeliverers } from './search.js';
import { type Making, streamUnit, unitsOf } from './units.js';

const AWAITED = 'it is delivered from a revision that is not at hand, with values or patches that were not applied';
const NOTHING: ReadonlySet<string> = new Set();

export type DeliveryOptions = BuilderOptions & ClusterOptions & Pick<FindOptions, 'ignorePaths'>;

/** Of the chart that it is a part of, or else the path itself. */
function markerOf(real: string): string {
  const chart = chartOwning(real);
  return chart ? join(chart, CHART_FILE) : real;
}

export class Delivered {
  readonly #files: ManifestFile[] = [];
  /** Real paths, like all below. Those of the files and the markers that `#files` stand for. */
  readonly #taken = new Set<string>();
  readonly #excluded = new Set<string>();
  /** Those of the kustomizations that are delivered. */
  readonly #folders = new Set<string>();
  /** The repositories that have clusters. */
  readonly #tops = new Set<string>();
  readonly #streams = new Set<ManifestFile>();
  readonly #awaited: string[] = [];
  readonly #named: ReadonlySet<string>;
  readonly #ignored: PathPatterns;
  readonly #skipped = new Map<string, Skipped>();

  private constructor(
    private readonly found: FoundFiles,
    private readonly options: DeliveryOptions,
  ) {
    this.#ignored = new PathPatterns(options.ignorePaths ?? []);
    this.#named = new Set(found.files.flatMap(({ named, real }) => (named && real) || []));
  }

  /** @param tops the real paths of the repositories */
  static async from(tops: readonly string[], found: FoundFiles, options: DeliveryOptions): Promise<Delivered> {
    const delivered = new Delivered(found, options);
    await withRunner(options, async (runner) => {
      const builds = new Builds(options, runner);
      for (const top of tops) await delivered.#addRepository(top, builds);
      for (const stream of streamsWithDeliverers(found)) await delivered.#addStream(stream, builds);
    });
    return delivered;
  }

  get skipped(): Skipped[] {
    const isAllLeftOut = this.#skipped.size === 0 && this.#files.every(({ reported }) => reported?.size === 0);
    const unreported = isAllLeftOut ? this.found.given.filter(({ real }) => this.standsFor(markerOf(real))) : [];
    return [...this.#skipped.values(), ...unreported.map(({ file }): Skipped => ({ file, reason: 'not delivered' }))];
  }

  /** Whether the file, or the chart or kustomization that it marks, is judged as it is delivered. */
  standsFor(real: string): boolean {
    return this.#taken.has(lookAt(real)?.real ?? real);
  }

  standsForStream(file: ManifestFile): boolean {
    return this.#streams.has(file);
  }

  /** Whether it lies in a folder that is delivered without it. */
  leavesOut(real: string): boolean {
    return this.#folders.has(dirname(real)) || foldersUpFrom(real).some((place) => this.#excluded.has(place));
  }

  /** Where Flux or Argo CD is in use, something that we cannot see may fill in a placeholder. */
  asUndelivered(file: ManifestFile, real: string): ManifestFile {
    const isNear = [...this.#tops].some((top) => isInside(real, top));
    if (!isNear) return file;
    const unknowns = joined(file.unknowns, UNDELIVERED);
    if (!this.#awaited.some((folder) => isInside(real, folder))) return { ...file, unknowns };
    const problem = file.problem && { ...file.problem, isUncertain: true };
    return { ...file, problem, unknowns: joined(unknowns, { mayBeCompleted: AWAITED, mayBeRewritten: true }) };
  }

  /** All files of the check. The plain files of a cluster may be applied together with the others, so those see them. */
  before(others: readonly ManifestFile[]): ManifestFile[] {
    const plain = others.some(({ set }) => set === undefined)
      ? this.#files.filter(({ via, real }) => !via && real)
      : [];
    return [...this.#files, ...others, ...plain.map((file) => ({ ...file, set: undefined, reported: NOTHING }))];
  }

  async #addRepository(top: string, builds: Builds): Promise<void> {
    const { found, options } = this;
    const { cwd, root, ignorePaths } = options;
    const isGiven = (real: string): boolean => found.given.some((given) => isInside(real, given.real));
    const finding = { cwd, root, ignorePaths, inCharts: 'rest' } as const;
    // A walk would pass over a hidden folder that was named.
    const givenInside = found.given.flatMap(({ file, real }) =>
      isInside(real, top) && lookAt(real)?.stats.isDirectory() ? file : [],
    );
    const seesAll = isGiven(top) || repositoryOf(top) === undefined;
    const whole = seesAll
      ? found
      : await findFiles([...givenInside, relative(realpathSync.native(cwd), top) || '.'], finding);
    const layout = new InputLayout({ ...whole, given: [] }, finding);
    const search = { top, files: whole.files, unitsOf: (making: Making) => unitsOf(layout, making) };
    for await (const { cluster, files, kubernetesVersion } of clustersOf(
      search,
      builds,
      options,
      isGiven(top) ? undefined : isGiven,
    )) {
      this.#tops.add(top);
      this.#addFiles(files, kubernetesVersion);
      this.#noteTaken(cluster, isGiven);
    }
  }

  /** Its objects are judged as those of any stream, and what they install joins them. */
  async #addStream(stream: ManifestFile, builds: Builds): Promise<void> {
    const cwd = realpathSync.native(this.options.cwd);
    const search = {
      top: repositoryOf(cwd) ?? cwd,
      files: this.found.files,
      unitsOf: (making: Making) => [streamUnit(stream, making)],
    };
    for await (const { files, kubernetesVersion } of clustersOf(search, builds, this.options)) {
      const joining = files.map((file) => ({
        ...file,
        set: file.destination,
        unknowns: (file.via ? file : stream).unknowns,
      }));
      this.#addFiles(joining, kubernetesVersion);
      this.#streams.add(stream);
    }
  }

  #addFiles(files: readonly ManifestFile[], kubernetesVersion: string): void {
    for (const file of files) {
      const isHidden =
        file.reported?.size !== 0 &&
        [file.path, ...(file.download?.paths ?? [])].some((path) => this.#ignored.covers(path));
      if (isHidden) this.#skip(file.source.file, 'ignored path');
      const isNamed = file.named || (!file.via && this.#named.has(file.real ?? ''));
      this.#files.push({ ...file, kubernetesVersion, named: isNamed, reported: isHidden ? NOTHING : file.reported });
    }
  }

  #noteTaken({ group, inputs, pass }: Cluster, isGiven: (real: string) => boolean): void {
    for (const real of [...inputs, ...[...group.files.keys()].map(({ marker }) => marker.real)]) this.#taken.add(real);
    this.#awaited.push(...pass.awaited);
    for (const real of inputs) if (isKustomizationFile(real)) this.#folders.add(dirname(real));
    for (const { excluded = [], files, findings = [], inputs = [] } of pass.parts) {
      for (const real of excluded) this.#excluded.add(real);
      const given = files.length + findings.length === 0 ? inputs.find(isGiven) : undefined;
      if (given) this.#skip(relative(realpathSync.native(this.options.cwd), given), 'empty render');
    }
  }

  #skip(file: string, reason: Skipped['reason']): void {
    this.#skipped.set(file, { file, reason });
  }
}
