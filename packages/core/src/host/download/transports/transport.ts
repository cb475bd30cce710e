// What each way to download has to do, and what it is lent for that.
import type { Remote } from '../../../delivery/remote.js';
import type { Environment } from '../../process-context.js';

export interface DownloadLimits {
  /** For one download, with its lookup. */
  seconds: number;
  /** For a server that sends nothing. */
  idleSeconds: number;
  bytes: number;
}

export interface Transfer {
  /** A private folder, which goes when the download ends. */
  folder: string;
  /** The user's, with their credentials and proxies. */
  env: Environment;
  limits: DownloadLimits;
  /** Aborted with a `DownloadFailure` at a limit. */
  signal: AbortSignal;
  /** The URL is the config's, and not a manifest's. */
  isMirrored: boolean;
  /** The remote's URL as the manifest has it. */
  namedUrl: string;
  /** The URL or the absolute path that stands for a URL which a server names in turn. */
  mirrorOf(url: string): string | undefined;
  /** For what the downloads of one run share, such as a repository's index. */
  once<Result>(key: string, work: () => Promise<Result>): Promise<Result>;
}

/** What a remote stands for at present. */
export interface Found {
  /** Such as a chart's version, a tag or a branch. Reports name the files by it. */
  version: string;
  /** It will stand for nothing else, so it is never looked up again. */
  isPinned: boolean;
  /** The same by its version, commit or digest. If the cache has that, nothing is fetched. */
  exact?: Remote;
  /**
   * A file as it is, and all else as a gzipped tar archive.
   * @throws DownloadFailure
   */
  fetch(): Promise<Uint8Array>;
}

/** Its message is the cause alone, without the remote's URL. */
export class DownloadFailure extends Error {}

/** The server answered that it has no such thing. */
export class NotThere extends DownloadFailure {
  readonly isCertain: boolean;

  /** It is not certain if the server might say so to hide what the user may not see. */
  constructor(message: string, { isCertain = true } = {}) {
    super(message);
    this.isCertain = isCertain;
  }
}
