// The downloads of one run: from the cache, or from the network if the user allows that.
import pLimit, { type LimitFunction } from 'p-limit';
import { withoutCredentials, withoutLogin } from '../../delivery/addresses.js';
import { type Lack, notAtHand, type Remote, wholeUrlOf } from '../../delivery/remote.js';
import { LIMITS } from '../../manifest/limits.js';
import { getOrCreate } from '../../object/maps.js';
import type { ProcessContext } from '../process-context.js';
import { describeSystemError } from '../system-error.js';
import { type Absence, type CacheEntry, cacheFolderOf, type Download, DownloadCache } from './cache.js';
import { DownloadFailure, type DownloadLimits, NotThere, type Transfer } from './transports/transport.js';

const AT_ONCE = 8;
const FIXED_FILE = /^[^?#]*\/(?:releases\/download|refs\/tags|[\da-f]{40})\//;
const ID_LENGTH = 12;
const DOWNLOAD_LIMITS: DownloadLimits = { seconds: 300, idleSeconds: 30, bytes: LIMITS.fileBytes };

export interface DownloadOptions extends ProcessContext {
  allowRemote?: boolean;
  /** False if the cache is neither read nor written. */
  cache?: boolean;
  /** What a range or a branch stood for in an earlier run will not do. */
  refusesStale?: boolean;
  limits?: DownloadLimits;
  /** Called as each download starts, counting from 1. */
  onDownload?(number: number, total: number): void;
}

/** How a remote is reached. */
export interface Route extends Pick<Transfer, 'mirrorOf'> {
  /** As the repository names it. */
  named: Remote;
  /** At its mirror, if it has one. */
  remote: Remote;
}

export class Downloads {
  /** What went wrong with the cache itself. */
  readonly notices = new Set<string>();
  /** For the user and not for the report, which is the same from the cache as from the servers. */
  readonly reminders = new Set<string>();
  readonly #unfetched = new Set<string>();
  readonly #results = new Map<string, Promise<CacheEntry | DownloadFailure>>();
  readonly #shared = new Map<string, Promise<unknown>>();
  #limit: LimitFunction | undefined;
  #started = 0;

  constructor(private readonly options: DownloadOptions) {}

  /** How many of the things that were asked for `--allow-remote` would fetch. */
  get notFetched(): number {
    return this.#unfetched.size;
  }

  async get(route: Route): Promise<Download | Lack> {
    if (!this.options.allowRemote) return this.#cached(route);
    const result = await getOrCreate(this.#results, keyOf(route.remote), () => this.#download(route));
    if (result instanceof DownloadFailure) return { cause: 'failed', reason: reasonOf(route, result.message) };
    return 'missing' in result ? lackOf(route, result) : result;
  }

  /** From the cache, for one of several places that may have a thing. It does not count in `notFetched`. */
  peek(route: Route): Download | Lack {
    const entry = this.#cache?.read(keyOf(route.remote));
    const url = withoutCredentials(wholeUrlOf(route.named));
    if (typeof entry === 'object' && 'missing' in entry) return lackOf(route, entry);
    if (typeof entry === 'object' && (!this.options.refusesStale || this.#isFinal(entry, route.remote))) return entry;
    if (!entry) return notAtHand(route.named);
    const fault = entry === 'damaged' ? 'is damaged' : 'may be out of date';
    return {
      cause: 'unfetched',
      reason: `the copy of ${url} in the cache ${fault}; fetch it again with --allow-remote`,
    };
  }

  /** Whether the cache has a copy of any age. */
  holds({ remote }: Route): boolean {
    const entry = this.#cache?.read(keyOf(remote));
    return typeof entry === 'object' && 'bytes' in entry;
  }

  get #cache(): DownloadCache | undefined {
    const folder = this.options.cache === false ? undefined : cacheFolderOf(this.options);
    return folder === undefined ? undefined : new DownloadCache(folder);
  }

  #cached(route: Route): Download | Lack {
    const found = this.peek(route);
    if ('bytes' in found) return found;
    if (found.cause === 'unfetched') this.#unfetched.add(keyOf(route.remote));
    if (found.isCertain)
      this.reminders.add('what a server lacked when it was last asked may be there by now; --allow-remote asks again');
    return found;
  }

  async #download(route: Route): Promise<CacheEntry | DownloadFailure> {
    const pinned = this.#pinned(route.remote);
    if (pinned) return pinned;
    this.#limit ??= pLimit(AT_ONCE);
    try {
      return this.#keep(route.remote, await this.#limit(() => this.#transfer(route)));
    } catch (error) {
      if (!(error instanceof DownloadFailure)) throw error;
      if (!(error instanceof NotThere)) return error;
      return this.#keep(route.remote, { missing: withoutCredentials(error.message), isCertain: error.isCertain });
    }
  }

  async #transfer({ named, remote, mirrorOf }: Route): Promise<Download> {
    const { env, limits = DOWNLOAD_LIMITS, onDownload } = this.options;
    onDownload?.(++this.#started, this.#started + (this.#limit?.pendingCount ?? 0));
    const once = <Result>(key: string, work: () => Promise<Result>): Promise<Result> =>
      getOrCreate(this.#shared, key, work) as Promise<Result>;
    // A run with no network does not pay for loading an HTTP client.
    const { lookUp } = await import('./transports/index.js');
    const means = { env, limits, isMirrored: remote !== named, namedUrl: named.url, mirrorOf, once };
    return lookUp(remote, means, async (found) => {
      const { isPinned, exact } = found;
      // An entry's name must not depend on which run made it.
      const versionOf = (one: Remote): string => idOf(one) ?? found.version;
      const fetchExact = async (one: Remote): Promise<Download> =>
        this.#pinned(one) ?? this.#keep(one, { bytes: await found.fetch(), version: versionOf(one), isPinned: true });
      const bytes = exact ? (await once(keyOf(exact), () => fetchExact(exact))).bytes : await found.fetch();
      return { bytes, version: versionOf(remote), isPinned };
    });
  }

  #pinned(remote: Remote): Download | undefined {
    const entry = this.#cache?.read(keyOf(remote));
    return typeof entry === 'object' && 'bytes' in entry && this.#isFinal(entry, remote) ? entry : undefined;
  }

  /** A version in a file's path may be a branch, or a folder of one, and a sync takes no such risk. */
  #isFinal({ isPinned }: Download, { kind, url }: Remote): boolean {
    return isPinned && (kind !== 'file' || !this.options.refusesStale || FIXED_FILE.test(url));
  }

  #keep<Entry extends CacheEntry>(remote: Remote, entry: Entry): Entry {
    const cache = this.#cache;
    if (!cache && this.options.cache !== false)
      this.notices.add('downloads are not kept, since neither HOME nor KEELGUARD_CACHE is set');
    try {
      cache?.write(keyOf(remote), entry);
    } catch (error) {
      this.notices.add(
        `downloads are not kept, since ${cache?.folder} cannot be written: ${describeSystemError(error)}`,
      );
    }
    return entry;
  }
}

/**
 * By the URL that is really asked, so that one config's mirror never answers for another's. A parameter that looks
 * like a secret, such as `key`, may be what picks the file, and only a hash of the whole reaches the disk.
 */
function keyOf(remote: Remote): string {
  const url = withoutLogin(remote.url);
  const plain = {
    ...remote,
    url: remote.kind === 'file' ? url : url.replace(/\/+$/, ''),
    isInsecure: undefined,
    hasSubmodules: undefined,
  };
  const entries = Object.entries(plain).filter(([, value]) => value);
  return JSON.stringify(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The start of its commit or its digest, if it names one. */
function idOf(remote: Remote): string | undefined {
  const commit = remote.kind === 'git' && remote.revision?.kind === 'commit' ? remote.revision.text : undefined;
  return (
    (commit ?? ('digest' in remote ? remote.digest : undefined))?.replace(/^\w+:/, '').slice(0, ID_LENGTH) || undefined
  );
}

/** The same from the cache as from the server. A mirror may lag behind the server that the cluster asks. */
function lackOf(route: Route, { missing, isCertain }: Absence): Lack {
  return { cause: 'missing', reason: reasonOf(route, missing), isCertain: isCertain && route.remote === route.named };
}

function reasonOf({ named, remote }: Route, cause: string): string {
  const mirror = remote === named ? '' : ` from its mirror ${wholeUrlOf(remote)}`;
  return ['cannot download ', wholeUrlOf(named), mirror, ': ', cause].map(withoutCredentials).join('');
}
