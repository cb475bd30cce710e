// The sources of one discovery. Following an object never downloads: it only tells what it wants. What the settled
// clusters still want is then fetched side by side, so no trial and no pass that is later corrected costs a download.
import { placeholderNamesIn } from '../../manifest/placeholders.js';
import { distinctBy } from '../../object/maps.js';
import type { Remote } from '../remote.js';
import type { Address, Opened } from '../tool.js';
import type { Tree } from '../tree.js';

/** A URL that counts as this repository's. An artifact may be made of one of its folders. */
export interface Alias {
  url: string;
  folder: string;
}

export type Wish = Opened & { wanted: Remote };

export interface Sources {
  /**
   * With neither the cache nor the network. What those might give is `wanted`.
   * @param aliases count besides the URLs of this repository's remotes
   */
  open(address: Address, aliases: readonly Alias[]): Promise<Opened>;
  download(wish: Wish): Promise<Opened>;
}

export class Supply {
  readonly #downloads = new Map<string, Opened>();
  /** The names that reports have for the downloads. */
  readonly #names = new Set<string>();

  constructor(private readonly sources: Sources) {}

  async open(address: Address, aliases: readonly Alias[]): Promise<Opened> {
    const opened = await this.sources.open(address, aliases);
    if (!opened.wanted) return opened;
    const reason = whyUnusable(JSON.stringify(address));
    if (reason) return { lack: { cause: 'unfetched', reason }, working: opened.working };
    return this.#downloads.get(keyOf(opened)) ?? opened;
  }

  /** False if all is as the wishes took it to be. */
  async fetch(wishes: readonly Wish[]): Promise<boolean> {
    const changes = distinctBy(wishes, keyOf).map(async (wish) => {
      const opened = await this.sources.download(wish);
      this.#downloads.set(keyOf(wish), opened);
      if (opened.tree && !opened.tree.pin) this.#names.add(opened.tree.nameOf(opened.path).file);
      return opened.lack?.reason !== wish.lack?.reason;
    });
    return (await Promise.all(changes)).includes(true);
  }

  isDownload(tree: Tree): boolean {
    return this.#names.has(tree.nameOf('').file);
  }

  /** @param file is a name that a report has */
  isInDownload(file: string): boolean {
    const name = file.replaceAll('\\', '/');
    return [...this.#names].some((download) => `${name}/`.startsWith(`${download}/`));
  }
}

function keyOf({ wanted, working }: Opened): string {
  return JSON.stringify([wanted, working !== undefined]);
}

function whyUnusable(address: string): string | undefined {
  const [name] = placeholderNamesIn(address);
  if (name !== undefined)
    return `its source's URL or version depends on the variable ${name}, which is not known; supply it with --var`;
  if (address.includes('ENC[AES256_GCM,')) return "its source's URL or version is encrypted with SOPS";
  return /\{\{.*\}\}/.test(address)
    ? "its source's URL or version is a template that nothing here fills in"
    : undefined;
}
