// Helm downloads whatever a chart's values.schema.json refers to, and has no flag against that alone.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orNothing } from '../../object/attempt.js';
import { readArchive } from '../archive.js';
import { entriesOf, isFile } from '../disk.js';

const SCHEMA_FILE = 'values.schema.json';
const REFERENCE = /"\$(?:ref|dynamicRef|recursiveRef)"\s*:\s*"(?!#)/;
const FOREIGN_DIALECT = /"\$schema"\s*:\s*"https?:(?![\\/]+json-schema\.org)/i;
const ADDRESS = /"(?:\$ref|\$dynamicRef|\$recursiveRef|\$?id)"\s*:\s*"https?:/i;
const MAX_DEPTH = 8;

/** Whether the chart or a subchart, packed or not, has a schema that leads to a URL. What cannot be read is Helm's to report. */
export function hasRemoteSchema(chart: string, depth = 0): boolean {
  if (isFile(chart)) return orNothing(() => packsRemoteSchema(readFileSync(chart), depth)) === true;
  const schema = join(chart, SCHEMA_FILE);
  if (isFile(schema) && orNothing(() => isRemote(readFileSync(schema, 'utf8')))) return true;
  if (depth === MAX_DEPTH) return false;
  return entriesOf(join(chart, 'charts')).some(({ name }) => hasRemoteSchema(join(chart, 'charts', name), depth + 1));
}

function isRemote(text: string): boolean {
  return FOREIGN_DIALECT.test(text) || (REFERENCE.test(text) && ADDRESS.test(text));
}

function packsRemoteSchema(archive: Uint8Array, depth: number): boolean {
  const entries = orNothing(() => readArchive(archive));
  // Helm may read an archive that we cannot.
  if (!entries) return true;
  return entries.some(({ name, data }) =>
    name.endsWith(SCHEMA_FILE)
      ? isRemote(data.toString())
      : name.endsWith('.tgz') && depth < MAX_DEPTH && packsRemoteSchema(data, depth + 1),
  );
}
