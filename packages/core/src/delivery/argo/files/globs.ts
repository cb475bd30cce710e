// Argo CD matches paths with four libraries, which agree on little.
import { goPattern } from '../../../object/go-pattern.js';
import { childOf, type Tree } from '../../tree.js';

export interface Dialect {
  /** `*` and `?` match "/" too. */
  crossesFolders: boolean;
  hasBraces: boolean;
  /** `**` as a whole name matches any number of folders. */
  hasGlobstar: boolean;
  /** What may start a class to negate it. */
  negations: string;
}

/** A directory source's `include` and `exclude`. */
export const GOBWAS: Dialect = { crossesFolders: true, hasBraces: true, hasGlobstar: false, negations: '!' };
/** A git generator's directories, and Kustomize's components. */
export const PATH_MATCH: Dialect = { crossesFolders: false, hasBraces: false, hasGlobstar: false, negations: '^' };
/** A git generator's files, by default. */
export const PATHSPEC: Dialect = { crossesFolders: true, hasBraces: false, hasGlobstar: false, negations: '!^' };
/** Values files, and a git generator's files with the new globbing. */
export const DOUBLESTAR: Dialect = { crossesFolders: false, hasBraces: true, hasGlobstar: true, negations: '!^' };

const TERM = /(?<![^/])\*\*(?:\/|$)|\*+|\[(?:\\.|[^\\\]])+\]|\\.|./gsu;

/** A malformed pattern matches nothing. */
export function matcherOf(pattern: string, dialect: Dialect): (path: string) => boolean {
  const { crossesFolders, hasBraces, hasGlobstar, negations } = dialect;
  const any = crossesFolders ? '.' : '[^/]';
  let depth = 0;
  const source = pattern.replace(TERM, (term: string, at: number) => {
    if (hasGlobstar && term === '**/') return '(?:.*/)?';
    if (hasGlobstar && term === '**' && at + 2 === pattern.length && (pattern[at - 1] ?? '/') === '/') return '.*';
    if (term[0] === '*') return `${any}*${term.endsWith('/') ? '/' : ''}`;
    if (term === '?') return any;
    if (term[0] === '[') return term === '[' ? '(' : classOf(term.slice(1, -1), negations);
    if (!hasBraces || !(term === '{' || (depth > 0 && ',}'.includes(term)))) return literal(term);
    if (term === ',') return '|';
    depth += term === '{' ? 1 : -1;
    return term === '{' ? '(?:' : ')';
  });
  const compiled = goPattern(`(?s)${source}`);
  return (path) => compiled?.matches(path) ?? false;
}

function classOf(members: string, negations: string): string {
  const isNegated = negations.includes(members.charAt(0));
  const rest = members.slice(isNegated ? 1 : 0).replace(/\\.|[^-]/gsu, literal);
  return `[${isNegated ? '^' : ''}${rest}]`;
}

function literal(term: string): string {
  return `\\x{${[...term].at(-1)?.codePointAt(0)?.toString(16)}}`;
}

/** The folder that holds all that the pattern may match. */
export function fixedFolderOf(pattern: string): string {
  return pattern.replace(/\/?[^/]*[*?[{\\].*$/s, '');
}

export interface Walked {
  path: string;
  kind: 'file' | 'folder' | 'link out of the tree' | 'ignored by git';
}

/** All that lies below the folder, in the order of Go's walk, which follows no link to a folder. */
export function* walk(tree: Tree, folder: string, enters: (path: string) => boolean = () => true): Generator<Walked> {
  for (const name of tree.namesIn(folder)) {
    const path = childOf(folder, name);
    if (tree.isGitIgnored?.(path)) {
      yield { path, kind: 'ignored by git' };
      continue;
    }
    const kind = tree.kindAt(path);
    if (kind === 'file') yield { path, kind };
    if (!kind && tree.isLink?.(path) && !tree.nameOf(path).real.startsWith(tree.nameOf('').real))
      yield { path, kind: 'link out of the tree' };
    // Installed packages are in a working tree, but not in git.
    if (kind !== 'folder' || name === 'node_modules' || tree.isLink?.(path)) continue;
    yield { path, kind };
    if (enters(path)) yield* walk(tree, path, enters);
  }
}

/** @param pattern is a clean path from the top of the tree */
export function glob(tree: Tree, pattern: string, dialect: Dialect): Walked[] {
  const folder = fixedFolderOf(pattern);
  if (folder === pattern) {
    const kind = tree.kindAt(pattern);
    return kind ? [{ path: pattern, kind }] : [];
  }
  if (tree.kindAt(folder) !== 'folder') return [];
  const isDeep = dialect.crossesFolders || (dialect.hasGlobstar && pattern.includes('**'));
  const depth = isDeep ? Infinity : pattern.split('/').length;
  const matches = matcherOf(pattern, dialect);
  return [...walk(tree, folder, (path) => path.split('/').length < depth)].filter(({ path }) => matches(path));
}
