// What a chart asks for by name, in its own files and in those of its subcharts. It is found with no render.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ServedApi } from '../../manifest/file.js';
import { orNothing } from '../../object/attempt.js';
import { textsIn } from '../archive.js';
import { entriesOf, lookAt } from '../disk.js';
import { ARCHIVE_NAME } from '../paths.js';

const KIND_AT_VERSION = /(?<![\w.-])([\w.-]+\/v\w+)\/([A-Z]\w*)/g;
const DOTTED_API = /(?<![\w./-])([a-z\d-]+(?:\.[a-z\d-]+)+\/v\d[a-z\d]*)(?:\/([A-Z]\w*))?/g;
/** A key of the values, as a template reads it, or as a subchart's name or alias. */
const VALUES_KEY = /(?:\bValues\)?(?:\.| +")|^[ -]*(?:name|alias): *["']?)([\w-]+)/gm;
/** They may be huge, and no template reads them. */
export const UNREAD_FOLDERS = ['.git', 'node_modules'];
const HELMS_OWN_KEYS = ['global', 'tags'];

export function kindsNamedBy(chart: string): ServedApi[] {
  return matchesIn(chart, KIND_AT_VERSION).map(([, apiVersion = '', kind]) => ({ apiVersion, kind }));
}

/** The API versions and kinds in the text that may be those of a CRD, since their group has a dot. */
export function apisNamedIn(text: string): ServedApi[] {
  return [...text.matchAll(DOTTED_API)].map(([, apiVersion = '', kind]) => ({ apiVersion, kind }));
}

/** The top-level keys that the chart reads of its values, and some words that are none. */
export function valuesNamedBy(chart: string): Set<string> {
  return new Set([...HELMS_OWN_KEYS, ...matchesIn(chart, VALUES_KEY).map(([, key = '']) => key)]);
}

export function readsValues(chart: string): boolean {
  return matchesIn(chart, /\.Values\b/g).length > 0;
}

function matchesIn(chart: string, pattern: RegExp): RegExpMatchArray[] {
  return textsOf(chart).flatMap((text) => [...text.matchAll(pattern)]);
}

/** What cannot be read is Helm's to report. */
export function textsOf(chart: string): string[] {
  return filesUnder(chart, new Set()).map((file) => orNothing(() => textOf(file)) ?? '');
}

/** Helm follows links. */
function filesUnder(location: string, seen: Set<string>): string[] {
  const found = lookAt(location);
  if (!found || seen.size === seen.add(found.real).size) return [];
  if (found.stats.isFile()) return [location];
  return entriesOf(location).flatMap(({ name }) =>
    UNREAD_FOLDERS.includes(name) ? [] : filesUnder(join(location, name), seen),
  );
}

function textOf(file: string): string {
  const bytes = readFileSync(file);
  return ARCHIVE_NAME.test(file) ? textsIn(bytes).join('\n') : bytes.toString();
}
