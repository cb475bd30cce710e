// The files that a source gives: this repository, a revision of it, a mirror, or an artifact that is made of those.
import type { InputPath, ManifestFile } from '../manifest/file.js';

/** Paths are from its top, with "/", and the top itself is "". It can still be read when the renders are over. */
export interface Tree {
  /** Where a renderer finds it on disk. */
  readonly top: string;
  /** For a tag or a commit: its name, and the working tree of the same repository. */
  readonly pin?: { name: string; working: Tree };
  /** Undefined also for what the source leaves out, and for a link that leads out of it. */
  kindAt(path: string): 'file' | 'folder' | undefined;
  /** Sorted. */
  namesIn(folder: string): string[];
  /** The same file each time. One that cannot be opened has a `problem`. */
  read(path: string): ManifestFile;
  /** What the user knows it as. For a copy, that is the original. */
  nameOf(path: string): InputPath;
  /** For a file that is not on disk for good, and may be no text. */
  bytesAt?(path: string): Uint8Array | undefined;
  isLink?(path: string): boolean;
  /** Whether git ignores it and does not track it, so that it is only in this working tree. Undefined if git cannot tell. */
  isGitIgnored?(path: string): boolean | undefined;
  /** For what is in the repository, but not in the source. */
  whyLeftOut?(path: string): string | undefined;
  /** For what the source may well have, though this copy of it does not. */
  unfetched?(path: string): Unfetched | undefined;
}

export interface Unfetched {
  /** It says how to get it. */
  reason: string;
  /** The one that it lies in. */
  submodule?: string;
}

/** Joins the parts, and resolves `.` and `..`. Undefined if that leads out of the tree. */
export function treePath(...parts: string[]): string | undefined {
  const names: string[] = [];
  for (const name of parts.join('/').split('/')) {
    if (name === '..' && names.pop() === undefined) return undefined;
    if (name !== '..' && name !== '.' && name !== '') names.push(name);
  }
  return names.join('/');
}

export function childOf(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '' || `${path}/`.startsWith(`${folder}/`);
}

/** The names that both paths start with. */
export function sharedNames(one: string, other: string): string[] {
  const [names, theirs] = [one.split('/'), other.split('/')];
  const differs = names.findIndex((name, index) => name !== theirs[index]);
  return differs < 0 ? names : names.slice(0, differs);
}
