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
  /** The files that ignorePaths covers, where they were asked for. */
  hidden: ManifestFile[];
  /** Those that `files` does not show: folders, and what a renderer reads. */
  blanks?: Blank[];
}

/** With no kind, it is an API version whose kinds are not known. */
export interface ServedApi {
  apiVersion: string;
  kind?: string;
}

/** What a chart is rendered for. */
export interface RenderTarget {
  namespace: string;
  /** As the cluster reports it. Undefined if it does not. */
  kubernetesVersion: string | undefined;
  served: readonly ServedApi[];
}

export interface RenderedInput extends InputFiles {
  /** Each reason not to sync it. */
  doubts: string[];
  warnings: string[];
}

export interface UnrenderedInput extends InputFiles {
  /** Gives the whole input. Without it nothing is rendered, and a chart or a kustomization refuses a sync. */
  render?(target: RenderTarget): Promise<RenderedInput>;
}

export function folderOf({ path }: Pick<ManifestFile, 'path'>): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
