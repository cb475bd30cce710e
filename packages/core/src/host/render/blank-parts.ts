// The files and folders that a render reads and that have lost their content. Helm and Kustomize pass over them without a word.
import { realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { type Blank, hasContent } from '../../manifest/blank.js';
import type { Source } from '../../manifest/source.js';
import { entriesOf, isFile, mapsIn } from '../disk.js';
import { isWalked, MANIFEST_NAME, pathOf, VALUES_FILE } from '../paths.js';
import { readSource } from '../read-source.js';
import { valuesNamedBy } from './chart-text.js';
import type { RenderRequest } from './request.js';

interface BlankPart {
  real: string;
  state?: Blank['state'];
  extent?: Blank['extent'];
}

type Folders = { cwd: string; root: string };

export function blankPartsOf(request: RenderRequest, folders: Folders): Blank[] {
  const cwd = realpathSync.native(folders.cwd);
  const parts: BlankPart[] =
    request.kind === 'chart'
      ? [...emptyPartsIn(request.folder.real), ...idleValuesOf(request.folder.real, request.values, cwd)]
      : [...request.dependencies.interpreted].filter(isEmptyFile).map((real) => ({ real }));
  return blanksOf(parts, folders);
}

/** Of a dependency's folder. Its objects are on record under the chart that depends on it. */
export function blankPartsIn(folder: string, folders: Folders): Blank[] {
  return blanksOf(emptyPartsIn(folder), folders);
}

function blanksOf(parts: readonly BlankPart[], folders: Folders): Blank[] {
  const cwd = realpathSync.native(folders.cwd);
  return parts.map(({ real, state = 'empty', extent = 'unknown' }) => {
    const file = relative(cwd, real);
    return { file, path: pathOf(file, folders), state, extent };
  });
}

/** Helm takes a failed download, such as `404: Not Found`, for values. The only sign is that the chart reads none of its keys. */
function idleValuesOf(chart: string, given: readonly Source[], cwd: string): BlankPart[] {
  const defaults = join(chart, VALUES_FILE);
  const own = isFile(defaults) && !isEmptyFile(defaults) ? [readSource(defaults, defaults).source] : [];
  const named = valuesNamedBy(chart);
  return [...own, ...given].flatMap((source): BlankPart[] => {
    const real = resolve(cwd, source.file);
    const { maps, fault } = mapsIn(source);
    const keys = maps.flatMap(Object.keys);
    if (maps.length === 0) return fault ? [] : [{ real }];
    return keys.length === 0 || keys.some((key) => named.has(key)) ? [] : [{ real, state: 'of no use to the chart' }];
  });
}

function emptyPartsIn(folder: string): BlankPart[] {
  return entriesOf(folder).flatMap((entry): BlankPart[] => {
    const real = join(folder, entry.name);
    if (!entry.isDirectory()) return MANIFEST_NAME.test(entry.name) && isEmptyFile(real) ? [{ real }] : [];
    if (!isWalked(entry.name)) return [];
    if (entriesOf(real).some(({ name }) => !name.startsWith('.'))) return emptyPartsIn(real);
    // `helm create` leaves charts/ empty, and a subchart's objects are on record under it.
    return [{ real, extent: entry.name === 'charts' ? 'whole' : 'unknown' }];
  });
}

function isEmptyFile(location: string): boolean {
  if (!isFile(location)) return false;
  const { source, problem } = readSource(location, location);
  return !problem && !hasContent(source.text);
}
