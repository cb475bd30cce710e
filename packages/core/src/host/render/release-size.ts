// How large the Secret is in which Helm keeps a release: its chart without the subcharts, its values and its manifest.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { constants, gzipSync } from 'node:zlib';
import { mergedValues } from '../../delivery/merge-values.js';
import type { InputFinding } from '../../manifest/read.js';
import { Source } from '../../manifest/source.js';
import { orNothing } from '../../object/attempt.js';
import { tooLong, under } from '../../object/finding.js';
import type { Json } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { MIB } from '../../object/sizes.js';
import { stringifyJson } from '../../object/stringify.js';
import { releaseSize } from '../../rules/installer/rules.js';
import { entriesIn } from '../archive.js';
import { entriesOf, lookAt, mapsIn } from '../disk.js';
import { CHART_FILE, VALUES_FILE } from '../paths.js';
import { CRDS_FOLDER } from './chart-apis.js';
import type { ReadyChart } from './chart-renders.js';
import { ignoredIn } from './helm-ignore.js';

interface ChartFile {
  name: string;
  size: number;
  read(): Uint8Array;
}

const MAX_SECRET_BYTES = MIB;
/** What cannot be compressed grows by a third in base64, and by a little for its name. */
const MAX_GROWTH = 1.5;

/** A clone's history is no part of the chart that is published. */
const NEVER_STORED = ['/charts/', '.git', 'templates/.?*'];

const listings = new WeakMap<ReadyChart, ChartFile[]>();
/** By render, since a cluster asks for the same one in each pass. */
const verdicts = new WeakMap<ReadonlyMap<string, string>, InputFinding[]>();

/**
 * @param texts are what each template gave
 * @param values are those given besides the chart's own
 */
export function checkReleaseSize(
  chart: ReadyChart,
  texts: ReadonlyMap<string, string>,
  values: readonly Source[],
): InputFinding[] {
  return getOrCreate(verdicts, texts, () => weigh(chart, texts, values));
}

function weigh(chart: ReadyChart, texts: ReadonlyMap<string, string>, values: readonly Source[]): InputFinding[] {
  const files = getOrCreate(listings, chart, () => storedFilesOf(chart.location));
  const manifest = [...texts].flatMap(([name, text]) =>
    CRDS_FOLDER.test(name) ? [] : `---\n# Source: ${name}\n${text}`,
  );
  const sizes = [
    ...files.map(({ size }) => size),
    ...[...manifest, ...values.map(({ text }) => text)].map((text) => Buffer.byteLength(text)),
  ];
  if (sizes.reduce((sum, size) => sum + size, 0) * MAX_GROWTH <= MAX_SECRET_BYTES) return [];

  const config = mergedValues(values.map((source) => mapsIn(source).maps[0]));
  const release = stringifyJson({ chart: files.map(asStored), config, manifest: manifest.join('') });
  const bytes = Math.ceil(gzipSync(release, { level: constants.Z_BEST_COMPRESSION }).length / 3) * 4;
  if (bytes <= MAX_SECRET_BYTES) return [];
  const message = `Helm cannot store this release, which takes about ${Math.ceil(bytes / 1024)} KiB compressed, where a Secret holds ${MAX_SECRET_BYTES / 1024} KiB`;
  return [under(releaseSize, tooLong([], message))];
}

/** Two files are kept as what they say, and so without their comments. */
function asStored({ name, read }: ChartFile): Json {
  const bytes = orNothing(read) ?? new Uint8Array();
  if (name === CHART_FILE || name === VALUES_FILE) return mapsIn(new Source(name, bytes)).maps;
  return { name, data: Buffer.from(bytes).toString('base64') };
}

function storedFilesOf(location: string): ChartFile[] {
  if (lookAt(location)?.stats.isFile())
    return entriesIn(readFileSync(location))
      .map(({ name, data }): ChartFile => ({ name: name.replace(/^[^/]+\//, ''), size: data.length, read: () => data }))
      .filter(({ name }) => !name.startsWith('charts/'));
  const ignores = ignoredIn(location, NEVER_STORED);
  const filesIn = (folder: string, above: readonly string[]): ChartFile[] =>
    entriesOf(join(location, folder)).flatMap((entry) => {
      const [name, path] = [folder + entry.name, join(location, folder, entry.name)];
      const found = lookAt(path);
      const isFolder = found?.stats.isDirectory() === true;
      if (!found || above.includes(found.real) || ignores(name, isFolder)) return [];
      if (isFolder) return filesIn(`${name}/`, [...above, found.real]);
      return { name, size: Number(found.stats.size), read: () => readFileSync(path) };
    });
  return filesIn('', []);
}
