// Gets what a repository names but does not hold: from a folder under `mirrors`, from the cache, or by a download.
import { posix } from 'node:path';
import { plainUrl, withoutCredentials } from '../../delivery/addresses.js';
import { type Obtained, type Remote, wholeUrlOf } from '../../delivery/remote.js';
import { getOrCreate } from '../../object/maps.js';
import { MIB } from '../../object/sizes.js';
import { type ArchiveEntry, readArchive } from '../archive.js';
import type { Download } from '../download/cache.js';
import type { Downloads } from '../download/downloads.js';
import { DownloadedTree } from './downloaded-tree.js';
import { MirrorFolders, type MirrorOptions } from './mirror-folders.js';
import { routeOf } from './routes.js';

const MAX_UNPACKED_BYTES = 1024 * MIB;

export interface RemoteOptions extends MirrorOptions {
  downloads: Downloads;
}

export class Remotes {
  readonly folders: MirrorFolders;
  readonly #opened = new Map<string, Promise<Obtained>>();
  readonly #settled = new Map<string, Obtained>();

  /** @param scratch is where a renderer will find the downloads */
  constructor(
    private readonly options: RemoteOptions,
    private readonly scratch: string,
  ) {
    this.folders = new MirrorFolders(options, scratch);
  }

  /** The same tree each time. */
  open(remote: Remote): Promise<Obtained> {
    const key = JSON.stringify(remote);
    return getOrCreate(this.#opened, key, async () => {
      const obtained = await this.#obtain(remote);
      this.#settled.set(key, obtained);
      return obtained;
    });
  }

  /** What `open` has given. */
  obtained(remote: Remote): Obtained | undefined {
    return this.#settled.get(JSON.stringify(remote));
  }

  /** Whether a folder or the cache has it. No server is asked, and nothing counts as not fetched. */
  async has(remote: Remote): Promise<boolean> {
    const route = routeOf(remote, this.options.mirrors, this.options.root);
    return typeof route === 'string' ? !(await this.open(remote)).lack : this.options.downloads.holds(route);
  }

  async #obtain(remote: Remote): Promise<Obtained> {
    const route = routeOf(remote, this.options.mirrors, this.options.root);
    if (typeof route === 'string') return this.folders.open(remote, route);
    const download = await this.options.downloads.get(route);
    return 'bytes' in download ? this.#unpack(remote, download) : { lack: download };
  }

  /** Its files go by its URL and version, so that a report is the same on every machine. */
  #unpack(remote: Remote, { bytes, version }: Download): Obtained {
    const url = withoutCredentials(wholeUrlOf(remote));
    const name = plainUrl(url.replace(/[?#].*/s, '')) + (version && `@${version}`);
    if (remote.kind === 'chart' || remote.kind === 'file') {
      const path = remote.kind === 'chart' ? 'chart.tgz' : `file${/\.\w{1,8}$/.exec(name)?.[0] ?? ''}`;
      return { tree: new DownloadedTree([{ name: path, data: Buffer.from(bytes) }], () => name, this.scratch), path };
    }
    let entries: ArchiveEntry[];
    try {
      entries = readArchive(bytes, MAX_UNPACKED_BYTES);
    } catch (error) {
      const cause =
        error instanceof RangeError
          ? `it holds more than the limit of ${MAX_UNPACKED_BYTES / MIB} MiB`
          : 'it is no gzipped tar archive';
      return { lack: { cause: 'failed', reason: `cannot unpack ${url}: ${cause}` } };
    }
    return { tree: new DownloadedTree(entries, (path) => posix.join(name, path), this.scratch), path: '' };
  }
}
