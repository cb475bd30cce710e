// Finds a source among what is at hand: this repository, or a folder under `mirrors`.
import { normalUrl, withoutCredentials } from '../../delivery/addresses.js';
import type { Address, Opened } from '../../delivery/tool.js';
import type { Tree } from '../../delivery/tree.js';
import { remotesOf } from './remotes.js';

export class Sources {
  readonly #remotes: string[];

  constructor(
    private readonly home: Tree,
    checkout: string,
  ) {
    this.#remotes = remotesOf(checkout).map(normalUrl);
  }

  async open({ url }: Address, aliases: readonly string[]): Promise<Opened> {
    if ([...this.#remotes, ...aliases.map(normalUrl)].includes(normalUrl(url))) return { tree: this.home };
    return { reason: `${withoutCredentials(url)} is not at hand` };
  }
}
