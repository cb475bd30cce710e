// The folders that stand in for remotes.
import { basename, dirname, resolve } from 'node:path';
import { mirrored, withoutCredentials } from '../../delivery/addresses.js';
import { isChart } from '../../delivery/chart-folder.js';
import { chartInMirror } from '../../delivery/chart-mirror.js';
import { type GitRevision, type Obtained, type Remote, type RemoteChart, wholeUrlOf } from '../../delivery/remote.js';
import { getOrCreate } from '../../object/maps.js';
import { show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { lookAt } from '../disk.js';
import { DiskTree } from '../disk-tree.js';
import type { ProcessContext } from '../process-context.js';
import { repositoryOf } from '../repository.js';
import { pinnedRevision } from './pins.js';
import { RevisionTree } from './revision-tree.js';

export interface MirrorOptions extends ProcessContext {
  /** The config's folder. */
  root: string;
  mirrors: ReadonlyMap<string, string>;
  /** In the copy of a revision, which has no history and no neighbours: the place that a path stands for. */
  originalOf?(location: string): string;
}

export class MirrorFolders {
  readonly #trees = new Map<string, DiskTree>();
  readonly #pinned = new Map<string, Promise<Obtained>>();

  constructor(
    private readonly options: MirrorOptions,
    private readonly scratch: string,
  ) {}

  /** The same tree each time. */
  treeAt(real: string): DiskTree {
    return getOrCreate(this.#trees, real, () => new DiskTree(real, this.options));
  }

  /** @param mirror is the path that stands for its whole URL */
  async open(remote: Remote, mirror: string): Promise<Obtained> {
    if (remote.kind === 'chart') return this.#chart(remote, mirror);
    const url = withoutCredentials(remote.url);
    if (remote.kind === 'file') {
      const file = mirror.replace(/[?#].*/s, '');
      const tree = this.#folder(dirname(file));
      const isThere = tree?.kindAt(basename(file)) === 'file';
      return tree && isThere
        ? { tree, path: basename(file) }
        : lacking(`${url} is not at hand; its mirror ${show(file)} is no file`);
    }
    const tree = this.#folder(mirror);
    if (remote.kind === 'git' && isBareRepository(tree ?? this.#folder(`${mirror}.git`)))
      return lacking(
        `${url} is not at hand; its mirror ${show(mirror)} is a bare repository, so name it by a file:// URL`,
      );
    if (!tree) return lacking(`${url} is not at hand; its mirror ${show(mirror)} is no folder`);
    // A copy with no history is the version that the user wants checked.
    const hasHistory = remote.kind === 'git' && repositoryOf(tree.top) === tree.top;
    return hasHistory ? this.atRevision(tree, url, remote.revision) : { tree, path: '' };
  }

  /** A branch is the working tree, since that is what will be merged. */
  async atRevision(working: DiskTree, url: string, wanted: GitRevision | undefined): Promise<Obtained> {
    if (!wanted || wanted.kind === 'branch' || /^(?:HEAD)?$/.test(wanted.text)) return { tree: working, path: '' };
    return getOrCreate(this.#pinned, [working.top, wanted.kind, wanted.text].join('\n'), async () => {
      try {
        const revision = pinnedRevision(wanted, this.originalOf(working.top), this.options.env);
        const tree = revision ? await RevisionTree.of(revision, wanted.text, working, this.scratch) : working;
        return { tree, path: '' };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return lacking(`${url} is pinned to ${show(wanted.text)}, which is not at hand: ${error.message}`);
      }
    });
  }

  originalOf(location: string): string {
    return this.options.originalOf?.(location) ?? location;
  }

  #chart(chart: RemoteChart, mirror: string): Obtained {
    const ofRepository = mirrored(chart.url, this.options.mirrors);
    const [parent, own] = [ofRepository && this.#folder(ofRepository), this.#folder(mirror)];
    const path = parent ? chartInMirror(parent, chart.name, chart.version) : undefined;
    if (parent && path !== undefined) return { tree: parent, path };
    if (own && isChart(own, '')) return { tree: own, path: '' };
    const url = withoutCredentials(chart.url);
    if (!parent && !own)
      return lacking(
        `${withoutCredentials(wholeUrlOf(chart))} is not at hand; its mirror ${show(ofRepository ?? mirror)} is no folder`,
      );
    return lacking(
      `the mirror of ${url} has no chart ${show(chart.name)}${chart.version && ` of version ${show(chart.version)}`}`,
    );
  }

  #folder(mirror: string): DiskTree | undefined {
    const location = resolve(this.options.root, mirror);
    const found = lookAt(location) ?? lookAt(this.originalOf(location));
    return found?.stats.isDirectory() ? this.treeAt(found.real) : undefined;
  }
}

function isBareRepository(tree: DiskTree | undefined): boolean {
  return tree?.kindAt('HEAD') === 'file' && tree.kindAt('objects') === 'folder';
}

function lacking(reason: string): Obtained {
  return { lack: { cause: 'unfetched', reason } };
}
