// Looks at files that a chart or a kustomization names. Nothing here throws, since Helm or Kustomize reports what is wrong.

import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { ReadFault } from '../manifest/read-fault.js';
import type { Source } from '../manifest/source.js';
import { splitDocuments } from '../manifest/split.js';
import { orNothing } from '../object/attempt.js';
import { isObject, type JsonObject } from '../object/json.js';
import { readSource } from './read-source.js';

export function lookAt(location: string): { real: string; stats: Stats } | undefined {
  return orNothing(() => ({ real: realpathSync.native(location), stats: statSync(location) }));
}

export function isFile(location: string): boolean {
  return lookAt(location)?.stats.isFile() === true;
}

/** Empty if it cannot be read. */
export function textAt(location: string): string {
  return orNothing(() => readFileSync(location, 'utf8')) ?? '';
}

export function entriesOf(folder: string): Dirent[] {
  return orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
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
