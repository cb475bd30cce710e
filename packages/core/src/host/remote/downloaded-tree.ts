// The files of a download. They are read from memory, and written out only for a renderer.
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { childOf, parentOf, type Tree, treePath, type Unfetched } from '../../delivery/tree.js';
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { getOrCreate } from '../../object/maps.js';
import { show } from '../../object/show.js';
import type { ArchiveEntry } from '../archive.js';
import { lookAt } from '../disk.js';
import { isInside } from '../paths.js';
import { writingScratch } from '../scratch.js';

const MAX_LINKS = 40;
/** Git would not check these out, and the others mean something else on Windows or fit no file system. */
const UNSAFE_PATH = /(?:^|\/)\.git(?:\/|$)|[\\\0]|[^/]{256}|.{2048}/i;

export class DownloadedTree implements Tree {
  readonly #folder: string;
  readonly #entries = new Map<string, ArchiveEntry>();
  readonly #names = new Map<string, Set<string>>([['', new Set()]]);
  readonly #files = new Map<string, ManifestFile>();
  #isWritten = false;

  /**
   * @param nameAt gives the name that reports have for a path
   * @param gaps tell why each submodule that has no entries is lacking. It is an empty folder, as in a clone
   */
  constructor(
    entries: readonly ArchiveEntry[],
    private readonly nameAt: (path: string) => string,
    scratch: string,
    private readonly gaps: ReadonlyMap<string, string> = new Map(),
  ) {
    this.#folder = writingScratch(() => mkdtempSync(join(scratch, 'download-')));
    for (const entry of entries) {
      const path = this.#list(entry.name);
      if (path) this.#entries.set(path, entry);
    }
    for (const submodule of gaps.keys()) {
      const path = this.#list(submodule);
      if (path) getOrCreate(this.#names, path, () => new Set());
    }
    // Nothing lies behind a link or a file, so no write can pass through one.
    for (const folder of this.#names.keys()) this.#entries.delete(folder);
  }

  get top(): string {
    if (!this.#isWritten) writingScratch(() => this.#write());
    this.#isWritten = true;
    return this.#folder;
  }

  kindAt(path: string): 'file' | 'folder' | undefined {
    const real = this.#follow(path);
    return real === undefined ? undefined : this.#names.has(real) ? 'folder' : 'file';
  }

  bytesAt(path: string): Uint8Array | undefined {
    return this.#entries.get(this.#follow(path) ?? '')?.data;
  }

  isLink(path: string): boolean {
    return this.#entries.get(path)?.linkTo !== undefined;
  }

  namesIn(folder: string): string[] {
    return [...(this.#names.get(this.#follow(folder) ?? '/') ?? [])].sort();
  }

  unfetched(path: string): Unfetched | undefined {
    const { at: submodule } = this.#walk(path);
    const cause = this.gaps.get(submodule);
    if (cause === undefined) return undefined;
    return { reason: `the submodule ${show(submodule)} of ${this.nameAt('')} is not downloaded; ${cause}`, submodule };
  }

  /** No line of it is one of the repository. */
  read(path: string): ManifestFile {
    return getOrCreate(this.#files, path, () => {
      const { file, ...name } = this.nameOf(path);
      const content = this.bytesAt(path) ?? '';
      return { ...name, source: new Source(file, content, { isRendered: true }), named: false };
    });
  }

  nameOf(path: string): InputPath {
    const file = this.nameAt(path);
    return { file, path: file, real: join(this.#folder, this.#follow(path) ?? path) };
  }

  /** Enters the name in the folders above it, and gives its path. Undefined if it is not safe to write. */
  #list(name: string): string | undefined {
    const path = treePath(name);
    if (!path || UNSAFE_PATH.test(path)) return undefined;
    for (let inner = path; inner !== ''; inner = parentOf(inner))
      getOrCreate(this.#names, parentOf(inner), () => new Set()).add(posix.basename(inner));
    return path;
  }

  /** The path with no link in it. Undefined if it leads nowhere, or out of the tree. */
  #follow(path: string): string | undefined {
    const { at, isEnd } = this.#walk(path);
    return isEnd ? at : undefined;
  }

  /** How far the path leads, through links. */
  #walk(path: string): { at: string; isEnd: boolean } {
    const ahead = path.split('/');
    let [at, links] = ['', 0];
    for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
      if (name === '' || name === '.') continue;
      if (name === '..' ? at === '' : !this.#names.get(at)?.has(name)) return { at, isEnd: false };
      const next = name === '..' ? parentOf(at) : childOf(at, name);
      const linkTo = this.#entries.get(next)?.linkTo;
      if (linkTo === undefined) at = next;
      else if (linkTo.startsWith('/') || ++links > MAX_LINKS) return { at, isEnd: false };
      else ahead.unshift(...linkTo.split('/'));
    }
    return { at, isEnd: true };
  }

  #write(): void {
    for (const folder of this.#names.keys()) mkdirSync(join(this.#folder, folder), { recursive: true });
    for (const [path, { data, linkTo }] of this.#entries) {
      const [location, target] = [join(this.#folder, path), this.#follow(path)];
      // Where the disk ignores case, two paths may be one, and the first stays.
      if (target === undefined || lookAt(location) || !isInside(lookAt(dirname(location))?.real ?? '', this.#folder))
        continue;
      if (linkTo === undefined) writeFileSync(location, data, { flag: 'wx' });
      else symlinkSync(join(this.#folder, target), location);
    }
  }
}
