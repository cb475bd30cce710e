import type { ServedApi } from '../../manifest/file.js';

export interface RenderOptions {
  /** Helm's values files. */
  values?: readonly string[];
  release?: string;
  allowRemote?: boolean;
  namespace?: string;
  /** Wins over the config's. */
  kubernetesVersion?: string;
  /** A cluster's. Default: those of the version, and of the CRDs at hand. */
  served?: readonly ServedApi[];
  /** As each chart or kustomization starts, counting from 1. */
  onRender?(number: number, total: number): void;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where the renderers run. */
export interface Origin {
  cwd: string;
  /** Its PATH has the renderers. */
  env?: Environment;
}
