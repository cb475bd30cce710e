// The names that give a file or a folder its meaning, and how paths are compared.
import { join, relative, resolve, sep } from 'node:path';
import type { InputPath } from '../manifest/file.js';

export const STDIN_PATH = '-';
export const STDIN_NAME = '<stdin>';
export const MANIFEST_NAME = /\.(?:ya?ml|json)$/i;
export const CHART_FILE = 'Chart.yaml';
export const ARCHIVE_NAME = /\.tgz$/;
export const VALUES_FILE = 'values.yaml';
/** The folders of a chart that Helm reads objects from. */
export const CHART_FOLDERS: readonly string[] = ['templates', 'crds', 'charts'];

export function isWalked(folderName: string): boolean {
  return !folderName.startsWith('.') && folderName !== 'node_modules';
}

export function isInside(path: string, folder: string): boolean {
  return `${path}${sep}`.startsWith(join(folder, sep));
}

/** The `path` of a file that is named from the working folder. */
export function pathOf(file: string, { root, cwd }: { root: string; cwd: string }): string {
  return wayFrom(root, resolve(cwd, file));
}

/** A relative path, with "/". */
export function wayFrom(folder: string, location: string): string {
  return relative(folder, location).split(sep).join('/');
}

export function pathIn({ path }: InputPath, name: string): string {
  return path ? `${path}/${name}` : name;
}
