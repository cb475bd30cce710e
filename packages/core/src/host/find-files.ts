// From the paths that a user gives to the files to read.
import { type Dirent, existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Blank } from '../manifest/blank.js';
import type { InputFiles, ManifestFile, Skipped } from '../manifest/file.js';
import { PathPatterns } from '../object/path-patterns.js';
import { UserError } from '../object/user-error.js';
import {
  CHART_FILE,
  CHART_FOLDERS,
  isInside,
  isWalked,
  KUSTOMIZATION_NAMES,
  MANIFEST_NAME,
  type Place,
  pathIn,
  pathOf,
  STDIN_NAME,
  STDIN_PATH,
} from './paths.js';
import { readSource, readStream, unopened } from './read-source.js';
import { describeSystemError } from './system-error.js';

export interface FindOptions {
  onRead?(characters: number): void;
  cwd: string;
  /** The folder that the config's patterns start from. */
  root: string;
  ignorePaths?: readonly string[];
  sets?: readonly string[];
  /** Reads the CRDs that a Helm chart ships, which are never templates. */
  chartCrds?: boolean;
  /** Also reads what ignorePaths covers, and reports a bare `Kustomization` and every link to nowhere, which may have been a folder. */
  forSync?: boolean;
  /** A real path. No link is followed out of this folder. */
  confinedTo?: string;
  /** Real paths. Their objects must not look as if they had been taken out. */
  submodules?: readonly string[];
  /** Without it, `-` is the name of a file. */
  stdin?: AsyncIterable<Uint8Array | string>;
}

interface Renderable {
  charts: Place[];
  kustomizations: Place[];
}

export interface Survey extends InputFiles, Renderable {
  blanks: Blank[];
  /** The paths themselves, but for those that are ignored. */
  given: Place[];
  /** Those that ignorePaths covers, where they were asked for. */
  hiddenFolders: Renderable;
  /** Of each file that is on disk. */
  realPaths: ReadonlyMap<ManifestFile, string>;
}

/**
 * For a command that renders nothing. A chart is passed over.
 * @throws UserError if a path is not there
 */
export async function findFiles(paths: readonly string[], options: FindOptions): Promise<InputFiles> {
  const { files, skipped, hidden, blanks } = await search(paths, new Finder(options, false));
  return { files, skipped, hidden, blanks };
}

/**
 * Also finds the folders that can be rendered, and the files beside a chart's own.
 * @throws UserError if a path is not there
 */
export function surveyFiles(paths: readonly string[], options: FindOptions): Promise<Survey> {
  return search(paths, new Finder(options, true));
}

async function search(paths: readonly string[], finder: Finder): Promise<Survey> {
  const { options } = finder;
  for (const path of new Set(paths)) {
    if (path !== STDIN_PATH || !options.stdin) finder.addPath(path);
    else
      finder.files.push({
        ...(await readStream(options.stdin, STDIN_NAME)),
        path: '',
        named: true,
        mustHaveDocument: true,
      });
  }
  const { files, skipped, hidden, blanks, given, folders, hiddenFolders, realPaths } = finder;
  return { files, skipped, hidden, blanks, given, ...folders, hiddenFolders, realPaths };
}

class Finder {
  readonly files: ManifestFile[] = [];
  readonly skipped: Skipped[] = [];
  readonly hidden: ManifestFile[] = [];
  readonly blanks: Blank[] = [];
  readonly given: Place[] = [];
  readonly folders: Renderable = { charts: [], kustomizations: [] };
  readonly hiddenFolders: Renderable = { charts: [], kustomizations: [] };
  readonly realPaths = new Map<ManifestFile, string>();
  readonly #ignored: PathPatterns;
  readonly #sets: PathPatterns;
  readonly #seenFolders = new Set<string>();
  readonly #seenFiles = new Map<string, ManifestFile>();
  /** Followed last, so that a file is reported under its own name where it has one. */
  readonly #links: Place[] = [];

  constructor(
    readonly options: FindOptions,
    private readonly renders: boolean,
  ) {
    this.#ignored = new PathPatterns(options.ignorePaths ?? []);
    this.#sets = new PathPatterns(options.sets ?? []);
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
    if (this.#isIgnored(place)) return;
    this.given.push(place);
    if (stats.isDirectory()) this.#walk(place);
    else this.#read(place, true, !stats.isFile());
    for (let link = this.#links.shift(); link; link = this.#links.shift()) this.#follow(link);
  }

  /** Tells whether the folder is empty: it holds only hidden names, such as `.git`, and empty folders. */
  #walk(folder: Place): boolean {
    const key = this.#keyOf(folder);
    if (this.#seenFolders.has(key)) return false;
    this.#seenFolders.add(key);
    let entries: Dirent[];
    try {
      if (this.options.submodules?.includes(folder.real)) throw new UserError('it is a submodule, and none is fetched');
      entries = readdirSync(folder.real, { withFileTypes: true });
    } catch (error) {
      this.#fail(folder, error);
      return false;
    }
    const blanksBefore = this.blanks.length;
    const emptyFolders = this.#walkEntries(folder, entries);
    const isNothing = ({ name }: Dirent): boolean =>
      emptyFolders.has(name) || (name.startsWith('.') && !MANIFEST_NAME.test(name));
    if (!entries.every(isNothing)) return false;
    const { file, path } = folder;
    const isHidden = this.#ignored.covers(pathIn(folder, '*'));
    // It stands for the empty folders inside it.
    this.blanks.splice(blanksBefore, Infinity, { file, path, state: 'empty', extent: 'whole', isHidden });
    return true;
  }

  /** Gives the names of the empty folders among them. */
  #walkEntries(folder: Place, entries: Dirent[]): Set<string> {
    const emptyFolders = new Set<string>();
    if (this.renders) this.#noteKustomization(folder, entries);
    entries =
      this.renders && !this.options.chartCrds ? this.#noteChart(folder, entries) : this.#passOver(folder, entries);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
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

  #noteKustomization(folder: Place, entries: Dirent[]): void {
    const marker = entries.find(({ name }) => KUSTOMIZATION_NAMES.includes(name));
    if (marker) this.#foldersFor(folder, marker.name)?.kustomizations.push(folder);
  }

  /** Gives the entries that are still to be walked. */
  #noteChart(folder: Place, entries: Dirent[]): Dirent[] {
    if (!entries.some(({ name }) => name === CHART_FILE)) return entries;
    const folders = this.#foldersFor(folder, CHART_FILE);
    folders?.charts.push(folder);
    return folders === this.hiddenFolders ? entries : entries.filter(({ name }) => !CHART_FOLDERS.includes(name));
  }

  #foldersFor(folder: Place, marker: string): Renderable | undefined {
    if (!this.#ignored.covers(pathIn(folder, marker))) return this.folders;
    return this.options.forSync ? this.hiddenFolders : undefined;
  }

  /** Notes what is not rendered, and gives the entries that are still to be walked. */
  #passOver(folder: Place, entries: Dirent[]): Dirent[] {
    const holds = (name: string): boolean =>
      entries.some((entry) => entry.name === name) &&
      !(this.options.forSync && this.#ignored.covers(pathIn(folder, name)));
    if (this.options.forSync && holds('Kustomization'))
      this.skipped.push({ file: folder.file, reason: 'Kustomize folder' });
    if (!holds(CHART_FILE)) return entries;
    this.skipped.push({ file: folder.file, reason: 'Helm chart' });
    return entries.filter(({ name }) => this.options.chartCrds && (name === 'crds' || name === 'charts'));
  }

  /** Tells whether it is an empty folder. */
  #visit(place: Place, kind: Dirent | Stats): boolean {
    const name = basename(place.file);
    const isWanted = kind.isDirectory() ? isWalked(name) : kind.isFile() && MANIFEST_NAME.test(name);
    if (!isWanted || this.#isIgnored(place)) return false;
    if (kind.isDirectory()) return this.#walk(place);
    this.#read(place, false);
    return false;
  }

  #follow(link: Place): void {
    let target: { real: string; stats: Stats };
    try {
      this.#assertConfined('it', link.real);
      target = { real: realpathSync.native(link.real), stats: statSync(link.real) };
    } catch (error) {
      // Editors lock a file with a hidden link to nowhere.
      const name = basename(link.file);
      const mayBeFolder = this.options.forSync && !this.#ignored.covers(link.path);
      if ((MANIFEST_NAME.test(name) || mayBeFolder) && !name.startsWith('.') && !this.#isIgnored(link))
        this.#fail(link, error);
      return;
    }
    // A link to a folder above itself is a loop, and would also lead the walk out of what the user asked for.
    const leadsUp = isInside(dirname(link.real), target.real);
    if (!leadsUp) this.#visit({ ...link, real: target.real }, target.stats);
  }

  /** What is missing gets the same words as what is outside, so that they tell nothing of the outside. */
  #assertConfined(name: string, location: string): void {
    const { confinedTo } = this.options;
    if (confinedTo === undefined || (existsSync(location) && isInside(realpathSync.native(location), confinedTo)))
      return;
    throw new UserError(`${name} leads to nothing inside the repository`);
  }

  #read(place: Place, named: boolean, isPipe = false): void {
    const key = this.#keyOf(place);
    const earlier = this.#seenFiles.get(key);
    if (earlier) {
      earlier.named ||= named;
      return;
    }
    const file = { ...readSource(place.real, place.file), path: place.path, named, mustHaveDocument: isPipe };
    this.#seenFiles.set(key, file);
    if (!isPipe) this.realPaths.set(file, place.real);
    this.#add(file);
  }

  #fail({ file, path }: Place, error: unknown): void {
    this.#add({ ...unopened(file, error), path, named: false });
  }

  #add(file: ManifestFile): void {
    this.options.onRead?.(file.source.text.length);
    (this.#ignored.covers(file.path) ? this.hidden : this.files).push(file);
  }

  #isIgnored({ file, path }: Place): boolean {
    const isIgnored = !this.options.forSync && this.#ignored.covers(path);
    if (isIgnored) this.skipped.push({ file, reason: 'ignored path' });
    return isIgnored;
  }

  /** What two clusters share through links belongs to both, and a link can show a file that is hidden. */
  #keyOf({ path, real }: Place): string {
    return `${this.#sets.matchOf(path) ?? ''}\0${this.#ignored.covers(path)}\0${real}`;
  }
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
