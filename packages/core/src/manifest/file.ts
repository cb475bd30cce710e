import type { KubeObject } from '../object/identity.js';
import type { JsonObject } from '../object/json.js';
import type { Blank } from './blank.js';
import type { Entry, InputFinding } from './read.js';
import type { SkipReason } from './recognize.js';
import type { Source } from './source.js';
import type { Unknowns } from './unknowns.js';
import type { Place, Tracer } from './written.js';

/** A file or folder of the input, under its three names. */
export interface InputPath {
  /** As the user would spell it. */
  file: string;
  /** From the config's folder, with "/": what the config's patterns match. */
  path: string;
  /** The same however the file is reached. The system resolves its links, since Node's own way takes `..` as text. */
  real: string;
}

/** A Flux or Argo CD object that delivers others. */
export interface Deliverer {
  kind: string;
  namespace?: string;
  name: string;
}

export interface ManifestFile {
  source: Source;
  /** From the config's folder, with "/": what the config's patterns match. */
  path: string;
  /** Its real path, if its text is that of a file on disk. */
  real?: string;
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
  problem?: InputFinding;
  /** For its objects that name none. It wins over the user's choice. */
  namespace?: string;
  /** The labels with which its installer creates that namespace, though no manifest has them. */
  namespaceLabels?: JsonObject;
  /** Outermost first. */
  via?: readonly Deliverer[];
  /** The name or the address of its cluster, if that is not the one that holds its deliverer. */
  destination?: string;
  /** Its set is a cluster that is surely no other. */
  isOwnCluster?: boolean;
  /** The tag or the commit that its source is pinned to. */
  pin?: string;
  /** It is there if the file is a part of a download, and so has no line in the repository. */
  download?: {
    /** Where the repository declares the nearest object that delivers it. */
    declaredAt(): Place | undefined;
    /** Whether the nearest one is known to use server-side apply. */
    isAppliedServerSide(): boolean;
    /** Those of the files of the objects that deliver it. */
    paths: readonly string[];
  };
  /** What sends its objects to the cluster, if that is known. */
  installer?: 'Helm' | 'Flux' | 'Argo CD' | 'Argo CD, client-side';
  /** The path of the chart that it is a part of, if nothing delivers that. */
  chart?: string;
  /** Its installer deletes and creates an object that it cannot update. */
  isRecreated?: boolean;
  /** Whether its chart gives the object another name in each upgrade. */
  isNamedAnew?(object: KubeObject): boolean;
  /** Its variables are filled in already. */
  isFilled?: boolean;
  /** What Flux's postBuild did to its one object. */
  substitution?: {
    /** Why a placeholder is still there. */
    whyLeft: string;
    /** The object with its placeholders. */
    before?: KubeObject;
  };
  unknowns?: Unknowns;
  /** It is what is left of a render that failed, so the objects that it refers to may be among the rest. */
  isPartial?: boolean;
  /** That rest is known to be Secrets. */
  lacksOnlySecrets?: boolean;
  /** The names of the releases and applications of its cluster that gave no objects. */
  unrendered?: readonly string[];
  /** For a rendered file, finds where its values are written. */
  tracer?: Tracer;
  /** What was found about its objects before they were judged, by `entryKey`, or about `THE_FILE`. */
  remarks?: ReadonlyMap<string, readonly InputFinding[]>;
  /** By `entryKey`. The others only serve to judge those by. Default: all. */
  reported?: ReadonlySet<string>;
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

export const THE_FILE = '';

/** Tells an object from the others of its file. */
export function entryKey({ document, path }: Pick<Entry, 'document' | 'path'>): string {
  return [document.start, ...path].join('/');
}

export function isReported({ reported }: ManifestFile, entry: Pick<Entry, 'document' | 'path'>): boolean {
  return !reported || reported.has(entryKey(entry));
}

export function folderOf({ path }: Pick<ManifestFile, 'path'>): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function isFor(kubernetesVersion: string, file: ManifestFile): boolean {
  return (file.kubernetesVersion ?? kubernetesVersion) === kubernetesVersion;
}
