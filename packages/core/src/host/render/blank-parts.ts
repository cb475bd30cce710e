// The empty files and folders among those that a render reads. Helm and Kustomize pass over them without a word.
import { join, relative, resolve, sep } from 'node:path';
import { PathPatterns } from '../../config/path-patterns.js';
import type { Blank } from '../../manifest/blank.js';
import type { Source } from '../../manifest/source.js';
import type { FindOptions } from '../find-files.js';
import { isWalked, MANIFEST_NAME } from '../paths.js';
import { readSource } from '../read-source.js';
import { entriesOf, isFile } from './disk.js';
import type { Layout, Root } from './layout.js';

export function hasContent(text: string): boolean {
  return /^\s*(?!---)[^\s#]/m.test(text);
}

/** @param values as they were read for the render, since a pipe can be read only once */
export function blankPartsOf({ roots, homes }: Layout, values: readonly Source[], options: FindOptions): Blank[] {
  const ignored = new PathPatterns(options.ignorePaths ?? []);
  const partsOf = ({ folder, reach }: Root): string[] =>
    reach ? [...reach.interpreted].filter(isEmptyFile) : emptyPartsIn(folder.real);
  const emptyValues = values.filter(({ text }) => !hasContent(text)).map(({ file }) => resolve(homes[0], file));
  return [...roots.flatMap(partsOf), ...emptyValues].map((real) => {
    const file = relative(homes[0], real);
    const path = relative(options.root, resolve(options.cwd, file)).split(sep).join('/');
    return { file, path, state: 'empty', extent: 'unknown', isHidden: ignored.covers(path) };
  });
}

function emptyPartsIn(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const real = join(folder, entry.name);
    if (!entry.isDirectory()) return MANIFEST_NAME.test(entry.name) && isEmptyFile(real) ? [real] : [];
    if (!isWalked(entry.name)) return [];
    // `helm create` leaves charts/ empty, and Helm itself refuses a dependency that is missing from it.
    const isEmpty = entry.name !== 'charts' && entriesOf(real).every(({ name }) => name.startsWith('.'));
    return isEmpty ? [real] : emptyPartsIn(real);
  });
}

function isEmptyFile(location: string): boolean {
  if (!isFile(location)) return false;
  const { source, problem } = readSource(location, location);
  return !problem && !hasContent(source.text);
}
