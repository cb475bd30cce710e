// The kinds that a chart asks for by name, which stand in for those of an API that is down.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { ServedApi } from '../../manifest/file.js';
import { LIMITS } from '../../manifest/limits.js';
import { entriesOf, lookAt } from './disk.js';

const KIND_AT_VERSION = /(?<![\w.-])([\w.-]+\/v\w+)\/([A-Z]\w*)/g;

export function kindsNamedBy(chart: string, apiVersions: readonly string[]): ServedApi[] {
  if (apiVersions.length === 0) return [];
  return filesUnder(chart, new Set())
    .flatMap((file) => [...textOf(file).matchAll(KIND_AT_VERSION)])
    .flatMap(([, apiVersion = '', kind]) => (apiVersions.includes(apiVersion) ? { apiVersion, kind } : []));
}

/** Helm follows links. */
function filesUnder(location: string, seen: Set<string>): string[] {
  const found = lookAt(location);
  if (!found || seen.size === seen.add(found.real).size) return [];
  if (found.stats.isFile()) return [location];
  return entriesOf(location).flatMap(({ name }) => (name === '.git' ? [] : filesUnder(join(location, name), seen)));
}

/** An archive has its files' text as it is. What cannot be read is Helm's to report. */
function textOf(file: string): string {
  try {
    const bytes = readFileSync(file);
    return (file.endsWith('.tgz') ? gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes }) : bytes).toString();
  } catch {
    return '';
  }
}
