// Paths in a source, as Flux takes them.
import { childOf, type Tree } from '../tree.js';

/** A `..` at the top stays at the top. */
export function securePath(path: string): string {
  const names: string[] = [];
  for (const name of path.split('/')) {
    if (name === '..') names.pop();
    else if (name !== '.' && name !== '') names.push(name);
  }
  return names.join('/');
}

export function filesUnder(tree: Tree, path: string): string[] {
  const kind = tree.kindAt(path);
  if (kind !== 'folder') return kind ? [path] : [];
  return tree.namesIn(path).flatMap((name) => filesUnder(tree, childOf(path, name)));
}
