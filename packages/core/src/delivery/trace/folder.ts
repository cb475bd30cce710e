// The files that a kustomization or a chart names, each parsed once for all builds.

import { Document } from '../../manifest/document.js';
import type { ManifestFile } from '../../manifest/file.js';
import type { Source } from '../../manifest/source.js';
import type { Place, Written } from '../../manifest/written.js';
import { getOrCreate } from '../../object/maps.js';
import { writtenIn } from '../declared.js';
import { type Tree, treePath } from '../tree.js';
import { textOf } from './editing.js';

export interface Loaded {
  documents: readonly Written[];
  /** The real path of the file, unless the text is inline. */
  inputs: readonly string[];
}

const parsed = new WeakMap<Source, Written[]>();

export class Folder {
  constructor(
    readonly tree: Tree,
    readonly path: string,
  ) {}

  /** @param name is a path from this folder */
  folderAt(name: string): Folder | undefined {
    const path = this.#find(name, 'folder');
    return path === undefined ? undefined : new Folder(this.tree, path);
  }

  fileAt(name: string): ManifestFile | undefined {
    const path = this.#find(name, 'file');
    return path === undefined ? undefined : this.tree.read(path);
  }

  load({ value }: Pick<Written, 'value'>): Loaded | undefined {
    const file = this.fileAt(textOf(value));
    return file && { documents: documentsOf(file), inputs: inputsOf(file) };
  }

  /** It follows links, as Kustomize does before it resolves "..". A pull request can annotate only their targets. */
  #find(name: string, kind: 'file' | 'folder'): string | undefined {
    const { tree } = this;
    const path = /[\n\0]|^$/.test(name) ? undefined : treePath(this.path, name);
    if (path === undefined || tree.kindAt(path) !== kind) return undefined;
    const [top, real] = [tree.nameOf('').real, tree.nameOf(path).real].map((one) => one.replaceAll('\\', '/'));
    const target = real?.startsWith(`${top}/`) ? real.slice(`${top}/`.length) : path;
    return target === path || (tree.kindAt(target) === kind && tree.nameOf(target).real === tree.nameOf(path).real)
      ? target
      : path;
  }
}

/** Empty if the file does not parse. */
export function documentsOf(file: ManifestFile): Written[] {
  return getOrCreate(parsed, file.source, () => writtenIn(file) ?? []);
}

export function inputsOf({ real }: ManifestFile): string[] {
  return real === undefined ? [] : [real];
}

/** For a file that is not YAML as it stands. */
export function placeIn(source: Source, offset: number): Place | undefined {
  return source.isRendered ? undefined : { document: new Document(source, 0, source.text.length), offset };
}
