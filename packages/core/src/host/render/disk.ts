// Looks at files that a chart or a kustomization names. What is wrong with one is the renderer's to say.
import { type Dirent, existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ReadFault } from '../../manifest/read-fault.js';
import type { Source } from '../../manifest/source.js';
import { splitDocuments } from '../../manifest/split.js';
import { isObject, type JsonObject } from '../../object/json.js';
import { readSource } from '../read-source.js';

export function lookAt(location: string): { real: string; stats: Stats } | undefined {
  try {
    return { real: realpathSync.native(location), stats: statSync(location) };
  } catch {
    return undefined;
  }
}

export function isFile(location: string): boolean {
  return lookAt(location)?.stats.isFile() === true;
}

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function mapsIn(source: Source): { maps: JsonObject[]; fault?: string } {
  const maps: JsonObject[] = [];
  for (const document of splitDocuments(source)) {
    const content = document.take();
    if (content instanceof ReadFault)
      return { maps, fault: `${source.placeAt(document.start + content.offset)}: ${content.message}` };
    if (isObject(content.value)) maps.push(content.value);
  }
  return { maps };
}

export function mapsAt(location: string): JsonObject[] {
  return isFile(location) ? mapsIn(readSource(location, location).source).maps : [];
}

/** The folder itself, and each above it up to the top of its git repository. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder || isRepository(folder) ? [folder] : [folder, ...foldersUpFrom(parent)];
}

export function repositoryOf(folder: string): string | undefined {
  return foldersUpFrom(folder).find(isRepository);
}

function isRepository(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}
