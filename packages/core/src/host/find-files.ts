// From the paths that a user gives to the files to read.
import { type Dirent, existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { InputFiles, InputPath, ManifestFile } from '../manifest/file.js';
import { KUSTOMIZATION_NAMES } from '../manifest/recognize.js';
import { PathPatterns, SetPatterns } from '../object/path-patterns.js';
import { UserError } from '../object/user-error.js';
import { packagedChartAt } from './archive.js';
import {
  ARCHIVE_NAME,
  CHART_FILE,
  CHART_FOLDERS,
  isInside,
  isWalked,
  MANIFEST_NAME,
  pathIn,
  pathOf,
  STDIN_NAME,
  STDIN_PATH,
} from './paths.js';
import { readSource, readStream, unopened } from './read-source.js';
import { describeSystemError } from './system-error.js';

const JSON_SCHEMA = /"(?:properties|\$schema|\$ref)"\s*:|"type"\s*:\s*"object"/;
const JSON_MANIFEST = /"apiVersion"\s*:\s*"/;

export interface FindOptions {
  cwd: string;
  /** The folder that the config's patterns start from. */
  root: string;
  ignorePaths?: readonly string[];
  /** Walks what ignorePaths covers too, and gives it as `hidden`. Otherwise it is `skipped`, and never opened. */
  readsIgnored?: boolean;
  sets?: readonly string[];
  /**
   * What is read in the folder of a Helm chart: `nothing`, the default; its `crds`, which are never templates; or the
   * `rest`, which is all that a render does not stand for. A chart is in `charts` with the last, and else is `skipped`.
   */
  inCharts?: 'nothing' | 'crds' | 'rest';
  /** Takes a `.tgz` for a chart if it is named, or holds one. */
  findsPackagedCharts?: boolean;
  /** The real paths of schema locations. The JSON schemas that a walk meets in one are skipped, and count as one. */
  schemaFolders?: readonly string[];
  /** A real path. No link is followed out of this folder. */
  confinedTo?: string;
  /** The real paths of submodules that were not fetched. Each is unreadable, so that its objects do not look deleted. */
  submodules?: readonly string[];
  /** Without it, `-` is the name of a file. */
  stdin?: AsyncIterable<Uint8Array | string>;
  /** Told the length of each file's text. */
  onRead?(characters: number): void;
}

export interface RenderableFolders {
  charts: InputPath[];
  kustomizations: InputPath[];
}

export interface FoundFiles extends Required<InputFiles>, RenderableFolders {
  /** The paths that were asked for, but for those that ignorePaths covers. */
  given: InputPath[];
  /** The charts and kustomizations that ignorePaths covers, with `readsIgnored`. */
  hiddenFolders: RenderableFolders;
  /** The charts of which only the `crds` folders were read, without their subcharts. */
  crdCharts: InputPath[];
}

/** @throws UserError if a path is not there */
export async function findFiles(paths: readonly string[], options: FindOptions): Promise<FoundFiles> {
  const finder = new Finder(options);
  for (const path of new Set(paths)) {
    if (path !== STDIN_PATH || !options.stdin) finder.addPath(path);
    else
      finder.found.files.push({
        ...(await readStream(options.stdin, STDIN_NAME)),
        path: '',
        named: true,
        mustHaveDocument: true,
      });
  }
  return finder.found;
}

class Finder {
  readonly found: FoundFiles = {
    files: [],
    skipped: [],
    hidden: [],
    blanks: [],
    brokenLinks: [],
    given: [],
    charts: [],
    kustomizations: [],
    crdCharts: [],
    hiddenFolders: { charts: [], kustomizations: [] },
  };
  readonly #ignored: PathPatterns;
  readonly #sets: SetPatterns;
  readonly #seenFolders = new Set<string>();
  readonly #seenSchemaFolders = new Set<string>();
  readonly #seenFiles = new Map<string, ManifestFile>();
  /** Followed last, so that a file is reported under its own name where it has one. */
  readonly #links: InputPath[] = [];

  constructor(private readonly options: FindOptions) {
    this.#ignored = new PathPatterns(options.ignorePaths ?? []);
    this.#sets = new SetPatterns(options.sets ?? []);
  }

  addPath(file: string): void {
    const location = resolve(this.options.cwd, file);
    this.#assertConfined(file, location);
    const stats = statGiven(file, location);
    const path = pathOf(file, this.options);
    const place = {
      file,
      path,
      real: stats.isFile() || stats.isDirectory() ? realpathSync.native(location) : location,
    };
    if (this.#skipIfIgnored(place)) return;
    if (!this.#ignored.covers(path)) this.found.given.push(place);
    if (stats.isDirectory()) this.#walk(place);
    else if (stats.isFile() && this.#mayBePackagedChart(place)) this.found.charts.push(place);
    else this.#read(place, true, !stats.isFile());
    for (let link = this.#links.shift(); link; link = this.#links.shift()) this.#follow(link);
  }

  /** Tells whether the folder is empty: it holds only hidden names, such as `.git`, and empty folders. */
  #walk(folder: InputPath): boolean {
    const key = this.#keyOf(folder);
    if (this.#seenFolders.has(key)) return false;
    this.#seenFolders.add(key);
    let entries: Dirent[];
    try {
      if (this.options.submodules?.includes(folder.real)) throw new UserError('it is a submodule, and none is fetched');
      entries = readdirSync(folder.real, { withFileTypes: true });
    } catch (error) {
      this.#add(unreadable(folder, error));
      return false;
    }
    const blanksBefore = this.found.blanks.length;
    const emptyFolders = this.#walkEntries(folder, entries);
    const isNothing = ({ name }: Dirent): boolean =>
      emptyFolders.has(name) || (name.startsWith('.') && !MANIFEST_NAME.test(name));
    if (!entries.every(isNothing)) return false;
    const { file, path } = folder;
    const isHidden = this.#ignored.covers(pathIn(folder, '*'));
    // This blank takes the place of those of the empty folders inside it.
    this.found.blanks.splice(blanksBefore, Infinity, { file, path, state: 'empty', extent: 'whole', isHidden });
    return true;
  }

  /** Gives the names of the entries that are empty folders. */
  #walkEntries(folder: InputPath, entries: Dirent[]): Set<string> {
    const emptyFolders = new Set<string>();
    this.#noteKustomization(folder, entries);
    for (const entry of this.#noteChart(folder, entries).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const { name } = entry;
      const place = {
        file: join(folder.file, name),
        path: pathIn(folder, name),
        real: join(folder.real, name),
      };
      if (entry.isSymbolicLink()) this.#links.push(place);
      else if (this.#visit(place, entry)) emptyFolders.add(name);
    }
    return emptyFolders;
  }

  #noteKustomization(folder: InputPath, entries: Dirent[]): void {
    const { readsIgnored, inCharts } = this.options;
    const isHidden = ({ name }: Dirent): boolean => this.#ignored.covers(pathIn(folder, name));
    const marker = entries.find(({ name }) => KUSTOMIZATION_NAMES.includes(name));
    if (!marker) return;
    if (!isHidden(marker)) this.found.kustomizations.push(folder);
    else if (readsIgnored) this.found.hiddenFolders.kustomizations.push(folder);
    // With no ending it is not among the files, so whoever renders nothing would never hear of it.
    if (inCharts !== 'rest' && entries.some((entry) => entry.name === 'Kustomization' && !isHidden(entry)))
      this.found.skipped.push({ file: folder.file, reason: 'Kustomize folder' });
  }

  /** Gives the entries that are still to be walked. */
  #noteChart(folder: InputPath, entries: Dirent[]): Dirent[] {
    if (!entries.some(({ name }) => name === CHART_FILE)) return entries;
    const { readsIgnored, inCharts } = this.options;
    const isHidden = this.#ignored.covers(pathIn(folder, CHART_FILE));
    if (isHidden && readsIgnored) {
      this.found.hiddenFolders.charts.push(folder);
      return entries;
    }
    if (inCharts === 'rest') {
      if (!isHidden) this.found.charts.push(folder);
      return entries.filter(({ name }) => !CHART_FOLDERS.includes(name));
    }
    this.found.skipped.push({ file: folder.file, reason: 'Helm chart' });
    if (inCharts === 'crds' && !isSubchart(folder.real)) this.found.crdCharts.push(folder);
    return entries.filter(({ name }) => inCharts === 'crds' && (name === 'crds' || name === 'charts'));
  }

  /** Reads a file or walks a folder. True for an empty folder. */
  #visit(place: InputPath, kind: Dirent | Stats): boolean {
    const name = basename(place.file);
    if (kind.isFile() && this.#mayBePackagedChart(place) && packagedChartAt(place.real) && !this.#skipIfIgnored(place))
      this.found.charts.push(place);
    const isWanted = kind.isDirectory() ? isWalked(name) : kind.isFile() && MANIFEST_NAME.test(name);
    if (!isWanted || this.#skipIfIgnored(place)) return false;
    if (kind.isDirectory()) return this.#walk(place);
    this.#read(place, false);
    return false;
  }

  /** One in a chart's `charts` folder is a part of that chart. */
  #mayBePackagedChart({ file, real }: InputPath): boolean {
    const { findsPackagedCharts, inCharts } = this.options;
    if (!findsPackagedCharts || inCharts !== 'rest' || !ARCHIVE_NAME.test(file)) return false;
    return !isSubchart(real);
  }

  #follow(link: InputPath): void {
    let target: { real: string; stats: Stats };
    try {
      this.#assertConfined('it', link.real);
      target = { real: realpathSync.native(link.real), stats: statSync(link.real) };
    } catch (error) {
      this.#noteBrokenLink(link, error);
      return;
    }
    // A link to a folder above itself is a loop, and would also lead the walk out of what the user asked for.
    const leadsUp = isInside(dirname(link.real), target.real);
    if (!leadsUp) this.#visit({ ...link, real: target.real }, target.stats);
  }

  #noteBrokenLink(link: InputPath, error: unknown): void {
    const name = basename(link.file);
    // Editors lock a file with a hidden link to nowhere.
    if (name.startsWith('.')) return;
    if (MANIFEST_NAME.test(name)) {
      if (!this.#skipIfIgnored(link)) this.#add(unreadable(link, error));
    } else if (!this.#ignored.covers(link.path)) this.found.brokenLinks.push(unreadable(link, error));
  }

  /** What is missing gets the same words as what is outside, so that they tell nothing of the outside. */
  #assertConfined(name: string, location: string): void {
    const { confinedTo } = this.options;
    if (confinedTo === undefined || (existsSync(location) && isInside(realpathSync.native(location), confinedTo)))
      return;
    throw new UserError(`${name} leads to nothing inside the repository`);
  }

  #read(place: InputPath, named: boolean, isPipe = false): void {
    const key = this.#keyOf(place);
    const earlier = this.#seenFiles.get(key);
    if (earlier) {
      earlier.named ||= named;
      return;
    }
    const file = {
      ...readSource(place.real, place.file),
      path: place.path,
      real: isPipe ? undefined : place.real,
      named,
      mustHaveDocument: isPipe,
    };
    if (!named && this.#skipIfSchema(place, file)) return;
    this.#seenFiles.set(key, file);
    this.#add(file);
  }

  #add(file: ManifestFile): void {
    this.options.onRead?.(file.source.text.length);
    (this.#ignored.covers(file.path) ? this.found.hidden : this.found.files).push(file);
  }

  /** Manifests and CRDs may lie among them. */
  #skipIfSchema({ real }: InputPath, { source }: ManifestFile): boolean {
    const { schemaFolders, cwd } = this.options;
    const folder = real.endsWith('.json') ? schemaFolders?.find((one) => isInside(real, one)) : undefined;
    if (folder === undefined || !JSON_SCHEMA.test(source.text) || JSON_MANIFEST.test(source.text)) return false;
    if (!this.#seenSchemaFolders.has(folder))
      this.found.skipped.push({ file: relative(realpathSync.native(cwd), folder) || '.', reason: 'schema location' });
    this.#seenSchemaFolders.add(folder);
    return true;
  }

  #skipIfIgnored({ file, path }: InputPath): boolean {
    const isSkipped = !this.options.readsIgnored && this.#ignored.covers(path);
    if (isSkipped) this.found.skipped.push({ file, reason: 'ignored path' });
    return isSkipped;
  }

  /** A file that links lead to is read once for each set, and once more if ignorePaths hides only one of its names. */
  #keyOf({ path, real }: InputPath): string {
    return `${this.#sets.matchOf(path) ?? ''}\0${this.#ignored.covers(path)}\0${real}`;
  }
}

function unreadable({ file, path }: InputPath, error: unknown): ManifestFile {
  return { ...unopened(file, error), path, named: false };
}

function statGiven(file: string, location: string): Stats {
  if (file === '') throw new UserError('a path is empty; is a shell variable not set?');
  try {
    return statSync(location);
  } catch (error) {
    const advice = /^https?:\/\//.test(file)
      ? '; Keelguard does not download, so pipe the text into "keelguard check -"'
      : '';
    throw new UserError(`${file}: ${describeSystemError(error)}${advice}`);
  }
}

function isSubchart(real: string): boolean {
  return basename(dirname(real)) === 'charts' && existsSync(join(real, '..', '..', CHART_FILE));
}
