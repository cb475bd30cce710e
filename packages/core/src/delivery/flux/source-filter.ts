// What source-controller leaves out of an artifact.
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { getOrCreate } from '../../object/maps.js';
import { childOf, isWithin, parentOf, type Tree, type Unfetched } from '../tree.js';
import { compileIgnorePattern, type PathMatcher } from './ignore-pattern.js';

const IGNORE_FILE = '.sourceignore';
const ALWAYS = '.git/ .gitignore .gitmodules .gitattributes';
/** They hold only as long as the source has no pattern of its own. */
const BY_DEFAULT = `*.jpg *.jpeg *.gif *.png *.wmv *.flv *.tar.gz *.zip .github/ .circleci/ .travis.yml .gitlab-ci.yml
  appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml`;

export interface Filter {
  /** A source's `spec.ignore`. */
  patterns: string;
  /** Its `sparseCheckout`. Empty for all. */
  folders: readonly string[];
}

interface Pattern {
  isNegated: boolean;
  /** Why it leaves something out. */
  reason: string;
  matches: PathMatcher;
}

const filtered = new WeakMap<Tree, Map<string, FilteredTree>>();

export function filteredTree(whole: Tree, filter: Filter): FilteredTree {
  const byFilter = getOrCreate(filtered, whole, () => new Map());
  return getOrCreate(byFilter, JSON.stringify(filter), () => new FilteredTree(whole, filter));
}

export class FilteredTree implements Tree {
  readonly top: string;
  readonly #always = patternsIn(ALWAYS.replace(/\s+/g, '\n'), '', "it is git's own");
  readonly #defaults = patternsIn(BY_DEFAULT.replace(/\s+/g, '\n'), '', 'Flux excludes it by default');
  readonly #ofSpec: Pattern[];
  readonly #inherited = new Map<string, Pattern[]>();
  readonly #reasons = new Map<string, string>();
  #hasPatterns: boolean | undefined;

  constructor(
    private readonly whole: Tree,
    private readonly filter: Filter,
  ) {
    this.top = whole.top;
    this.#ofSpec = patternsIn(filter.patterns, '', 'its spec.ignore covers it');
  }

  kindAt(path: string): 'file' | 'folder' | undefined {
    return this.whyLeftOut(path) ? undefined : this.whole.kindAt(path);
  }

  namesIn(folder: string): string[] {
    return this.whole.namesIn(folder).filter((name) => !this.whyLeftOut(childOf(folder, name)));
  }

  read(path: string): ManifestFile {
    return this.whole.read(path);
  }

  bytesAt(path: string): Uint8Array | undefined {
    return this.whole.bytesAt?.(path);
  }

  nameOf(path: string): InputPath {
    return this.whole.nameOf(path);
  }

  isGitIgnored(path: string): boolean | undefined {
    return this.whole.isGitIgnored?.(path);
  }

  unfetched(path: string): Unfetched | undefined {
    const found = this.whole.unfetched?.(path);
    return found?.submodule
      ? { ...found, reason: `${found.reason} (Flux gets it only with recurseSubmodules)` }
      : found;
  }

  whyLeftOut(path: string): string | undefined {
    return getOrCreate(this.#reasons, path, () => this.#reasonFor(path)) || undefined;
  }

  /** The real paths of what it leaves out in a folder. */
  leftOutIn(folder: string): string[] {
    return this.whole.namesIn(folder).flatMap((name) => {
      const path = childOf(folder, name);
      // The real path of a link is that of its target, which may well be delivered.
      if (this.whole.isLink?.(path)) return [];
      if (this.whyLeftOut(path)) return [this.nameOf(path).real];
      return this.whole.kindAt(path) === 'folder' ? this.leftOutIn(path) : [];
    });
  }

  /** Why its patterns leave out a path, which need not exist. */
  whyIgnored(path: string, isFolder = false): string | undefined {
    const names = path.split('/');
    const patterns = [...this.#always, ...this.#patternsFor(parentOf(path)), ...this.#ofSpec];
    // Unlike git, Flux lets a pattern take back a file whose folder an earlier one covers.
    const last = patterns.findLast((pattern) => pattern.matches(names, isFolder));
    if (last) return last.isNegated ? undefined : last.reason;
    const byDefault = this.#defaults.find((pattern) => pattern.matches(names, isFolder));
    if (!byDefault) return undefined;
    this.#hasPatterns ??= this.#ofSpec.length > 0 || this.#hasPatternsIn('');
    return this.#hasPatterns ? undefined : byDefault.reason;
  }

  /** Where git cannot tell: whether .gitignore covers the file, so that it is likely to be only in this working tree. */
  seemsUntracked(path: string): boolean {
    if (this.isGitIgnored(path) !== undefined) return false;
    const last = this.#patternsFor(parentOf(path), '.gitignore').findLast((one) => one.matches(path.split('/'), false));
    return last?.isNegated === false;
  }

  #reasonFor(path: string): string {
    const kind = path === '' ? undefined : this.whole.kindAt(path);
    if (!kind) return '';
    if (this.#isLinked(path)) return 'Flux drops symbolic links';
    if (!this.#isCheckedOut(path)) return 'it is not in its sparseCheckout';
    if (kind === 'file') return this.whyIgnored(path) ?? '';
    const reason = this.whyIgnored(path, true);
    const mayKeepSome = [...this.#patternsFor(path), ...this.#ofSpec].some(({ isNegated }) => isNegated);
    return !reason || (mayKeepSome && this.namesIn(path).length > 0) ? '' : reason;
  }

  #isLinked(path: string): boolean {
    return path !== '' && (this.whole.isLink?.(path) || this.#isLinked(parentOf(path)));
  }

  #isCheckedOut(path: string): boolean {
    const { folders } = this.filter;
    return folders.length === 0 || folders.some((folder) => path.startsWith(folder) || isWithin(folder, path));
  }

  /** Those of the files in a folder and above it, the outermost first. */
  #patternsFor(folder: string, name = IGNORE_FILE): Pattern[] {
    const path = childOf(folder, name);
    return getOrCreate(this.#inherited, path, () => {
      const isThere = this.whole.kindAt(path) === 'file' && this.#isCheckedOut(path);
      const own = isThere ? patternsIn(this.read(path).source.text, folder, `${path} covers it`) : [];
      return folder === '' ? own : [...this.#patternsFor(parentOf(folder), name), ...own];
    });
  }

  #hasPatternsIn(folder: string): boolean {
    const isFolder = (path: string): boolean => !this.whole.isLink?.(path) && this.whole.kindAt(path) === 'folder';
    const children = this.whole.namesIn(folder).map((name) => childOf(folder, name));
    return this.#patternsFor(folder).length > 0 || children.some((path) => isFolder(path) && this.#hasPatternsIn(path));
  }
}

function patternsIn(text: string, folder: string, reason: string): Pattern[] {
  const lines = text.split(/\r?\n/).filter((line) => !line.startsWith('#') && line.trim() !== '');
  const depth = folder ? folder.split('/').length : 0;
  return lines.map((line) => {
    const matcher = compileIgnorePattern(line.replace(/^!/, ''));
    return {
      isNegated: line.startsWith('!'),
      reason,
      matches: (names, isFolder) => matcher(names.slice(depth), isFolder),
    };
  });
}
