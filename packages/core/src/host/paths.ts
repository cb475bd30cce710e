// The names that give a file or a folder its meaning, and how paths are compared.
import { join, relative, resolve, sep } from 'node:path';

export const STDIN_PATH = '-';
export const STDIN_NAME = '<stdin>';
export const MANIFEST_NAME = /\.(?:ya?ml|json)$/i;
export const CHART_FILE = 'Chart.yaml';
/** The folders of a chart that Helm reads objects from. */
export const CHART_FOLDERS: readonly string[] = ['templates', 'crds', 'charts'];
/** Just as Kustomize spells them. `isKustomizationFile` takes any letter case, since a near miss is no manifest either. */
export const KUSTOMIZATION_NAMES: readonly string[] = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** A file or folder of the input, under its three names. */
export interface InputPath {
  /** As the user would spell it. */
  file: string;
  /** From the config's folder, with "/": what the config's patterns match. */
  path: string;
  /** The same however the file is reached. The system resolves its links, since Node's own way takes `..` as text. */
  real: string;
}

export function isWalked(folderName: string): boolean {
  return !folderName.startsWith('.') && folderName !== 'node_modules';
}

export function isInside(path: string, folder: string): boolean {
  return `${path}${sep}`.startsWith(join(folder, sep));
}

/** The `path` of a file that is named from the working folder. */
export function pathOf(file: string, { root, cwd }: { root: string; cwd: string }): string {
  return relative(root, resolve(cwd, file)).split(sep).join('/');
}

export function pathIn({ path }: InputPath, name: string): string {
  return path ? `${path}/${name}` : name;
}
