// The `crds` folders that a walk of a chart's folder does not come by: those of archives, and of dependencies from elsewhere.
import { childOf, isWithin, type Tree } from '../../delivery/tree.js';
import type { ManifestFile } from '../../manifest/file.js';
import { unpackChart } from '../archive-tree.js';
import { ARCHIVE_NAME, MANIFEST_NAME } from '../paths.js';
import type { Chart } from './chart.js';
import { CRDS_FOLDER } from './chart-apis.js';

const SUBCHART = /^(?:charts\/[^/]+\/)*charts\/[^/]+$/;

export function unwalkedCrdsOf(chart: Chart): ManifestFile[] {
  return [...chart.files]
    .filter(([name, { tree, path }]) => ARCHIVE_NAME.test(name) || tree !== chart.tree || !isWithin(path, chart.path))
    .flatMap(([name, { tree, path }]) => crdsAt(tree, path, name));
}

/** @param name is its path in the chart that holds it */
function crdsAt(tree: Tree, path: string, name = path): ManifestFile[] {
  if (tree.kindAt(path) === 'folder') return tree.namesIn(path).flatMap((entry) => crdsAt(tree, childOf(path, entry)));
  const unpacked = SUBCHART.test(name) && ARCHIVE_NAME.test(name) && unpackChart(tree, path);
  if (unpacked) return ['crds', 'charts'].flatMap((folder) => crdsAt(unpacked, folder));
  return CRDS_FOLDER.test(name) && MANIFEST_NAME.test(name) ? [tree.read(path)] : [];
}
