// The files in a chart's folder.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { childOf, type Tree } from '../../delivery/tree.js';
import { orNothing } from '../../object/attempt.js';
import { lookAt } from '../disk.js';
import { UNREAD_FOLDERS } from './chart-text.js';
import { ignoredIn } from './helm-ignore.js';

export interface FolderFile {
  /** Its path in the chart. */
  name: string;
  /** In the tree. */
  path: string;
  /** `hidden`: it is on disk, but not in the tree. `broken`: a link to nothing, or a folder that cannot be read. */
  state: 'there' | 'hidden' | 'broken';
  /** By the chart's .helmignore. */
  isIgnored: boolean;
}

export function filesOfChart(tree: Tree, chart: string): FolderFile[] {
  const ignores = ignoredIn(join(tree.top, chart));
  const filesIn = (folder: Omit<FolderFile, 'state'>, above: readonly string[]): FolderFile[] => {
    const real = lookAt(join(tree.top, folder.path))?.real ?? '';
    if (above.includes(real)) return [];
    const entries = orNothing(() => readdirSync(real));
    if (!entries) return [{ ...folder, state: 'broken' }];
    return entries.flatMap((entry) => {
      if (UNREAD_FOLDERS.includes(entry)) return [];
      const [name, path] = [childOf(folder.name, entry), childOf(folder.path, entry)];
      const kind = tree.kindAt(path);
      const file = { name, path, isIgnored: folder.isIgnored || ignores(name, kind === 'folder') };
      if (kind === 'folder') return filesIn(file, [...above, real]);
      // A broken link is Helm's to report, unless the source drops links.
      return { ...file, state: kind ? 'there' : tree.whyLeftOut || lookAt(join(real, entry)) ? 'hidden' : 'broken' };
    });
  };
  return filesIn({ name: '', path: chart, isIgnored: false }, []);
}
