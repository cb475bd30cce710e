// Sorts what a walk found into the folders to render and the files that are no part of those.
import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { KUSTOMIZATION_NAMES } from '../../manifest/recognize.js';
import { stringAt } from '../../object/json.js';
import { PathPatterns, SetPatterns } from '../../object/path-patterns.js';
import { packagedChartAt } from '../archive.js';
import { isFile, lookAt, mapsAt } from '../disk.js';
import type { FindOptions, FoundFiles, RenderableFolders } from '../find-files.js';
import { CHART_FILE, isInside, pathOf } from '../paths.js';
import { type Kustomization, Kustomizations } from './kustomizations.js';
import { chartOwning, isChartPart, KustomizationOwners } from './owners.js';
import type { RenderRoot } from './request.js';

const PATCH_NAME = /(?:^|[^a-z])patch(?:es)?(?:[^a-z]|$)/i;
const VALUES_NAME = /values/i;

export interface LayoutOptions extends Pick<FindOptions, 'cwd' | 'root' | 'ignorePaths' | 'sets'> {
  /** A path that names a part of a chart or a kustomization brings the whole in. */
  seeksOwners?: boolean;
}

/** A file that no render is known to stand for, with what speaks against its being a manifest of its own. */
export interface LooseFile {
  file: ManifestFile;
  /** It is in the folder of a chart or a kustomization, and no given path singles it out. */
  isStray?: boolean;
  /** A generator copies it, or a Component that nothing uses lists it. */
  isMentioned?: boolean;
  /** What its name or its text suggests. */
  resembles?: 'unused patch' | 'part of a chart';
}

export class InputLayout {
  readonly roots: RenderRoot[] = [];
  /** Components and library charts that nothing here uses. */
  readonly fragments: RenderRoot[] = [];
  readonly files: LooseFile[];
  readonly #cwd: string;
  readonly #kustomizations: Kustomizations;
  readonly #charts: Set<InputPath>;
  readonly #found = new Map<InputPath, Kustomization>();
  /** Rendered even if another includes them. */
  readonly #demanded = new Set<Kustomization>();

  constructor(
    found: RenderableFolders & Partial<Pick<FoundFiles, 'given' | 'files'>>,
    private readonly options: LayoutOptions,
  ) {
    const { charts, kustomizations, given = [], files = [] } = found;
    this.#cwd = realpathSync.native(options.cwd);
    this.#kustomizations = new Kustomizations(this.#cwd);
    this.#charts = new Set(charts);
    for (const folder of kustomizations) this.#addKustomization(folder);
    this.#addGiven(given);
    const dependencies = [...this.#found.values()].map((one) => this.#kustomizations.dependenciesOf(one));
    this.#chooseRoots(dependencies.flatMap(({ charts }) => charts));
    this.files = this.#looseAmong({ files, given }, new Set(dependencies.flatMap((one) => [...one.files])));
  }

  #addKustomization(folder: InputPath): Kustomization | undefined {
    const found = this.#kustomizations.at(folder.real);
    if (found) this.#found.set(folder, found);
    return found;
  }

  #addGiven(given: readonly InputPath[]): void {
    const { root, ignorePaths = [], seeksOwners } = this.options;
    const ignored = new PathPatterns(ignorePaths);
    const owners = new KustomizationOwners(this.#kustomizations, [this.#cwd, realpathSync.native(root)], (real) =>
      ignored.covers(this.#inputPathOf(real).path),
    );
    for (const { real } of given) {
      const own = this.#kustomizations.at(real);
      if (own && !own.isComponent) this.#demanded.add(own);
      else if (seeksOwners) this.#addOwners(own ? join(own.folder, own.name) : real, owners);
      else if (basename(real) === CHART_FILE) this.#charts.add(this.#inputPathOf(dirname(real)));
      else if (isMarker(real)) {
        const named = this.#addKustomization(this.#inputPathOf(dirname(real)));
        if (named) this.#demanded.add(named);
      }
    }
  }

  #addOwners(real: string, owners: KustomizationOwners): void {
    const stats = lookAt(real)?.stats;
    // A chart that is named, even a subchart's folder, is wanted by itself.
    if ([...this.#charts].some((chart) => chart.real === real)) return;
    const chart = chartOwning(real);
    if (chart) {
      this.#charts.add(this.#inputPathOf(chart));
      for (const { folder } of owners.of(join(chart, CHART_FILE))) this.#addKustomization(this.#inputPathOf(folder));
    } else if (stats?.isFile()) {
      const folders = owners.of(real).map(({ folder }) => folder);
      if (folders.length === 0 && isMarker(real)) folders.push(dirname(real));
      for (const folder of folders) this.#addKustomization(this.#inputPathOf(folder));
    }
  }

  /** @param inflated are the charts that a kustomization renders */
  #chooseRoots(inflated: readonly string[]): void {
    const sets = new SetPatterns(this.options.sets ?? []);
    const seen = new Set<string>();
    const add = (root: RenderRoot, isFragment: boolean): void => {
      const key = `${sets.matchOf(root.folder.path)}\0${root.folder.real}\0${root.marker}`;
      if (!seen.has(key)) (isFragment ? this.fragments : this.roots).push(root);
      seen.add(key);
    };
    const charts = [...this.#charts].filter(({ real }) => !inflated.includes(real));
    for (const folder of charts) add({ kind: 'chart', folder, marker: CHART_FILE }, isLibraryChart(folder.real));
    const outermost = new Set(this.#kustomizations.outermost([...new Set(this.#found.values())]));
    for (const [folder, found] of this.#found) {
      if (!outermost.has(found) && !this.#demanded.has(found)) continue;
      const dependencies = this.#kustomizations.dependenciesOf(found);
      const isBesideChart = charts.some(({ real }) => real === folder.real);
      add({ kind: 'kustomization', folder, marker: found.name, dependencies, isBesideChart }, found.isComponent);
    }
    this.roots.sort((a, b) => (a.folder.path < b.folder.path ? -1 : 1));
  }

  #looseAmong({ files, given }: Pick<FoundFiles, 'given' | 'files'>, mentioned: ReadonlySet<string>): LooseFile[] {
    const charts = [...this.#charts].map(({ real }) => real);
    const folders = new Set([...this.#found.values()].map(({ folder }) => folder));
    const givenPaths = new Set(given.map(({ real }) => real));
    const interpreted = new Set(
      this.roots.flatMap((root) => (root.kind === 'kustomization' ? [...root.dependencies.interpreted] : [])),
    );
    return files.flatMap((file): LooseFile | [] => {
      const { real } = file;
      if (real === undefined) return { file };
      const chart = charts.findLast((folder) => isInside(real, folder));
      if (chart && isChartPart(real, chart)) return [];
      const kustomization = nearest(
        dirname(real),
        (folder) => folders.has(folder) || (file.named && this.#kustomizations.at(folder) !== undefined),
      );
      const home = chart ?? kustomization;
      const isStray = home !== undefined && nearest(real, (path) => path === home || givenPaths.has(path)) === home;
      const isMentioned = mentioned.has(real);
      if (isMentioned && (isStray || interpreted.has(real) || isMarker(real))) return [];
      return { file, isStray, isMentioned, resembles: resemblanceOf(file, real, chart, kustomization) };
    });
  }

  #inputPathOf(real: string): InputPath {
    const file = relative(this.#cwd, real) || '.';
    return { file, path: pathOf(file, this.options), real };
  }
}

/** The path itself, or else the nearest folder above it, that is wanted. */
function nearest(path: string, isWanted: (path: string) => boolean): string | undefined {
  if (isWanted(path)) return path;
  return dirname(path) === path ? undefined : nearest(dirname(path), isWanted);
}

function isMarker(real: string): boolean {
  return KUSTOMIZATION_NAMES.includes(basename(real));
}

function isLibraryChart(folder: string): boolean {
  const metadata = isFile(folder) ? packagedChartAt(folder) : mapsAt(join(folder, CHART_FILE))[0];
  return stringAt(metadata, 'type') === 'library';
}

/** @param chart like `kustomization`, the folder above the file that is one */
function resemblanceOf(
  { source, named }: ManifestFile,
  real: string,
  chart: string | undefined,
  kustomization: string | undefined,
): LooseFile['resembles'] {
  if (kustomization && PATCH_NAME.test(relative(kustomization, real))) return 'unused patch';
  const isValues = named && VALUES_NAME.test(basename(real)) && chartOwning(join(dirname(real), CHART_FILE));
  // A template may take in any file of its chart, and fill it in.
  if (isValues || (chart && !named && source.text.includes('{{'))) return 'part of a chart';
  return undefined;
}
