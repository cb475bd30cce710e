// What a chart asks for by name, in its own files and in those of its subcharts. It is found with no render.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { ServedApi } from '../../manifest/file.js';
import { LIMITS } from '../../manifest/limits.js';
import { orNothing } from '../../object/attempt.js';
import { entriesOf, lookAt } from '../disk.js';

const KIND_AT_VERSION = /(?<![\w.-])([\w.-]+\/v\w+)\/([A-Z]\w*)/g;
/** A key of the values, as a template reads it, or as a subchart's name or alias. */
const VALUES_KEY = /(?:\bValues\)?(?:\.| +")|^[ -]*(?:name|alias): *["']?)([\w-]+)/gm;
const HELMS_OWN_KEYS = ['global', 'tags'];

export function kindsNamedBy(chart: string): ServedApi[] {
  return matchesIn(chart, KIND_AT_VERSION).map(([, apiVersion = '', kind]) => ({ apiVersion, kind }));
}

/** The top-level keys that the chart reads of its values, and some words that are none. */
export function valuesNamedBy(chart: string): Set<string> {
  return new Set([...HELMS_OWN_KEYS, ...matchesIn(chart, VALUES_KEY).map(([, key = '']) => key)]);
}

function matchesIn(chart: string, pattern: RegExp): RegExpMatchArray[] {
  // What cannot be read is Helm's to report.
  return filesUnder(chart, new Set()).flatMap((file) => [...(orNothing(() => textOf(file)) ?? '').matchAll(pattern)]);
}

/** Helm follows links. */
function filesUnder(location: string, seen: Set<string>): string[] {
  const found = lookAt(location);
  if (!found || seen.size === seen.add(found.real).size) return [];
  if (found.stats.isFile()) return [location];
  return entriesOf(location).flatMap(({ name }) => (name === '.git' ? [] : filesUnder(join(location, name), seen)));
}

/** A tar archive holds its files' text as it is, so it is searched whole. */
function textOf(file: string): string {
  const bytes = readFileSync(file);
  return (file.endsWith('.tgz') ? gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes }) : bytes).toString();
}
