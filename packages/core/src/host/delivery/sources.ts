// Finds a source among what is at hand: this repository, or a folder under `mirrors`.
import { resolve } from 'node:path';
import { isUrl, mirrored, normalUrl, withoutCredentials } from '../../delivery/addresses.js';
import type { Address, Opened } from '../../delivery/tool.js';
import { getOrCreate } from '../../object/maps.js';
import { show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { lookAt } from '../disk.js';
import { DiskTree } from '../disk-tree.js';
import type { ProcessContext } from '../process-context.js';
import { pinnedRevision } from '../remote/pins.js';
import { RevisionTree } from '../remote/revision-tree.js';
import { repositoryOf } from '../repository.js';
import { remotesOf } from './git-remotes.js';

export interface SourceOptions extends ProcessContext {
  /** The config's folder. */
  root: string;
  mirrors: ReadonlyMap<string, string>;
  /** In the copy of a revision, which has no history and no neighbours: the place that a path stands for. */
  originalOf?(location: string): string;
}

export class Sources {
  readonly #remotes: string[];
  readonly #trees: Map<string, DiskTree>;
  readonly #pinned = new Map<string, Promise<Opened>>();

  constructor(
    private readonly home: DiskTree,
    private readonly scratch: string,
    private readonly options: SourceOptions,
  ) {
    this.#remotes = remotesOf(this.#originalOf(home.top)).map(normalUrl);
    this.#trees = new Map([[home.top, home]]);
  }

  /** @param aliases are URLs that count as this repository's, besides those of its remotes */
  async open({ url, revision }: Address, aliases: readonly string[]): Promise<Opened> {
    const isHome = (one: string): boolean => [...this.#remotes, ...aliases.map(normalUrl)].includes(normalUrl(one));
    const mirror = mirrored(url, this.options.mirrors);
    const shown = withoutCredentials(url);
    if (mirror === undefined || isUrl(mirror)) {
      if (isHome(mirror ?? url)) return this.#atRevision(this.home, shown, revision);
      return { reason: `${shown} is not at hand; name a copy of it under mirrors` };
    }
    const location = resolve(this.options.root, mirror);
    const found = lookAt(location) ?? lookAt(this.#originalOf(location));
    if (!found?.stats.isDirectory())
      return { reason: `${shown} is not at hand; its mirror ${show(mirror)} is no folder` };
    const tree = getOrCreate(this.#trees, found.real, () => new DiskTree(found.real, this.options));
    // A copy with no history is the version that the user wants checked.
    const hasHistory = !/^oci:/i.test(url) && repositoryOf(found.real) === found.real;
    return hasHistory ? this.#atRevision(tree, shown, revision) : { tree };
  }

  #atRevision(working: DiskTree, url: string, wanted: Address['revision']): Promise<Opened> {
    // A branch is the working tree, since that is what will be merged.
    if (!wanted || wanted.kind === 'branch' || /^(?:HEAD)?$/.test(wanted.text))
      return Promise.resolve({ tree: working });
    return getOrCreate(this.#pinned, [working.top, wanted.kind, wanted.text].join('\n'), async () => {
      try {
        const revision = pinnedRevision(wanted, this.#originalOf(working.top), this.options.env);
        return { tree: revision ? await RevisionTree.of(revision, wanted.text, working, this.scratch) : working };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return { reason: `${url} is pinned to ${show(wanted.text)}, which is not at hand: ${error.message}`, working };
      }
    });
  }

  #originalOf(location: string): string {
    return this.options.originalOf?.(location) ?? location;
  }
}
