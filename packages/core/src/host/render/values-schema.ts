// Helm downloads whatever a chart's values.schema.json refers to, and has no flag against that alone.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { LIMITS } from '../../manifest/limits.js';
import { entriesOf, isFile } from './disk.js';

const SCHEMA_FILE = 'values.schema.json';
const REFERENCE = /"\$(?:ref|dynamicRef|recursiveRef)"\s*:\s*"(?!#)/;
const FOREIGN_DIALECT = /"\$schema"\s*:\s*"https?:(?![\\/]+json-schema\.org)/i;
const ADDRESS = /"(?:\$ref|\$dynamicRef|\$recursiveRef|\$?id)"\s*:\s*"https?:/i;
const MAX_DEPTH = 8;
const TAR = { block: 512, name: [0, 100], size: [124, 136] } as const;

/** Whether the chart or a subchart, packed or not, has a schema that leads to a URL. */
export function hasRemoteSchema(chart: string, depth = 0): boolean {
  if (isFile(join(chart, SCHEMA_FILE)) && isRemote(bytesAt(join(chart, SCHEMA_FILE)))) return true;
  if (depth === MAX_DEPTH) return false;
  return entriesOf(join(chart, 'charts')).some(({ name }) => {
    const subchart = join(chart, 'charts', name);
    return isFile(subchart) ? packsRemoteSchema(bytesAt(subchart), depth) : hasRemoteSchema(subchart, depth + 1);
  });
}

function isRemote(schema: Buffer): boolean {
  const text = schema.toString();
  return FOREIGN_DIALECT.test(text) || (REFERENCE.test(text) && ADDRESS.test(text));
}

function packsRemoteSchema(archive: Buffer, depth: number): boolean {
  const tar = orNothing(() => gunzipSync(archive, { maxOutputLength: LIMITS.fileBytes }));
  for (let at = 0; at + TAR.block <= tar.length; ) {
    const header = tar.subarray(at, at + TAR.block);
    const [name = ''] = header.toString('utf8', ...TAR.name).split('\0');
    const size = Math.max(Number.parseInt(header.toString('ascii', ...TAR.size), 8) || 0, 0);
    const content = tar.subarray(at + TAR.block, at + TAR.block + size);
    if (name.endsWith(SCHEMA_FILE) && isRemote(content)) return true;
    if (name.endsWith('.tgz') && depth < MAX_DEPTH && packsRemoteSchema(content, depth + 1)) return true;
    at += TAR.block * (1 + Math.ceil(size / TAR.block));
  }
  return false;
}

function bytesAt(file: string): Buffer {
  return orNothing(() => readFileSync(file));
}

/** Helm reports what cannot be read. */
function orNothing(read: () => Buffer): Buffer {
  try {
    return read();
  } catch {
    return Buffer.alloc(0);
  }
}
