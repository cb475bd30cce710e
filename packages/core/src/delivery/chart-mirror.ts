// A folder of charts that stands in for a Helm repository or a registry.
import { childOf, type Tree } from './tree.js';
import { newestOf } from './versions.js';

/**
 * The path of the newest archive that fits, or else of the chart's folder, which stands for any version.
 * @param range is empty for the newest
 */
export function chartInMirror(tree: Tree, name: string, range: string): string | undefined {
  const versions = tree
    .namesIn('')
    .filter((file) => file.startsWith(`${name}-`) && file.endsWith('.tgz'))
    .map((file) => file.slice(name.length + 1, -'.tgz'.length));
  // A registry's tag has "_" for the "+" of a version.
  const version = newestOf(versions, range.replace('_', '+'));
  if (version) return `${name}-${version}.tgz`;
  return tree.kindAt(childOf(name, 'Chart.yaml')) === 'file' ? name : undefined;
}
