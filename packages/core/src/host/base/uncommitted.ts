// What the base needs but no commit holds is taken from the working tree, where the change cannot have touched it.
import { copyFileSync, lstatSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { canonicalJson } from '../../object/json.js';
import { MIB } from '../../object/sizes.js';
import { isFile, lookAt, mapsAt } from '../disk.js';
import { CHART_FILE, isInside, MANIFEST_NAME } from '../paths.js';
import type { Revision } from './revision.js';

const IN_CHARTS = /^(.*?\/|)charts\/[^/]*\/?$/;

export function lendUncommitted(revision: Revision, unchangedSubmodules: readonly string[], top: string): void {
  const lend = (path: string, give: (from: string, to: string) => void): void => {
    const to = join(top, path.replace(/\/$/, ''));
    const folder = lookAt(dirname(to))?.real;
    // A link of the base must not lead the write out of the copy.
    if (folder && isInside(folder, top) && !lstatSync(to, { throwIfNoEntry: false }))
      give(join(revision.top, path), to);
  };
  const link = (from: string, to: string): void => symlinkSync(from, to, 'junction');

  for (const path of unchangedSubmodules) lend(path, link);
  for (const path of revision.ignoredPaths()) {
    const chart = IN_CHARTS.exec(path)?.[1];
    if (chart !== undefined && isFile(join(top, chart, CHART_FILE))) {
      if (dependenciesOf(join(top, chart)) === dependenciesOf(join(revision.top, chart))) lend(path, link);
    } else if (isSetting(join(revision.top, path))) lend(path, copyFileSync);
  }
}

function dependenciesOf(chart: string): string {
  const files = [CHART_FILE, 'Chart.lock', 'requirements.yaml'];
  return canonicalJson(files.map((name) => mapsAt(join(chart, name))[0]?.dependencies ?? null));
}

/** True for a file such as a generator's `.env`. A manifest that git ignores is generated, and would be compared with itself. */
function isSetting(location: string): boolean {
  const stats = lookAt(location)?.stats;
  return stats?.isFile() === true && stats.size <= MIB && !MANIFEST_NAME.test(location);
}
