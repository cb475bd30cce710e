// A chart that sees no version of a custom kind often falls back to its oldest, which no cluster serves any more.
import type { ServedApi } from '../../manifest/file.js';
import { groupOf } from '../../object/identity.js';
import { bundledCatalogue } from '../../schema/catalogue/bundled.js';

const API_VERSION = /^apiVersion: *["']?([\w.-]+\.\w+\/\w+)/m;
const KIND = /^kind: *["']?(\w+)/m;

/**
 * The catalogue's APIs, for each group of which the output has a kind in a version that is gone.
 * A cluster that gets such an object must have its group.
 * @param isUnknown tells a group that the chart asks for, and that nothing at hand defines
 */
export function apisBehindFallbacks(texts: Iterable<string>, isUnknown: (group: string) => boolean): ServedApi[] {
  const groups = new Set<string>();
  for (const document of [...texts].flatMap((text) => text.split(/^---/m))) {
    const [apiVersion, kind] = [API_VERSION.exec(document)?.[1], KIND.exec(document)?.[1]];
    if (apiVersion && kind && isUnknown(groupOf(apiVersion)) && !isServed({ apiVersion, kind }))
      groups.add(groupOf(apiVersion));
  }
  return [...groups].flatMap((group) => bundledCatalogue.typesIn?.(group).filter(isServed) ?? []);
}

function isServed({ apiVersion, kind }: Required<ServedApi>): boolean {
  const entry = bundledCatalogue.find(apiVersion, kind);
  return entry !== undefined && !entry.isRemoved;
}
