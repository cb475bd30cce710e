// The copy operations of an ArtifactGenerator.
import picomatch from 'picomatch';
import { compileGlob } from '../../manifest/envsubst/glob.js';
import type { Written } from '../../manifest/written.js';
import { globProblem } from '../../object/glob.js';
import { isObject, type Json, listAt, stringAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { stringifyJson } from '../../object/stringify.js';
import { missingPath } from '../../rules/gitops.js';
import { notRendered, renderFailed } from '../../rules/rendering.js';
import { faultOfAbsent } from '../absent.js';
import type { Copy } from '../builds.js';
import { writtenIn } from '../declared.js';
import { mergedValues } from '../merge-values.js';
import { childOf, isWithin, type Tree } from '../tree.js';
import { Obstacle } from './obstacle.js';
import { securePath } from './paths.js';

const GLOB = /[*?[\]]/;

export class Staging {
  readonly files = new Map<string, Copy>();
  /** The real paths of the files that were merged with others. */
  readonly merged: string[] = [];
  readonly #mergedValues = new WeakMap<Copy, Json>();

  /** @throws Obstacle */
  copy(tree: Tree, from: string, to: string, operation: Written): void {
    const strategy = stringAt(operation.value, 'strategy');
    if (strategy === 'Extract')
      throw new Obstacle(notRendered, 'an artifact that is extracted from an archive is not followed');
    const source = securePath(from);
    const names = source.split('/');
    const isGlob = GLOB.test(source);
    const base = isGlob
      ? names
          .slice(
            0,
            names.findIndex((name) => GLOB.test(name)),
          )
          .join('/')
      : source;
    const isFolder = isGlob || tree.kindAt(source) === 'folder';
    const isExcluded = exclusionOf(operation, isFolder ? base : '');
    const matches = isGlob ? globIn(tree, names).filter((path) => !isExcluded(path)) : [source];
    if (!tree.kindAt(base)) throw new Obstacle(...faultOfAbsent(tree, 'path', base), operation.at('from'));
    if (matches.length === 0)
      throw new Obstacle(
        missingPath,
        `the source has no file to copy that matches ${show(from)}`,
        operation.at('from'),
      );

    const add = (path: string, target: string, merges: boolean): void => {
      const kind = tree.kindAt(path);
      if (kind === 'file') this.#put(securePath(target), { tree, path }, merges ? operation : undefined);
      for (const name of kind === 'folder' ? tree.namesIn(path) : [])
        if (!isExcluded(childOf(path, name))) add(childOf(path, name), childOf(target, name), false);
    };
    const merges = strategy === 'Merge';
    if (isGlob) {
      const prefix = source.endsWith('/**') ? source.slice(0, -'**'.length) : '';
      for (const path of matches)
        add(path, childOf(to, path.startsWith(prefix) ? path.slice(prefix.length) : path), merges);
    } else if (isFolder || !isExcluded(source)) {
      const isInto = isFolder || to.endsWith('/') || this.#hasFolder(securePath(to));
      add(source, isInto ? childOf(to, names.at(-1) ?? '') : to, merges);
    }
  }

  #hasFolder(folder: string): boolean {
    return folder === '' || [...this.files.keys()].some((path) => path !== folder && isWithin(path, folder));
  }

  #put(target: string, copy: Copy, merging: Written | undefined): void {
    const earlier = this.files.get(target);
    if (!earlier || !merging) {
      this.files.set(target, copy);
      return;
    }
    const value = mergedValues([earlier, copy].flatMap((one) => this.#documentsOf(one, merging)));
    const merged = { text: stringifyJson(value, 2) };
    this.#mergedValues.set(merged, value);
    this.files.set(target, merged);
  }

  #documentsOf(copy: Copy, operation: Written): (Json | undefined)[] {
    if ('text' in copy) return [this.#mergedValues.get(copy)];
    const documents = writtenIn(copy.tree.read(copy.path))?.map(({ value }) => value);
    if (!documents?.every(isObject))
      throw new Obstacle(renderFailed, `${show(copy.path)} cannot be merged, since it is no map in YAML`, operation);
    this.merged.push(copy.tree.nameOf(copy.path).real);
    return documents;
  }
}

/** As in Go, `**` is one name like `*`. A folder that it matches is copied whole. */
function globIn(tree: Tree, patterns: readonly string[]): string[] {
  return patterns
    .map(compileGlob)
    .reduce(
      (paths, matches) =>
        paths.flatMap((folder) =>
          (tree.kindAt(folder) === 'folder' ? tree.namesIn(folder) : [])
            .filter((name) => matches(Buffer.from(name)))
            .map((name) => childOf(folder, name)),
        ),
      [''],
    );
}

/** A pattern may start at the top of the source or at `base`, and one with no "/" matches a name at any depth. */
function exclusionOf(operation: Written, base: string): (path: string) => boolean {
  const matchers = listAt(operation.value, 'exclude')
    .filter((pattern): pattern is string => typeof pattern === 'string' && pattern !== '')
    .map((pattern) => {
      const problem = globProblem(pattern.replace(/^!/, '_'));
      if (problem) throw new Obstacle(notRendered, problem, operation.at('exclude'));
      const options = { dot: true, nonegate: true, noextglob: true, windows: false };
      return picomatch(pattern.includes('/') ? pattern : `**/${pattern}`, options);
    });
  return (path) => matchers.some((matches) => matches(path) || (base !== '' && matches(path.slice(base.length + 1))));
}
