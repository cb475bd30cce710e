import { childOf, type Tree } from './tree.js';

export function isChart(tree: Tree, folder: string): boolean {
  return tree.kindAt(childOf(folder, 'Chart.yaml')) === 'file';
}
