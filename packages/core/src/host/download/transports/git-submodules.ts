// The submodules of a commit. Git's archive leaves them out, so the download carries a list of them.
import { listAt, parseEmbeddedJson, stringAt } from '../../../object/json.js';
import type { ArchiveEntry } from '../../archive.js';

/** Its place in the archive, where git would check out no file. */
export const SUBMODULE_LIST = { folder: '.git/', name: 'submodules' };

export interface Submodule {
  path: string;
  commit: string;
  /** As .gitmodules has it. Empty if "git submodule update" would not fetch it. */
  url: string;
}

/**
 * @param tree is the output of `git ls-tree -r -z`
 * @param config is that of `git config --list -z` for .gitmodules
 */
export function submodulesOf(tree: string, config: string): Submodule[] {
  const settings = new Map(
    Array.from(config.matchAll(/([^\0\n]+)\n([^\0]*)\0/g), ([, key = '', value]) => [key, value]),
  );
  return Array.from(tree.matchAll(/(?<=^|\0)\d+ commit (\w+)\t([^\0]+)/g), ([, commit = '', path = '']) => {
    const section = [...settings.keys()]
      .find((key) => key.endsWith('.path') && settings.get(key)?.replace(/\/+$/, '') === path)
      ?.slice(0, -'.path'.length);
    const url = settings.get(`${section}.update`) === 'none' ? undefined : settings.get(`${section}.url`);
    return { path, commit, url: url ?? '' };
  });
}

/** @param entries are those of a git repository's download */
export function listedSubmodules(entries: readonly ArchiveEntry[]): Submodule[] {
  const list = entries.findLast(({ name }) => name === SUBMODULE_LIST.folder + SUBMODULE_LIST.name);
  return listAt(parseEmbeddedJson(list?.data.toString() ?? '')).map((one) => ({
    path: stringAt(one, 'path'),
    commit: stringAt(one, 'commit'),
    url: stringAt(one, 'url'),
  }));
}
