import { KUSTOMIZATION_NAMES } from '../manifest/recognize.js';
import { Written } from '../manifest/written.js';
import { writtenIn } from './declared.js';
import { childOf, type Tree } from './tree.js';

export interface KustomizationFile {
  path: string;
  /** Undefined if it does not parse. */
  content: Written | undefined;
}

export function kustomizationIn(tree: Tree, folder: string): KustomizationFile | undefined {
  const path = KUSTOMIZATION_NAMES.map((name) => childOf(folder, name)).find((one) => tree.kindAt(one) === 'file');
  if (path === undefined) return undefined;
  const documents = writtenIn(tree.read(path));
  return { path, content: documents && (documents[0] ?? new Written({})) };
}
