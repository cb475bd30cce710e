// A tag or a commit of this repository that had to be downloaded. Its files go by the names of the working tree's.
import type { Tree, Unfetched } from '../../delivery/tree.js';
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { getOrCreate } from '../../object/maps.js';

export class PinnedTree implements Tree {
  readonly #files = new Map<string, ManifestFile>();

  constructor(
    private readonly download: Tree,
    readonly pin: { name: string; working: Tree },
  ) {}

  get top(): string {
    return this.download.top;
  }

  kindAt(path: string): 'file' | 'folder' | undefined {
    return this.download.kindAt(path);
  }

  namesIn(folder: string): string[] {
    return this.download.namesIn(folder);
  }

  isLink(path: string): boolean {
    return this.download.isLink?.(path) ?? false;
  }

  bytesAt(path: string): Uint8Array | undefined {
    return this.download.bytesAt?.(path);
  }

  unfetched(path: string): Unfetched | undefined {
    return this.download.unfetched?.(path);
  }

  /** A file has lines only if the working tree has it unchanged. */
  read(path: string): ManifestFile {
    return getOrCreate(this.#files, path, () => {
      const { file, ...name } = this.nameOf(path);
      const [then, today] = [this.download.read(path), this.pin.working.read(path)];
      if (!today.problem && today.source.text === then.source.text) return { ...today, ...name };
      return { ...then, ...name, source: new Source(file, then.source.toBytes(), { isRendered: true }) };
    });
  }

  /** Its real path is the download's. */
  nameOf(path: string): InputPath {
    return { ...this.pin.working.nameOf(path), real: this.download.nameOf(path).real };
  }
}
