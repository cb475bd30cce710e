import type { RuleFinding } from '../object/finding.js';
import type { Blank } from './blank.js';
import type { SkipReason } from './recognize.js';
import type { Source } from './source.js';

export interface ManifestFile {
  source: Source;
  /** From the config's folder, with "/": what the config's patterns match. */
  path: string;
  /** The cluster that it is for, if that does not follow from the config's `sets`. */
  set?: string;
  /** What it was rendered from, if it was. */
  renderedFrom?: 'chart' | 'kustomization';
  /** The release that its chart was rendered for. A check against another one passes over it. */
  kubernetesVersion?: string;
  /** The user named the file, so everything in it is meant to be a manifest. */
  named: boolean;
  /** For standard input and other pipes, where no text means that the program before it failed. */
  mustHaveDocument?: boolean;
  /** Why the file has no text. */
  problem?: RuleFinding;
}

export interface Skipped {
  file: string;
  /** Undefined for a whole file or folder. */
  line?: number;
  reason: SkipReason;
}

export interface InputFiles {
  files: ManifestFile[];
  skipped: Skipped[];
  /** The files that ignorePaths covers, if they were read. */
  hidden: ManifestFile[];
  /** The blanks that are not among `files`: empty folders, and files that only a renderer reads. */
  blanks?: Blank[];
  /** Links that cannot be followed and are not named as manifests are, each with its `problem`. */
  brokenLinks?: ManifestFile[];
}

/** With no kind, it is an API version whose kinds are not known. */
export interface ServedApi {
  apiVersion: string;
  kind?: string;
}

export function folderOf({ path }: Pick<ManifestFile, 'path'>): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function isFor(kubernetesVersion: string, file: ManifestFile): boolean {
  return (file.kubernetesVersion ?? kubernetesVersion) === kubernetesVersion;
}
