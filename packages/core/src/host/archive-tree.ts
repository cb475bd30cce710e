// The files of a packaged chart. No line of theirs is one of the repository.
import { readFileSync } from 'node:fs';
import { childOf, isWithin, type Tree } from '../delivery/tree.js';
import type { InputPath, ManifestFile } from '../manifest/file.js';
import { Source } from '../manifest/source.js';
import { orNothing } from '../object/attempt.js';
import { getOrCreate } from '../object/maps.js';
import { entriesIn } from './archive.js';

/** Undefined if the file is no archive. */
export function unpackChart(tree: Tree, path: string): Tree | undefined {
  const name = tree.nameOf(path);
  const entries = entriesIn(tree.bytesAt?.(path) ?? orNothing(() => readFileSync(name.real)) ?? new Uint8Array());
  const contents = entries.map((entry) => [entry.name.replace(/^[^/]*\//, ''), entry.data] as const);
  return contents.length > 0 ? new ArchiveTree(name, new Map(contents)) : undefined;
}

class ArchiveTree implements Tree {
  readonly top: string;
  readonly #files = new Map<string, ManifestFile>();

  constructor(
    private readonly archive: InputPath,
    private readonly contents: ReadonlyMap<string, Uint8Array>,
  ) {
    this.top = archive.real;
  }

  kindAt(path: string): 'file' | 'folder' | undefined {
    return this.contents.has(path) ? 'file' : this.namesIn(path).length > 0 ? 'folder' : undefined;
  }

  namesIn(folder: string): string[] {
    const depth = folder === '' ? 0 : folder.split('/').length;
    const inner = [...this.contents.keys()].filter((path) => isWithin(path, folder));
    return [...new Set(inner.flatMap((path) => path.split('/')[depth] ?? []))].sort();
  }

  bytesAt(path: string): Uint8Array | undefined {
    return this.contents.get(path);
  }

  read(path: string): ManifestFile {
    return getOrCreate(this.#files, path, () => {
      const name = this.nameOf(path);
      const source = new Source(name.file, this.contents.get(path) ?? '', { isRendered: true });
      return { source, path: name.path, named: false };
    });
  }

  nameOf(path: string): InputPath {
    const { archive } = this;
    return { file: childOf(archive.file, path), path: childOf(archive.path, path), real: `${this.top}/${path}` };
  }
}
