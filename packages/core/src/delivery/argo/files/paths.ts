// What to say of a path that leads nowhere.
import { show } from '../../../object/show.js';
import { closest } from '../../../object/suggest.js';
import { childOf, type Tree } from '../../tree.js';

export function describeMissing(tree: Tree, path: string, noun: 'file' | 'folder'): string {
  if (tree.kindAt(path)) return `${show(path)} is no ${noun}`;
  const near = nearestTo(tree, path);
  const hint = near !== undefined && tree.kindAt(near) === noun ? `; did you mean ${show(near)}?` : '';
  return `the source has no ${noun} ${show(path)}${hint}`;
}

function nearestTo(tree: Tree, path: string): string | undefined {
  let found = '';
  for (const name of path.split('/')) {
    if (tree.kindAt(found) !== 'folder') return undefined;
    const next = tree.kindAt(childOf(found, name)) ? name : closest(name, tree.namesIn(found));
    if (next === undefined) return undefined;
    found = childOf(found, next);
  }
  return found;
}

export function nameIn(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
