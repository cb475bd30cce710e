// A tree of copies, which still leads to the originals when the copies are gone.
import { join } from 'node:path';
import type { Copy } from '../../delivery/builds.js';
import { isWithin, parentOf, type Tree } from '../../delivery/tree.js';
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { getOrCreate } from '../../object/maps.js';
import { UserError } from '../../object/user-error.js';
import { unopened } from '../read-source.js';

export class ComposedTree implements Tree {
  readonly #folders = new Map([['', new Set<string>()]]);
  readonly #written = new Map<string, ManifestFile>();

  constructor(
    readonly top: string,
    private readonly files: ReadonlyMap<string, Copy>,
  ) {
    for (const file of files.keys())
      for (let path = file; path !== ''; path = parentOf(path))
        getOrCreate(this.#folders, parentOf(path), () => new Set()).add(path.slice(path.lastIndexOf('/') + 1));
  }

  kindAt(path: string): 'file' | 'folder' | undefined {
    return this.files.has(path) ? 'file' : this.#folders.has(path) ? 'folder' : undefined;
  }

  isGitIgnored(path: string): boolean | undefined {
    const copy = this.files.get(path);
    return copy && 'tree' in copy ? copy.tree.isGitIgnored?.(copy.path) : false;
  }

  bytesAt(path: string): Uint8Array | undefined {
    const copy = this.files.get(path);
    return copy && 'tree' in copy ? copy.tree.bytesAt?.(copy.path) : undefined;
  }

  namesIn(folder: string): string[] {
    return [...(this.#folders.get(folder) ?? [])].sort();
  }

  read(path: string): ManifestFile {
    const copy = this.files.get(path);
    if (copy && 'tree' in copy) return copy.tree.read(copy.path);
    return getOrCreate(this.#written, path, () => {
      const name = this.nameOf(path);
      const content = copy
        ? { source: new Source(name.file, copy.text, { isRendered: true }) }
        : unopened(name.file, new UserError('it is not in the artifact'));
      return { ...content, path: name.path, named: false };
    });
  }

  nameOf(path: string): InputPath {
    const copy = this.files.get(path);
    if (copy && 'tree' in copy) return copy.tree.nameOf(copy.path);
    // A folder, or a file with no original, is named by the nearest copy that was moved along with its folder.
    for (let folder = path; ; folder = parentOf(folder)) {
      for (const [file, other] of this.#folders.has(folder) ? this.files : []) {
        const below = `/${file.slice(folder.length)}`.replace('//', '/');
        if (!('tree' in other) || !isWithin(file, folder) || !`/${other.path}`.endsWith(below)) continue;
        const steps = [other.path.slice(0, -below.length), path.slice(folder.length)].join('/').split('/');
        const name = other.tree.nameOf(steps.filter(Boolean).join('/'));
        return folder === path ? name : { ...name, real: join(this.top, path) };
      }
      if (folder === '') return { file: path || '.', path, real: join(this.top, path) };
    }
  }
}
