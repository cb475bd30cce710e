// Helm downloads whatever a chart's values.schema.json refers to, and has no flag against that alone.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseTar } from 'nanotar';
import { LIMITS } from '../../manifest/limits.js';
import { entriesOf, isFile } from '../disk.js';

const SCHEMA_FILE = 'values.schema.json';
const REFERENCE = /"\$(?:ref|dynamicRef|recursiveRef)"\s*:\s*"(?!#)/;
const FOREIGN_DIALECT = /"\$schema"\s*:\s*"https?:(?![\\/]+json-schema\.org)/i;
const ADDRESS = /"(?:\$ref|\$dynamicRef|\$recursiveRef|\$?id)"\s*:\s*"https?:/i;
const MAX_DEPTH = 8;

/** Whether the chart or a subchart, packed or not, has a schema that leads to a URL. */
export function hasRemoteSchema(chart: string, depth = 0): boolean {
  if (isFile(join(chart, SCHEMA_FILE)) && isRemote(bytesAt(join(chart, SCHEMA_FILE)).toString())) return true;
  if (depth === MAX_DEPTH) return false;
  return entriesOf(join(chart, 'charts')).some(({ name }) => {
    const subchart = join(chart, 'charts', name);
    return isFile(subchart) ? packsRemoteSchema(bytesAt(subchart), depth) : hasRemoteSchema(subchart, depth + 1);
  });
}

function isRemote(text: string): boolean {
  return FOREIGN_DIALECT.test(text) || (REFERENCE.test(text) && ADDRESS.test(text));
}

/** What cannot be read is Helm's to report. */
function packsRemoteSchema(archive: Uint8Array, depth: number): boolean {
  try {
    // A copy, since parseTar reads the whole ArrayBuffer, which a small Buffer shares with others.
    const tar = new Uint8Array(gunzipSync(archive, { maxOutputLength: LIMITS.fileBytes }));
    return parseTar(tar).some((entry) => {
      if (entry.name.endsWith(SCHEMA_FILE)) return isRemote(entry.text);
      return entry.name.endsWith('.tgz') && entry.data && depth < MAX_DEPTH && packsRemoteSchema(entry.data, depth + 1);
    });
  } catch {
    return false;
  }
}

/** Empty if it cannot be read, which is Helm's to report. */
function bytesAt(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch {
    return Buffer.alloc(0);
  }
}
