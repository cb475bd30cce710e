// One commit of a repository as the tree of a source.
import { createHash } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { parentOf, type Tree, type Unfetched } from '../../delivery/tree.js';
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { getOrCreate } from '../../object/maps.js';
import { show } from '../../object/show.js';
import { copyRevision } from '../base/copy.js';
import type { Blob, Revision } from '../base/revision.js';
import { DiskTree } from '../disk-tree.js';
import { writingScratch } from '../scratch.js';

export class RevisionTree implements Tree {
  readonly #blobs = new Map<string, Blob>();
  readonly #folders = new Set(['']);
  readonly #files = new Map<string, ManifestFile>();

  /** @throws UserError */
  static async of(revision: Revision, pin: string, working: DiskTree, scratch: string): Promise<RevisionTree> {
    const top = writingScratch(() => mkdtempSync(join(scratch, 'revision-')));
    await copyRevision(revision, revision.blobs(), top);
    return new RevisionTree(pin, revision.blobs(), new DiskTree(top, { cwd: top, root: top }), working);
  }

  private constructor(
    private readonly name: string,
    blobs: readonly Blob[],
    private readonly copy: DiskTree,
    private readonly working: DiskTree,
  ) {
    for (const blob of blobs) {
      if (!blob.isLink) this.#blobs.set(blob.path, blob);
      for (let path = parentOf(blob.path); !this.#folders.has(path); path = parentOf(path)) this.#folders.add(path);
    }
  }

  get pin(): { name: string; working: Tree } {
    return { name: this.name, working: this.working };
  }

  get top(): string {
    return this.copy.top;
  }

  kindAt(path: string): 'file' | 'folder' | undefined {
    return this.#blobs.has(path) ? 'file' : this.#folders.has(path) ? 'folder' : this.copy.kindAt(path);
  }

  isLink(path: string): boolean {
    return this.copy.isLink(path);
  }

  unfetched(path: string): Unfetched | undefined {
    const submodule = this.copy.unfetched(path)?.submodule;
    if (submodule === undefined) return undefined;
    const reason = `the submodule ${show(submodule)} is not read at ${show(this.name)}; name a copy with no .git under mirrors`;
    return { reason, submodule };
  }

  namesIn(folder: string): string[] {
    return this.copy.namesIn(folder);
  }

  /** A file has lines only if the working tree has it unchanged. */
  read(path: string): ManifestFile {
    return getOrCreate(this.#files, path, () => {
      const { file, ...name } = this.nameOf(path);
      const today = this.working.read(path);
      if (isBlob(today.source, this.#blobs.get(path)?.id)) return { ...today, ...name };
      const then = this.copy.read(path);
      return { ...then, ...name, source: new Source(file, then.source.toBytes(), { isRendered: true }) };
    });
  }

  /** Its real path is the copy's. */
  nameOf(path: string): InputPath {
    return { ...this.working.nameOf(path), real: this.copy.nameOf(path).real };
  }
}

function isBlob(source: Source, id = ''): boolean {
  const bytes = source.toBytes();
  return (
    createHash(id.length === 64 ? 'sha256' : 'sha1')
      .update(`blob ${bytes.length}\0`)
      .update(bytes)
      .digest('hex') === id
  );
}
