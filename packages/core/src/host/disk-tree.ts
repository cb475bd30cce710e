// A folder on disk as the tree of a source.
import { lstatSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Tree, Unfetched } from '../delivery/tree.js';
import type { InputPath, ManifestFile } from '../manifest/file.js';
import { getOrCreate } from '../object/maps.js';
import { Checkout } from './checkout.js';
import { entriesOf, lookAt } from './disk.js';
import { ignoredIn } from './git-ignored.js';
import { isInside, pathOf } from './paths.js';
import type { Environment } from './process-context.js';
import { readSource } from './read-source.js';

export class DiskTree implements Tree {
  readonly #cwd: string;
  readonly #checkout: Checkout;
  readonly #files = new Map<string, ManifestFile>();
  #ignored: { paths: Set<string> | undefined } | undefined;

  /**
   * @param top is a real path
   * @param folders are the working folder and the config's, which names start from. With no `env`, git is not asked
   */
  constructor(
    readonly top: string,
    private readonly folders: { cwd: string; root: string; env?: Environment },
  ) {
    this.#cwd = realpathSync.native(folders.cwd);
    this.#checkout = new Checkout(top, folders.env);
  }

  kindAt(path: string): 'file' | 'folder' | undefined {
    const found = lookAt(join(this.top, path));
    if (!found || !isInside(found.real, this.top)) return undefined;
    return found.stats.isDirectory() ? 'folder' : found.stats.isFile() ? 'file' : undefined;
  }

  isLink(path: string): boolean {
    return lstatSync(join(this.top, path), { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  }

  isGitIgnored(path: string): boolean | undefined {
    const { env } = this.folders;
    this.#ignored ??= { paths: env && ignoredIn(this.top, env) };
    return this.#ignored.paths?.has(path);
  }

  unfetched(path: string): Unfetched | undefined {
    return this.#checkout.unfetched(path);
  }

  namesIn(folder: string): string[] {
    return entriesOf(join(this.top, folder))
      .map(({ name }) => name)
      .filter((name) => name !== '.git')
      .sort();
  }

  read(path: string): ManifestFile {
    return getOrCreate(this.#files, path, () => {
      const name = this.nameOf(path);
      return { ...readSource(join(this.top, path), name.file), path: name.path, real: name.real, named: false };
    });
  }

  nameOf(path: string): InputPath {
    const location = join(this.top, path);
    const file = relative(this.#cwd, location) || '.';
    return { file, path: pathOf(file, this.folders), real: lookAt(location)?.real ?? location };
  }
}
