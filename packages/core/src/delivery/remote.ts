// What a repository names but does not hold, and what comes of asking for it.
import { withoutCredentials } from './addresses.js';
import type { Tree } from './tree.js';

/** A `name` may be a branch, a tag, a commit or a range of versions, as in Argo CD. */
export interface GitRevision {
  kind: 'branch' | 'tag' | 'commit' | 'semver' | 'name';
  text: string;
}

export interface RemoteRepository {
  kind: 'git';
  url: string;
  /** Default: the default branch. */
  revision?: GitRevision;
  /** Its submodules are fetched too. */
  hasSubmodules?: boolean;
}

/** Which of a registry's manifests is meant, and how the registry is reached. */
interface InRegistry {
  /** Such as `sha256:...`. It wins over the version. */
  digest?: string;
  /** Only the tags that match this regular expression count for a range. */
  tagFilter?: string;
  /** The registry speaks plain HTTP. */
  isInsecure?: boolean;
}

export interface RemoteChart extends InRegistry {
  kind: 'chart';
  /** Of a Helm repository, or with `oci://` of the registry's folder that holds the chart. */
  url: string;
  name: string;
  /** A version, a range or a registry's tag. Empty for the newest version. */
  version: string;
  /** In a registry, the version is a range over every tag. Helm asks for a whole version as a tag, and lists none like `v1.2.3`. */
  weighsAllTags?: boolean;
}

export interface RemoteArtifact extends InRegistry {
  kind: 'artifact';
  /** With `oci://`. */
  url: string;
  /** Default: `latest`. */
  tag?: string;
  /** It wins over the tag. */
  range?: string;
  /** That of the layer. Default: the first layer. */
  mediaType?: string;
}

export interface RemoteFile {
  kind: 'file';
  url: string;
}

export type Remote = RemoteRepository | RemoteChart | RemoteArtifact | RemoteFile;

/** Why a remote is not at hand. */
export interface Lack {
  /** `unfetched`: nobody was asked for it. `missing`: the server has no such thing. `failed`: any other end of a download. */
  cause: 'unfetched' | 'missing' | 'failed';
  /** It names the URL and the cause, or how to supply it. It holds no credential. */
  reason: string;
  /** The cluster would not get it either. */
  isCertain?: boolean;
}

/** `path` is that of a chart's folder or archive, or of a file. For a repository or an artifact it is "". */
export type Obtained =
  { tree: Tree; path: string; lack?: undefined } | { tree?: undefined; path?: undefined; lack: Lack };

/** The chart's own, for a chart. The query of its repository's URL is left out. */
export function wholeUrlOf(remote: Remote): string {
  return remote.kind === 'chart' ? `${remote.url.replace(/\/*(?:\?[^@]*)?$/, '')}/${remote.name}` : remote.url;
}

/** For what is neither in the cache nor under `mirrors`. */
export function notAtHand(remote: Remote): Lack {
  const url = withoutCredentials(wholeUrlOf(remote));
  return {
    cause: 'unfetched',
    reason: `${url} is not at hand; fetch it with --allow-remote, or name a copy of it under mirrors`,
  };
}

/** Whether a tag names one version, as `v1.2.3` and `shop-1.2.3` do. One such as `v1` or `stable` is meant to move. */
export function isWholeVersion(tag: string): boolean {
  return /(?:^|[-_/@])v?\d+\.\d+\.\d+(?:$|[-+_.])/.test(tag);
}
