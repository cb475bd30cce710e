// Finds a source: in this repository, in a folder under `mirrors`, or by a download.
import { join, resolve } from 'node:path';
import { isUrl, mirrored, normalUrl, withoutCredentials } from '../../delivery/addresses.js';
import type { Alias, Sources, Wish } from '../../delivery/clusters/supply.js';
import { inRepositoryOf } from '../../delivery/raw-urls.js';
import { notAtHand, type Remote, type RemoteFile, wholeUrlOf } from '../../delivery/remote.js';
import type { Address, Opened } from '../../delivery/tool.js';
import { lookAt } from '../disk.js';
import type { DiskTree } from '../disk-tree.js';
import type { MirrorOptions } from '../remote/mirror-folders.js';
import type { Remotes } from '../remote/remotes.js';
import { remotesOf } from './git-remotes.js';
import { PinnedTree } from './pinned-tree.js';

export class RepositorySources implements Sources {
  readonly #own: Alias[];

  constructor(
    private readonly home: DiskTree,
    private readonly remotes: Remotes,
    private readonly options: MirrorOptions,
  ) {
    this.#own = remotesOf(remotes.folders.originalOf(home.top)).map((url) => ({ url, folder: '' }));
  }

  async open(address: Address, aliases: readonly Alias[]): Promise<Opened> {
    const { folders } = this.remotes;
    const remote: Remote = address.kind === 'bucket' ? { kind: 'artifact', url: address.url } : address;
    const known = [...this.#own, ...aliases];
    const mirror = mirrored(wholeUrlOf(remote), this.options.mirrors);
    const isTree = remote.kind === 'git' || remote.kind === 'artifact';
    const alias = isTree ? (aliasOf(remote.url, known) ?? (mirror ? aliasOf(mirror, known) : undefined)) : undefined;
    const own = remote.kind === 'file' ? await this.#ownFile(remote, known) : undefined;
    if (own) return own;
    // A mirror of a whole host or owner is not meant for this repository.
    if (mirror !== undefined && !isUrl(mirror) && (!alias || this.#hasOwnMirror(remote.url))) {
      const obtained = await folders.open(remote, mirror);
      const isHome = lookAt(resolve(this.options.root, mirror))?.real === this.home.top;
      return obtained.lack && isHome && remote.kind === 'git' ? { ...obtained, working: this.home } : obtained;
    }
    const url = withoutCredentials(remote.url);
    if (alias && remote.kind === 'git') {
      const obtained = await folders.atRevision(this.home, url, remote.revision);
      return obtained.lack ? { ...obtained, working: this.home, wanted: remote } : obtained;
    }
    if (alias) return { tree: folders.treeAt(join(this.home.top, alias.folder)), path: '' };
    if (address.kind !== 'bucket') return { lack: notAtHand(remote), wanted: remote };
    return { lack: { cause: 'unfetched', reason: `${url} is not at hand; name a folder for it under mirrors` } };
  }

  async download({ wanted, working, lack }: Wish): Promise<Opened> {
    const obtained = await this.remotes.open(wanted);
    if (!working || wanted.kind !== 'git') return obtained;
    if (obtained.tree)
      return { tree: new PinnedTree(obtained.tree, { name: wanted.revision?.text ?? '', working }), path: '' };
    // A release often names its own tag, which is pushed only after the merge.
    return {
      lack: lack && obtained.lack.cause === 'unfetched' ? lack : { ...obtained.lack, isCertain: false },
      working,
    };
  }

  #hasOwnMirror(url: string): boolean {
    return [...this.options.mirrors.keys()].some((prefix) => normalUrl(prefix) === normalUrl(url));
  }

  /** The raw URL of a file of this repository. */
  async #ownFile({ url }: RemoteFile, known: readonly Alias[]): Promise<Opened | undefined> {
    const raw = inRepositoryOf(url);
    if (!raw || !aliasOf(raw.url, known)) return undefined;
    const { tree } = await this.remotes.folders.atRevision(this.home, raw.url, { kind: 'name', text: raw.revision });
    return tree?.kindAt(raw.path) === 'file' ? { tree, path: raw.path } : undefined;
  }
}

function aliasOf(url: string, aliases: readonly Alias[]): Alias | undefined {
  return aliases.find((alias) => normalUrl(alias.url) === normalUrl(url));
}
