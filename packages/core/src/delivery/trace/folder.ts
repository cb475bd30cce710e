// The files that a kustomization or a chart names, each parsed once for all builds.

import { Document } from '../../manifest/document.js';
import type { ManifestFile } from '../../manifest/file.js';
import type { Source } from '../../manifest/source.js';
import type { Place, Written } from '../../manifest/written.js';
import { getOrCreate } from '../../object/maps.js';
import { writtenIn } from '../declared.js';
import type { Obtained, Remote, RemoteChart } from '../remote.js';
import { isHttpUrl, remoteBaseOf } from '../remote-base.js';
import { type Tree, treePath } from '../tree.js';
import { textOf } from './editing.js';

export interface Loaded {
  documents: readonly Written[];
  /** The real path of the file, unless the text is inline. */
  inputs: readonly string[];
}

/** Leads to the files that are not in a tree as they stand. */
export interface Reach {
  /** Opens a packaged chart. */
  unpack(tree: Tree, path: string): Tree | undefined;
  /** What a render got of it. */
  obtained?(remote: Remote): Obtained | undefined;
}

interface Entry {
  path: string;
  kind: 'file' | 'folder' | undefined;
  unpacked?: { tree: Tree | undefined };
}

const parsed = new WeakMap<Source, Written[]>();
const entries = new WeakMap<Tree, Map<string, Entry>>();
const tops = new WeakMap<Tree, string>();

export class Folder {
  constructor(
    readonly tree: Tree,
    readonly path: string,
    private readonly reach?: Reach,
  ) {}

  /** @param name is a path from this folder */
  folderAt(name: string): Folder | undefined {
    const base = remoteBaseOf(name);
    if (base) return this.#remote(base.repository)?.top.folderAt(base.folder || '.');
    const entry = this.#find(name);
    return entry?.kind === 'folder' ? new Folder(this.tree, entry.path, this.reach) : undefined;
  }

  fileAt(name: string): ManifestFile | undefined {
    const remote = isHttpUrl(name) ? this.#remote({ kind: 'file', url: name }) : undefined;
    // What answers at a repository's URL is a web page.
    if (remote) return this.folderAt(name) ? undefined : remote.top.fileAt(remote.path);
    const entry = this.#find(name);
    return entry?.kind === 'file' ? this.tree.read(entry.path) : undefined;
  }

  /** A chart's folder, or what its archive holds. */
  chartAt(name: string): Folder | undefined {
    const entry = this.#find(name);
    if (entry?.kind !== 'file') return this.folderAt(name);
    entry.unpacked ??= { tree: this.reach?.unpack(this.tree, entry.path) };
    return entry.unpacked.tree && new Folder(entry.unpacked.tree, '');
  }

  chartFrom(chart: RemoteChart): Folder | undefined {
    const remote = this.#remote(chart);
    return remote?.top.chartAt(remote.path || '.');
  }

  namesIn(name: string): string[] {
    const entry = this.#find(name);
    return entry?.kind === 'folder' ? this.tree.namesIn(entry.path) : [];
  }

  load({ value }: Pick<Written, 'value'>): Loaded | undefined {
    const file = this.fileAt(textOf(value));
    return file && { documents: documentsOf(file), inputs: inputsOf(file) };
  }

  #remote(remote: Remote): { top: Folder; path: string } | undefined {
    const found = this.reach?.obtained?.(remote);
    return found?.tree && { top: new Folder(found.tree, '', this.reach), path: found.path };
  }

  #find(name: string): Entry | undefined {
    const path = /[\n\0]|^$/.test(name) ? undefined : treePath(this.path, name);
    const known = getOrCreate(entries, this.tree, () => new Map());
    return path === undefined ? undefined : getOrCreate(known, path, () => entryAt(this.tree, path));
  }
}

/** It follows links, as Kustomize does before it resolves "..". A pull request can annotate only their targets. */
function entryAt(tree: Tree, path: string): Entry {
  const kind = tree.kindAt(path);
  if (!kind) return { path, kind };
  const realOf = (one: string): string => tree.nameOf(one).real.replaceAll('\\', '/');
  const top = getOrCreate(tops, tree, () => realOf('').replace(/\/?$/, '/'));
  const real = realOf(path);
  const target = real.startsWith(top) ? real.slice(top.length) : path;
  return { path: target !== path && tree.kindAt(target) === kind && realOf(target) === real ? target : path, kind };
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
