// Reads what Helm has written to --output-dir.
import { readFileSync, statSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { LIMITS } from '../../manifest/limits.js';
import { MIB } from '../../object/sizes.js';
import { entriesOf } from '../disk.js';
import { CHART_FILE } from '../paths.js';
import { RenderFailure } from './failure.js';

const HEADING = /^---\n# Source: [^/\n]+\/(.+)\n/m;
const WRITTEN = /(?<=^wrote ).+/gm;

/**
 * What each template gave, by its path in the chart.
 * @param log is Helm's standard output, which has the files in the order of an install
 * @throws RenderFailure
 */
export function readChartOutput(folder: string, log: string): Map<string, string> {
  const unread = new Set(filesIn(folder));
  if ([...unread].reduce((sum, file) => sum + statSync(file).size, 0) > LIMITS.fileBytes)
    throw new RenderFailure(`helm wrote more than the limit of ${LIMITS.fileBytes / MIB} MiB`);
  const logged = (log.match(WRITTEN) ?? []).map(normalize).filter((file) => unread.delete(file));
  return splitByTemplate([...logged, ...unread].map((file) => readFileSync(file, 'utf8')).join(''));
}

function filesIn(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name),
  );
}

/** @param output is what Helm prints, or the files that it writes, joined */
export function splitByTemplate(output: string): Map<string, string> {
  const [unheaded = '', ...rest] = output.split(HEADING);
  const texts = new Map<string, string>(unheaded.trim() ? [[CHART_FILE, unheaded]] : []);
  for (let at = 0; at < rest.length; at += 2) {
    const [template = '', text = ''] = rest.slice(at, at + 2);
    const earlier = texts.get(template);
    texts.set(template, earlier === undefined ? text : `${earlier}---\n${text}`);
  }
  return texts;
}
