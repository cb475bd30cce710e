// What Flux and Argo CD ask of Kustomize and Helm, and what comes back. The host runs them.
import type { ManifestFile, ServedApi } from '../manifest/file.js';
import type { InputFinding } from '../manifest/read.js';
import type { Unknowns } from '../manifest/unknowns.js';
import type { Place, Written } from '../manifest/written.js';
import type { FieldPath } from '../object/field-path.js';
import type { Tree } from './tree.js';

export interface KustomizeBuild {
  tree: Tree;
  folder: string;
  /** Stands in for the folder's own kustomization, which need not exist. Nothing is written into the tree. */
  kustomization?: Written;
  /** As under Flux, where Kustomize may not run Helm, so that `helmCharts` fail. */
  refusesCharts?: boolean;
}

/** One of Helm's `--set` flags. */
export interface ValueSetting {
  flag: 'set' | 'set-string';
  /** In Helm's notation, such as `image.tag` or `hosts[0]`. */
  name: string;
  /** A string, with its commas escaped as Helm wants them. */
  value: Written;
}

export interface ChartBuild {
  tree: Tree;
  /** A chart's folder or its archive. */
  chart: string;
  release: string;
  namespace: string;
  /** `install`, as Flux does, sees only the cluster's APIs. `template`, as Argo CD does, sees Helm's own list too. */
  mode: 'install' | 'template';
  /** Stands in for the chart's values.yaml. The later ones win. */
  defaults?: readonly Written[];
  /** Maps. The later ones win. */
  values: readonly Written[];
  /** They win over `values`. */
  settings?: readonly ValueSetting[];
  /** Kustomizations with no resources, each run on the output in turn. */
  postRenderers?: readonly Written[];
  /** In place of the cluster's. */
  kubeVersion?: string;
  apiVersions?: readonly string[];
  /** Those of the CRDs that its cluster gets from elsewhere. It is called only for a chart that asks for APIs. */
  deliveredApis?(isAskedFor: (group: string) => boolean): readonly ServedApi[];
  /** Asked for a chart that tests for the CRDs of others, and has none. If true it gives nothing, and is built again later. */
  waitsForCrds?(): boolean;
  skipsCrds?: boolean;
  skipsSchema?: boolean;
  /** Which hooks are left out. */
  skipsHooks?: 'all' | 'tests';
  /** Its output is only reported, so a name that differs in each render gets a stand-in. */
  steadiesNames?: boolean;
  /** Which of the values are not known. A failure that they may cause is not certain. */
  unknowns?: Unknowns;
}

export interface BuildFailure {
  message: string;
  /** False if it only lacks what Keelguard does not fetch or run, or cannot know. */
  isCertain: boolean;
  /** What it lacks was asked for, and could not be downloaded. */
  isOfDownload?: boolean;
  /** Where the cause is written, if that is known. */
  place?: Place;
  /** The path in the values of what the chart's schema refuses. */
  refusedValue?: FieldPath;
  /** Helm refuses the name of the release. */
  isOfReleaseName?: boolean;
  /** The chart was rendered all the same. */
  isRendered?: boolean;
}

export interface Built {
  /**
   * A chart gives a file for each template, and a kustomization one for each object, in Kustomize's own spelling.
   * After a failure, they are what can still be checked.
   */
  files: ManifestFile[];
  /** The real paths of the files that it drew on, or would have. */
  inputs: readonly string[];
  failures: readonly BuildFailure[];
  /** About the release as a whole, if Helm is to install it. */
  warnings?: readonly InputFinding[];
}

/** A file of another tree, or text that is written nowhere. */
export type Copy = { tree: Tree; path: string } | { text: string };

/** Equal builds run once. None of these throws for a fault of the repository. */
export interface Builder {
  kustomize(build: KustomizeBuild): Promise<Built>;
  helm(build: ChartBuild): Promise<Built>;
  /** A tree of these files, by their paths in it. */
  compose(files: ReadonlyMap<string, Copy>): Tree;
}
