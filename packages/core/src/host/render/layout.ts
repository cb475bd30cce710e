// Sorts what a walk found into the folders to render and the files to read as they are.
import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { ManifestFile, Skipped } from '../../manifest/file.js';
import { PathPatterns } from '../../object/path-patterns.js';
import type { FindOptions, Survey } from '../find-files.js';
import { CHART_FILE, isInside, KUSTOMIZATION_NAMES, type Place, pathOf } from '../paths.js';
import { lookAt } from './disk.js';
import { isLibraryChart } from './helm.js';
import { type Kustomization, Kustomizations, type Reach } from './kustomizations.js';
import { chartOwning, isChartPart, KustomizationOwners } from './owners.js';

const PATCH_NAME = /(?:^|[^a-z])patch(?:es)?(?:[^a-z]|$)/i;
const VALUES_NAME = /values/i;

/** A folder to render. */
export interface Root {
  folder: Place;
  /** The name of the file that makes it one. */
  marker: string;
  /** Undefined for a chart. */
  reach?: Reach;
}

export class Layout {
  readonly roots: Root[] = [];
  /** Components and library charts that nothing here uses. */
  readonly fragments: Root[] = [];
  readonly files: ManifestFile[] = [];
  /** For a sync: manifests in the folder of a chart or a kustomization that are no part of it. They are among `files`. */
  readonly strays = new Set<ManifestFile>();
  readonly skipped: Skipped[] = [];
  /** The real paths of the working folder and the config's. */
  readonly homes: [cwd: string, root: string];
  readonly #kustomizations: Kustomizations;
  readonly #charts = new Set<Place>();
  readonly #found = new Map<Place, Kustomization>();
  /** Rendered even if another includes them. */
  readonly #demanded = new Set<Kustomization>();

  /** With `seeksOwners`, a path that is a part of something brings the whole in. */
  constructor(
    survey: Survey,
    private readonly options: FindOptions,
    seeksOwners: boolean,
  ) {
    this.homes = [realpathSync.native(options.cwd), realpathSync.native(options.root)];
    this.#kustomizations = new Kustomizations(this.homes[0]);
    for (const chart of survey.charts) this.#charts.add(chart);
    for (const folder of survey.kustomizations) this.#addKustomization(folder);
    this.#addGiven(survey, seeksOwners);
    const reaches = [...this.#found.values()].map((found) => this.#kustomizations.reachOf(found));
    this.#chooseRoots(reaches.flatMap(({ chartHomes }) => chartHomes));
    this.#sortFiles(survey, new Set(reaches.flatMap(({ files }) => [...files])));
  }

  #addKustomization(folder: Place): Kustomization | undefined {
    const found = this.#kustomizations.at(folder.real);
    if (found) this.#found.set(folder, found);
    return found;
  }

  #addGiven({ given }: Survey, seeksOwners: boolean): void {
    const ignored = new PathPatterns(this.options.ignorePaths ?? []);
    const owners = new KustomizationOwners(this.#kustomizations, this.homes, (real) =>
      ignored.covers(this.#placeOf(real).path),
    );
    for (const place of given) {
      const own = this.#kustomizations.at(place.real);
      if (own && !own.isComponent) this.#demanded.add(own);
      else if (seeksOwners) this.#addOwners(own ? join(own.folder, own.name) : place.real, owners);
      else if (basename(place.real) === CHART_FILE) this.#charts.add(this.#placeOf(dirname(place.real)));
      else if (isMarker(place.real)) {
        const named = this.#addKustomization(this.#placeOf(dirname(place.real)));
        if (named) this.#demanded.add(named);
      }
    }
  }

  #addOwners(real: string, owners: KustomizationOwners): void {
    const stats = lookAt(real)?.stats;
    // A subchart that is named as a folder is wanted by itself.
    if (stats?.isDirectory() && [...this.#charts].some((chart) => chart.real === real)) return;
    const chart = chartOwning(real);
    if (chart) this.#charts.add(this.#placeOf(chart));
    else if (stats?.isFile()) {
      const folders = owners.of(real).map(({ folder }) => folder);
      if (folders.length === 0 && isMarker(real)) folders.push(dirname(real));
      for (const folder of folders) this.#addKustomization(this.#placeOf(folder));
    }
  }

  #chooseRoots(chartHomes: readonly string[]): void {
    const sets = new PathPatterns(this.options.sets ?? []);
    const seen = new Set<string>();
    const add = (root: Root, isFragment: boolean): void => {
      const key = `${sets.matchOf(root.folder.path)}\0${root.folder.real}\0${root.marker}`;
      if (!seen.has(key)) (isFragment ? this.fragments : this.roots).push(root);
      seen.add(key);
    };
    const charts = [...this.#charts].filter(({ real }) => !chartHomes.includes(dirname(real)));
    for (const folder of charts) add({ folder, marker: CHART_FILE }, isLibraryChart(folder.real));
    const outermost = new Set(this.#kustomizations.outermost([...new Set(this.#found.values())]));
    for (const [folder, found] of this.#found) {
      // Beside a chart, a kustomization works on Helm's output, which is not on disk. A sync must not guess.
      const followsChart = !this.options.forSync && charts.some(({ real }) => real === folder.real);
      if ((outermost.has(found) || this.#demanded.has(found)) && !followsChart)
        add({ folder, marker: found.name, reach: this.#kustomizations.reachOf(found) }, found.isComponent);
    }
    this.roots.sort((a, b) => (a.folder.path < b.folder.path ? -1 : 1));
  }

  #sortFiles({ files, realPaths, given }: Survey, mentioned: ReadonlySet<string>): void {
    const { forSync } = this.options;
    const charts = [...this.#charts].map(({ real }) => real);
    const folders = new Set([...this.#found.values()].map(({ folder }) => folder));
    const interpreted = new Set(this.roots.flatMap(({ reach }) => [...(reach?.interpreted ?? [])]));
    for (const file of files) {
      const real = realPaths.get(file);
      if (real === undefined) {
        this.files.push(file);
        continue;
      }
      const chart = charts.findLast((folder) => isInside(real, folder));
      if (chart && isChartPart(real, chart)) continue;
      const beside = this.#nearestAbove(real, (folder) => folders.has(folder) || this.#isOwnerOfNamed(file, folder));
      const home = chart ?? beside;
      const isStray = forSync && home !== undefined && !given.some((place) => isBetween(place.real, real, home));
      // What a sync leaves out is deleted, so a mere mention does not take away a manifest that it was given.
      const staysPlain = forSync && !isStray && !interpreted.has(real) && !isMarker(real);
      if (mentioned.has(real) && !staysPlain) continue;
      const reason = forSync ? undefined : reasonToPassOver(file, real, chart, beside);
      if (reason) this.skipped.push({ file: file.source.file, reason });
      else {
        this.files.push(file);
        if (isStray) this.strays.add(file);
      }
    }
  }

  #isOwnerOfNamed({ named }: ManifestFile, folder: string): boolean {
    return named && this.#kustomizations.at(folder) !== undefined;
  }

  #nearestAbove(real: string, isWanted: (folder: string) => boolean): string | undefined {
    const folder = dirname(real);
    if (folder === real) return undefined;
    return isWanted(folder) ? folder : this.#nearestAbove(folder, isWanted);
  }

  #placeOf(real: string): Place {
    const file = relative(this.homes[0], real) || '.';
    return { file, path: pathOf(file, this.options), real };
  }
}

/** Whether the path is the file, or a folder on the way from the home down to it. */
function isBetween(path: string, file: string, home: string): boolean {
  return path !== home && isInside(file, path) && isInside(path, home);
}

function isMarker(real: string): boolean {
  return KUSTOMIZATION_NAMES.includes(basename(real));
}

/** For a file that nothing is known to use, in the folder of a chart or of a kustomization. */
function reasonToPassOver(
  { source, named }: ManifestFile,
  real: string,
  chart: string | undefined,
  kustomization: string | undefined,
): Skipped['reason'] | undefined {
  if (kustomization && PATCH_NAME.test(relative(kustomization, real))) return 'unused patch';
  const isValues = named && VALUES_NAME.test(basename(real)) && chartOwning(join(dirname(real), CHART_FILE));
  // A template may take in any file of its chart, and fill it in.
  if (isValues || (chart && !named && source.text.includes('{{'))) return 'part of a chart';
  return undefined;
}
