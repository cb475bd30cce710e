// Puts the files of a repository's submodules among its own, as `git submodule update --init --recursive` does.
import { readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Lack, RemoteRepository } from '../../delivery/remote.js';
import { childOf, type Tree, treePath } from '../../delivery/tree.js';
import { allOf } from '../../object/attempt.js';
import type { ArchiveEntry } from '../archive.js';
import { submodulesIn } from '../checkout.js';
import { listedSubmodules, type Submodule } from '../download/transports/git-submodules.js';

const MAX_SUBMODULES = 100;
const SERVER_AND_PATH = /^([^/]*:\/\/[^/]*\/|[^/:]*:\/?)(.*)$/s;

export interface Contents {
  entries: readonly ArchiveEntry[];
  /** Why each submodule that is not among the entries is lacking, by its path. */
  gaps?: ReadonlyMap<string, string>;
}

/** @param get gives a repository without its submodules */
export function withSubmodules(
  top: RemoteRepository,
  contents: Contents,
  get: (repository: RemoteRepository) => Promise<Contents | Lack>,
): Promise<Contents> {
  let count = 0;
  const contentsOf = async ({ url: written, commit }: Submodule, parentUrl: string): Promise<Contents | string> => {
    if (!top.hasSubmodules) return 'name a whole clone under mirrors';
    const url = resolveUrl(written, parentUrl);
    if (!url) return '.gitmodules gives no URL to fetch it from';
    if (++count > MAX_SUBMODULES) return `there are more submodules than the limit of ${MAX_SUBMODULES}`;
    const found = await get({ kind: 'git', url, revision: { kind: 'commit', text: commit } });
    return 'reason' in found ? found.reason : filled(found, url);
  };
  const filled = async (own: Contents, url: string): Promise<Contents> => {
    const gaps = new Map(own.gaps);
    const parts = await allOf(
      listedSubmodules(own.entries).map(async (submodule) => {
        const found = await contentsOf(submodule, url);
        if (typeof found === 'string') {
          gaps.set(submodule.path, found);
          return [];
        }
        for (const [path, reason] of found.gaps ?? []) gaps.set(childOf(submodule.path, path), reason);
        return found.entries.map((entry) => ({ ...entry, name: childOf(submodule.path, entry.name) }));
      }),
    );
    return { entries: [own.entries, ...parts].flat(), gaps };
  };
  return filled(contents, top.url);
}

/**
 * For a submodule that a folder under `mirrors` stands for.
 * @throws a system error
 */
export function contentsOfFolder(tree: Tree): Contents {
  const entriesAt = (path: string): ArchiveEntry[] => {
    const location = join(tree.top, path);
    if (tree.isLink?.(path)) return [{ name: path, data: Buffer.of(), linkTo: readlinkSync(location) }];
    if (tree.kindAt(path) === 'file') return [{ name: path, data: readFileSync(location) }];
    return tree.namesIn(path).flatMap((name) => entriesAt(childOf(path, name)));
  };
  const gaps = submodulesIn(tree.read('.gitmodules').source.text).flatMap((path): [string, string][] => {
    const unfetched = tree.unfetched?.(path);
    return unfetched ? [[path, unfetched.reason]] : [];
  });
  return { entries: entriesAt(''), gaps: new Map(gaps) };
}

/** A relative one is from its parent's, and stays on that server. */
function resolveUrl(url: string, parent: string): string | undefined {
  if (!/^\.\.?\//.test(url)) return url;
  const [, server, path = ''] = SERVER_AND_PATH.exec(parent) ?? [];
  const resolved = treePath(path, url);
  return server && resolved && server + resolved;
}
