// A gzipped tar archive, such as a packaged chart.
import { readFileSync, statSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Header } from 'tar/header';
import { Parser } from 'tar/parse';
import { LIMITS } from '../manifest/limits.js';
import { Source } from '../manifest/source.js';
import { orNothing } from '../object/attempt.js';
import type { JsonObject } from '../object/json.js';
import { mapsIn } from './disk.js';
import { ARCHIVE_NAME } from './paths.js';

const OWN_CHART_FILE = /^[^/]+\/Chart\.yaml$/;
const BLOCK_BYTES = 512;
const MAX_DEPTH = 8;
const FILE_TYPES = ['File', 'OldFile', 'ContiguousFile'];

/** A file or a symbolic link. Its name is as the archive has it, and so may lead anywhere. */
export interface ArchiveEntry {
  name: string;
  data: Buffer;
  linkTo?: string;
}

/** @throws Error if it is no whole archive, or holds more than `maxBytes` */
export function readArchive(archive: Uint8Array, maxBytes: number = LIMITS.fileBytes): ArchiveEntry[] {
  const entries: (Omit<ArchiveEntry, 'data'> & { chunks: Buffer[] })[] = [];
  const parser = new Parser({
    strict: true,
    onReadEntry(entry): void {
      const chunks: Buffer[] = [];
      entry.on('data', (chunk) => chunks.push(chunk));
      if (FILE_TYPES.includes(entry.type)) entries.push({ name: entry.path, chunks });
      if (entry.type === 'SymbolicLink') entries.push({ name: entry.path, chunks, linkTo: entry.linkpath });
    },
  });
  parser.end(gunzipSync(archive, { maxOutputLength: maxBytes }));
  return entries.map(({ chunks, ...entry }) => ({ ...entry, data: Buffer.concat(chunks) }));
}

/** Its files. Empty if it cannot be read. */
export function entriesIn(archive: Uint8Array): ArchiveEntry[] {
  return orNothing(() => readArchive(archive).filter(({ linkTo }) => linkTo === undefined)) ?? [];
}

/** Those of the archives in it too. */
export function textsIn(archive: Uint8Array, depth = 0): string[] {
  return entriesIn(archive).flatMap(({ name, data }) =>
    ARCHIVE_NAME.test(name) && depth < MAX_DEPTH ? textsIn(data, depth + 1) : data.toString(),
  );
}

/** The content of its Chart.yaml. Undefined if the file is no chart. */
export function packagedChartAt(location: string): JsonObject | undefined {
  const archive = orNothing(() => (statSync(location).size > LIMITS.fileBytes ? undefined : readFileSync(location)));
  const entry = archive && entriesIn(archive).find(({ name }) => OWN_CHART_FILE.test(name));
  return entry && (mapsIn(new Source(location, entry.data)).maps[0] ?? {});
}

/** The archive with one more file of its chart. Of two with one name, Helm takes the later. */
export function withEntry(archive: Uint8Array, name: string, text: string): Uint8Array {
  const tar = orNothing(() => gunzipSync(archive, { maxOutputLength: LIMITS.fileBytes }));
  if (!tar) return archive;
  const end = Math.ceil((tar.findLastIndex((byte) => byte !== 0) + 1) / BLOCK_BYTES) * BLOCK_BYTES;
  return gzipSync(Buffer.concat([tar.subarray(0, end), tarOf([{ name: `chart/${name}`, data: Buffer.from(text) }])]));
}

/** Not yet gzipped. A name has at most 255 bytes. */
export function tarOf(entries: readonly ArchiveEntry[]): Buffer {
  const blocks = entries.flatMap(({ name, data, linkTo }) => {
    const header = Buffer.alloc(BLOCK_BYTES);
    const type = linkTo === undefined ? 'File' : 'SymbolicLink';
    new Header({ path: name, type, linkpath: linkTo, size: data.length, mode: 0o644, mtime: new Date(0) }).encode(
      header,
    );
    return [header, data, Buffer.alloc((BLOCK_BYTES - (data.length % BLOCK_BYTES)) % BLOCK_BYTES)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK_BYTES)]);
}
