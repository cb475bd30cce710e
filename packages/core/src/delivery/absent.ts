// What to say of a path that leads nowhere.
import type { RuleInfo } from '../object/rule.js';
import { show } from '../object/show.js';
import { closest } from '../object/suggest.js';
import { missingPath } from '../rules/gitops.js';
import { notRendered } from '../rules/rendering.js';
import { childOf, type Tree } from './tree.js';

/** A path that is there, and that this one may be a slip for. */
export function nearPath(tree: Tree, path: string): string | undefined {
  let found = '';
  for (const name of path.split('/')) {
    if (tree.kindAt(found) !== 'folder') return undefined;
    const near = tree.kindAt(childOf(found, name)) ? name : closest(name, tree.namesIn(found));
    if (near === undefined) return undefined;
    found = childOf(found, near);
  }
  return found === path ? undefined : found;
}

/** @param what is a noun, such as "folder" */
export function faultOfAbsent(tree: Tree, what: string, path: string): [rule: RuleInfo, message: string] {
  const unfetched = tree.unfetched?.(path);
  return unfetched ? [notRendered, unfetched.reason] : [missingPath, describeAbsent(tree, what, path)];
}

export function describeAbsent(tree: Tree, what: string, path: string): string {
  const why = tree.whyLeftOut?.(path);
  if (why) return `the source leaves out the ${what} ${show(path)}: ${why}`;
  const near = nearPath(tree, path);
  return `the source has no ${what} ${show(path)}${near ? `; did you mean ${show(near)}?` : ''}`;
}
