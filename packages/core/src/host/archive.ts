// A packaged chart: a gzipped tar archive of the chart's folder.
import { readFileSync, statSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { createTar, type ParsedTarFileItem, parseTar } from 'nanotar';
import { LIMITS } from '../manifest/limits.js';
import { Source } from '../manifest/source.js';
import { orNothing } from '../object/attempt.js';
import type { JsonObject } from '../object/json.js';
import { mapsIn } from './disk.js';
import { ARCHIVE_NAME } from './paths.js';

const OWN_CHART_FILE = /^[^/]+\/Chart\.yaml$/;
const BLOCK_BYTES = 512;
const MAX_DEPTH = 8;

/** Empty if it cannot be read. */
export function entriesIn(archive: Uint8Array): ParsedTarFileItem[] {
  // A copy, since parseTar reads the whole ArrayBuffer, which a small Buffer shares with others.
  return orNothing(() => parseTar(new Uint8Array(unzipped(archive)))) ?? [];
}

/** Those of the archives in it too. */
export function textsIn(archive: Uint8Array, depth = 0): string[] {
  return entriesIn(archive).flatMap((entry) =>
    entry.data && ARCHIVE_NAME.test(entry.name) && depth < MAX_DEPTH ? textsIn(entry.data, depth + 1) : entry.text,
  );
}

/** The content of its Chart.yaml. Undefined if the file is no chart. */
export function packagedChartAt(location: string): JsonObject | undefined {
  const archive = orNothing(() => (statSync(location).size > LIMITS.fileBytes ? undefined : readFileSync(location)));
  const entry = archive && entriesIn(archive).find(({ name }) => OWN_CHART_FILE.test(name));
  return entry && (mapsIn(new Source(location, entry.text)).maps[0] ?? {});
}

/** The archive with one more file of its chart. Of two with one name, Helm takes the later. */
export function withEntry(archive: Uint8Array, name: string, text: string): Uint8Array {
  const tar = orNothing(() => unzipped(archive));
  if (!tar) return archive;
  const end = Math.ceil((tar.findLastIndex((byte) => byte !== 0) + 1) / BLOCK_BYTES) * BLOCK_BYTES;
  return gzipSync(Buffer.concat([tar.subarray(0, end), createTar([{ name: `chart/${name}`, data: text }])]));
}

function unzipped(archive: Uint8Array): Buffer {
  return gunzipSync(archive, { maxOutputLength: LIMITS.fileBytes });
}
