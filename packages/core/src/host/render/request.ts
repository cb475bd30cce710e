// What can be rendered, what it is rendered with, and what comes of it.
import { join } from 'node:path';
import type { Blank } from '../../manifest/blank.js';
import type { InputPath, ManifestFile, ServedApi } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { pathIn } from '../paths.js';
import type { Dependencies } from './kustomizations.js';

/** Helm's own, for a release with no name. */
export const DEFAULT_RELEASE = 'release-name';
export const MAX_AT_ONCE = 4;

interface MarkedFolder {
  /** Or a chart's archive. */
  folder: InputPath;
  /** The name of the file that makes the folder a chart or a kustomization. */
  marker: string;
}

export interface ChartRoot extends MarkedFolder {
  kind: 'chart';
}

export interface KustomizationRoot extends MarkedFolder {
  kind: 'kustomization';
  dependencies: Dependencies;
  /** Its folder is a chart too, so it may be meant for Helm's output, which is not on disk. */
  isBesideChart: boolean;
}

/** A chart, or a kustomization that no other includes. */
export type RenderRoot = ChartRoot | KustomizationRoot;

export interface ChartRequest extends ChartRoot {
  /** The later ones win. */
  values: readonly Source[];
  release: string;
  namespace: string;
}

export type RenderRequest = ChartRequest | KustomizationRoot;

/** The cluster that charts are rendered for. */
export interface RenderTarget {
  /** A minor version, or the whole version as a cluster reports it. */
  kubernetesVersion?: string;
  /** Default: the APIs of that version, and of the CRDs at hand. */
  served?: readonly ServedApi[];
}

export interface Rendered {
  request: RenderRequest;
  /** If the render failed, a file for each `problem`, and in a check what is left. */
  files: ManifestFile[];
  /** Helm left out a hook of a type that it does not know. */
  dropsHook?: boolean;
  /** Of a chart with its dependencies, until the renders are over. */
  location?: string;
  /** For a sync: the empty parts of what it took from outside its own folder. */
  blanks?: Blank[];
}

/** The file that stands for it in a report. */
export function markerFileOf({ folder, marker }: RenderRoot): string {
  return join(folder.file, marker);
}

/** @param name of the template, from the root's folder */
export function renderedFile({ kind, folder, marker }: RenderRoot, name = marker, text = ''): ManifestFile {
  const source = new Source(join(folder.file, name), text, { isRendered: true });
  return { source, path: pathIn(folder, name), named: true, renderedFrom: kind };
}
