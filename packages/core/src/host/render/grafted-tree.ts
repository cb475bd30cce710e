// A tree together with those of its remote bases and files. Each lies where it is on disk, so this one's top is the disk's.
import { join, parse } from 'node:path';
import type { Tree, Unfetched } from '../../delivery/tree.js';
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { isInside, wayFrom } from '../paths.js';

export class GraftedTree implements Tree {
  readonly top: string;
  /** The innermost first. */
  readonly #members: Tree[];

  constructor(
    private readonly stock: Tree,
    grafts: readonly Tree[],
  ) {
    this.top = parse(stock.top).root;
    this.#members = [...new Set([stock, ...grafts])].sort((a, b) => b.top.length - a.top.length);
  }

  kindAt(path: string): 'file' | 'folder' | undefined {
    const [tree, inner] = this.#find(path);
    return isInside(join(this.top, path), tree.top) ? tree.kindAt(inner) : undefined;
  }

  namesIn(folder: string): string[] {
    const [tree, inner] = this.#find(folder);
    return tree.namesIn(inner);
  }

  read(path: string): ManifestFile {
    const [tree, inner] = this.#find(path);
    return tree.read(inner);
  }

  nameOf(path: string): InputPath {
    const [tree, inner] = this.#find(path);
    return tree.nameOf(inner);
  }

  whyLeftOut(path: string): string | undefined {
    const [tree, inner] = this.#find(path);
    return tree.whyLeftOut?.(inner);
  }

  unfetched(path: string): Unfetched | undefined {
    const [tree, inner] = this.#find(path);
    return tree.unfetched?.(inner);
  }

  /** A mirror may be a folder of the repository, which the source leaves out. */
  #find(path: string): [tree: Tree, path: string] {
    const location = join(this.top, path);
    const around = this.#members.filter(({ top }) => isInside(location, top));
    const tree = around.find((one) => one.kindAt(wayFrom(one.top, location))) ?? around[0] ?? this.stock;
    return [tree, wayFrom(tree.top, location)];
  }
}
