// The folders and the files that a git generator's patterns match.
import { stringAt } from '../../../object/json.js';
import type { Lookups } from '../../tool.js';
import { type Tree, treePath } from '../../tree.js';
import { DOUBLESTAR, glob, matcherOf, PATH_MATCH, PATHSPEC, walk } from '../files/globs.js';
import type { Field } from '../spec/field.js';

const NEW_GLOBBING = 'applicationsetcontroller.enable.new.git.file.globbing';
const DEPENDS_ON_GLOBBING = `whether Argo CD generates it depends on its setting ${NEW_GLOBBING}`;

export interface MatchedFile {
  path: string;
  /** The pattern. */
  field: Field;
  doubt?: string;
}

/** An exclusion wins wherever it stands. Hidden folders never match, and git has no empty ones. */
export function findFolders(tree: Tree, patterns: readonly Field[]): string[] {
  const textsOf = (isExclusion: boolean): string[] =>
    patterns.filter((one) => one.at('exclude').isOn === isExclusion).map((one) => one.at('path').text);
  const exclusions = textsOf(true).map((text) => matcherOf(text, PATH_MATCH));
  const matches = textsOf(false)
    // Argo CD does not clean a pattern, so one with "./" or a last "/" matches nothing.
    .filter((text) => treePath(text) === text)
    .flatMap((text) => glob(tree, text, PATH_MATCH))
    .filter(({ path, kind }) => kind === 'folder' && /^(?!\.)(?!.*\/\.)./s.test(path) && holdsFile(tree, path))
    .map(({ path }) => path);
  return [...new Set(matches)].filter((path) => !exclusions.some((isExcluded) => isExcluded(path))).sort();
}

function holdsFile(tree: Tree, folder: string): boolean {
  for (const { kind } of walk(tree, folder)) if (kind === 'file') return true;
  return false;
}

/** A setting of the controller picks the kind of pattern. If that is not at hand, what only one kind matches is in doubt. */
export function findFiles(tree: Tree, patterns: readonly Field[], lookups: Lookups): MatchedFile[] {
  const [old, modern] = [matchedBy(byPathspec, tree, patterns), matchedBy(byDoublestar, tree, patterns)];
  const areAlike = old.size === modern.size && [...old.keys()].every((path) => modern.has(path));
  const settings = areAlike ? undefined : lookups.find({ group: '', kind: 'ConfigMap' }, 'argocd-cmd-params-cm');
  const isModern = stringAt(settings?.object, 'data', NEW_GLOBBING).toLowerCase() === 'true';
  // Nobody keeps a pattern that matches nothing, so then the other kind is in use.
  const chosen = isModern || (!settings && old.size === 0) ? modern : old;
  return [...chosen]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, field]) => ({
      path,
      field,
      doubt: settings || (old.has(path) && modern.has(path)) ? undefined : DEPENDS_ON_GLOBBING,
    }));
}

function matchedBy(find: typeof byPathspec, tree: Tree, patterns: readonly Field[]): Map<string, Field> {
  const found = new Map<string, Field>();
  const pathsOf = (pattern: Field): string[] => {
    const clean = treePath(pattern.at('path').text);
    return clean === undefined ? [] : find(tree, clean);
  };
  for (const pattern of patterns.filter((one) => !one.at('exclude').isOn))
    for (const path of pathsOf(pattern)) found.set(path, pattern.at('path'));
  for (const pattern of patterns.filter((one) => one.at('exclude').isOn))
    for (const path of pathsOf(pattern)) found.delete(path);
  return found;
}

/** To git, a folder's name stands for all that is in it. */
function byPathspec(tree: Tree, pattern: string): string[] {
  const found = tree.kindAt(pattern) === 'folder' ? [...walk(tree, pattern)] : glob(tree, pattern, PATHSPEC);
  return found.flatMap(({ path, kind }) => (kind === 'file' ? path : []));
}

function byDoublestar(tree: Tree, pattern: string): string[] {
  return glob(tree, pattern, DOUBLESTAR).flatMap(({ path, kind }) => (kind === 'file' ? path : []));
}
