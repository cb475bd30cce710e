// Gets what a repository names but does not hold: from a folder under `mirrors`, from the cache, or by a download.
import { posix } from 'node:path';
import { plainUrl, withoutCredentials } from '../../delivery/addresses.js';
import { type Lack, type Obtained, type Remote, type RemoteRepository, wholeUrlOf } from '../../delivery/remote.js';
import { getOrCreate } from '../../object/maps.js';
import { show } from '../../object/show.js';
import { MIB } from '../../object/sizes.js';
import { readArchive } from '../archive.js';
import type { Download } from '../download/cache.js';
import type { Downloads } from '../download/downloads.js';
import { describeSystemError } from '../system-error.js';
import { DownloadedTree } from './downloaded-tree.js';
import { MirrorFolders, type MirrorOptions } from './mirror-folders.js';
import { routeOf } from './routes.js';
import { type Contents, contentsOfFolder, withSubmodules } from './submodules.js';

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
    return 'bytes' in download ? this.#treeOf(remote, download) : { lack: download };
  }

  /** Its files go by its URL and version, so that a report is the same on every machine. */
  async #treeOf(remote: Remote, { bytes, version }: Download): Promise<Obtained> {
    const url = withoutCredentials(wholeUrlOf(remote));
    const name = plainUrl(url.replace(/[?#].*/s, '')) + (version && `@${version}`);
    if (remote.kind === 'chart' || remote.kind === 'file') {
      const path = remote.kind === 'chart' ? 'chart.tgz' : `file${/\.\w{1,8}$/.exec(name)?.[0] ?? ''}`;
      return { tree: new DownloadedTree([{ name: path, data: Buffer.from(bytes) }], () => name, this.scratch), path };
    }
    const own = unpack(remote, bytes);
    if ('reason' in own) return { lack: own };
    const { entries, gaps } =
      remote.kind === 'git' ? await withSubmodules(remote, own, (one) => this.#submodule(one)) : own;
    return { tree: new DownloadedTree(entries, (path) => posix.join(name, path), this.scratch, gaps), path: '' };
  }

  async #submodule(remote: RemoteRepository): Promise<Contents | Lack> {
    const route = routeOf(remote, this.options.mirrors, this.options.root);
    if (typeof route !== 'string') {
      const download = await this.options.downloads.get(route);
      return 'bytes' in download ? unpack(remote, download.bytes) : download;
    }
    const { tree, lack } = await this.folders.open(remote, route);
    try {
      return lack ?? contentsOfFolder(tree);
    } catch (error) {
      return { cause: 'failed', reason: `cannot read its mirror ${show(route)}: ${describeSystemError(error)}` };
    }
  }
}

function unpack({ url }: Remote, bytes: Uint8Array): Contents | Lack {
  try {
    return { entries: readArchive(bytes, MAX_UNPACKED_BYTES) };
  } catch (error) {
    const cause =
      error instanceof RangeError
        ? `it holds more than the limit of ${MAX_UNPACKED_BYTES / MIB} MiB`
        : 'it is no gzipped tar archive';
    return { cause: 'failed', reason: `cannot unpack ${withoutCredentials(url)}: ${cause}` };
  }
}
