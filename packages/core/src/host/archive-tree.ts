// The files of a packaged chart. No line of theirs is one of the repository.
import { readFileSync } from 'node:fs';
import { isWithin, type Tree } from '../delivery/tree.js';
import type { InputPath, ManifestFile } from '../manifest/file.js';
import { Source } from '../manifest/source.js';
import { orNothing } from '../object/attempt.js';
import { getOrCreate } from '../object/maps.js';
import { entriesIn } from './archive.js';

export function unpackChart(tree: Tree, path: string): Tree | undefined {
  const location = tree.nameOf(path).real;
  const entries = entriesIn(tree.bytesAt?.(path) ?? orNothing(() => readFileSync(location)) ?? new Uint8Array());
  const texts = entries.map(({ name, data }) => [name.replace(/^[^/]*\//, ''), data.toString()] as const);
  return texts.length > 0 ? new ArchiveTree(location, new Map(texts)) : undefined;
}

class ArchiveTree implements Tree {
  readonly #files = new Map<string, ManifestFile>();

  constructor(
    readonly top: string,
    private readonly texts: ReadonlyMap<string, string>,
  ) {}

  kindAt(path: string): 'file' | 'folder' | undefined {
    return this.texts.has(path) ? 'file' : this.namesIn(path).length > 0 ? 'folder' : undefined;
  }

  namesIn(folder: string): string[] {
    const depth = folder === '' ? 0 : folder.split('/').length;
    const inner = [...this.texts.keys()].filter((path) => isWithin(path, folder));
    return [...new Set(inner.flatMap((path) => path.split('/')[depth] ?? []))].sort();
  }

  read(path: string): ManifestFile {
    return getOrCreate(this.#files, path, () => ({
      source: new Source(path, this.texts.get(path) ?? '', { isRendered: true }),
      path,
      named: false,
    }));
  }

  nameOf(path: string): InputPath {
    return { file: path, path, real: `${this.top}/${path}` };
  }
}
