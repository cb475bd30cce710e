// From a file that was named, as a pre-commit hook does, to the chart or the kustomizations that it is a part of.
import { basename, dirname, join, relative, sep } from 'node:path';
import { KUSTOMIZATION_NAMES } from '../../manifest/recognize.js';
import { entriesOf, isFile } from '../disk.js';
import { CHART_FILE, CHART_FOLDERS, isInside, isWalked } from '../paths.js';
import { foldersUpFrom, repositoryOf } from '../repository.js';
import type { Kustomization, Kustomizations } from './kustomizations.js';

const CHART_PART = /^(?:Chart\.(?:yaml|lock)|requirements\.(?:yaml|lock)|values\.yaml|values\.schema\.json)$/;

/** The outermost chart that is made of this file or folder. Paths are real ones. */
export function chartOwning(real: string): string | undefined {
  const chart = foldersUpFrom(dirname(real)).find((folder) => isFile(join(folder, CHART_FILE)));
  return chart && isChartPart(real, chart) ? (chartOwning(chart) ?? chart) : undefined;
}

export function isChartPart(real: string, chart: string): boolean {
  const [first = ''] = relative(chart, real).split(sep);
  return CHART_FOLDERS.includes(first) || CHART_PART.test(first);
}

export class KustomizationOwners {
  readonly #rootsByTop = new Map<string, Kustomization[]>();

  /** The homes are real paths: the config's folder and the working folder. */
  constructor(
    private readonly kustomizations: Kustomizations,
    private readonly homes: readonly string[],
    private readonly isIgnored: (real: string) => boolean,
  ) {}

  /** The outermost kustomizations of the file's repository that draw on it. */
  of(real: string): Kustomization[] {
    const above = foldersUpFrom(dirname(real)).filter((folder) => this.kustomizations.at(folder));
    // Most files have no kustomization above them, and cost no search.
    const outermost = above.at(-1);
    if (outermost === undefined) return [];
    const candidates = [...this.homes.filter((home) => isInside(real, home)), outermost];
    const top = repositoryOf(outermost) ?? candidates.reduce((a, b) => (a.length <= b.length ? a : b));
    const roots = this.#rootsByTop.get(top) ?? this.kustomizations.outermost(this.#search(top));
    this.#rootsByTop.set(top, roots);
    return roots.filter((root) => this.kustomizations.dependenciesOf(root).files.has(real));
  }

  #search(folder: string): Kustomization[] {
    if (this.isIgnored(folder) || isChartFolder(folder)) return [];
    const entries = entriesOf(folder).sort((a, b) => (a.name < b.name ? -1 : 1));
    const marker = entries.find(({ name }) => KUSTOMIZATION_NAMES.includes(name));
    const own = marker && !this.isIgnored(join(folder, marker.name)) ? this.kustomizations.at(folder) : undefined;
    const below = entries.filter((entry) => entry.isDirectory() && isWalked(entry.name));
    return [...(own ? [own] : []), ...below.flatMap(({ name }) => this.#search(join(folder, name)))];
  }
}

function isChartFolder(folder: string): boolean {
  return CHART_FOLDERS.includes(basename(folder)) && isFile(join(dirname(folder), CHART_FILE));
}
