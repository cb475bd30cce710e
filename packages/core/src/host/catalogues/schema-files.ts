// The files of JSON schemas, by their URLs: on disk, under `mirrors`, in the cache, or downloaded.
import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withoutCredentials } from '../../delivery/addresses.js';
import type { Lack } from '../../delivery/remote.js';
import { Source } from '../../manifest/source.js';
import { orNothing } from '../../object/attempt.js';
import { isObject, type JsonObject, parseEmbeddedJson } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { show } from '../../object/show.js';
import { lookAt, mapsIn } from '../disk.js';
import type { Download } from '../download/cache.js';
import type { Downloads } from '../download/downloads.js';
import { isInside } from '../paths.js';
import { readSource } from '../read-source.js';
import { routeOf } from '../remote/routes.js';

export interface SchemaFileOptions {
  cwd: string;
  /** The config's folder. */
  root: string;
  mirrors: ReadonlyMap<string, string>;
  downloads: Downloads;
}

export type SchemaFile =
  /** `failure` tells why it is the cache's older copy. */
  | { state: 'read'; name: string; content: JsonObject; failure?: string }
  /** The reason names the file. */
  | { state: 'failed'; reason: string }
  | { state: 'missing' | 'unfetched' };

export function isLocal(address: string): boolean {
  return address.startsWith('file:');
}

export class SchemaFiles {
  readonly #files = new Map<string, SchemaFile>();

  /** @param isFetching the cache may be out of date, so a URL is `unfetched` until `fetch` has had it */
  constructor(
    private readonly options: SchemaFileOptions,
    private readonly isFetching: boolean,
  ) {}

  read(address: string): SchemaFile {
    return getOrCreate(this.#files, address, () => {
      if (isLocal(address)) return this.#onDisk(fileURLToPath(address));
      const route = routeOf({ kind: 'file', url: address }, this.options.mirrors);
      if (typeof route === 'string') return this.#inMirror(address, route);
      return this.isFetching ? { state: 'unfetched' } : fileOf(address, this.options.downloads.peek(route));
    });
  }

  async fetch(address: string): Promise<void> {
    const route = routeOf({ kind: 'file', url: address }, this.options.mirrors);
    if (typeof route === 'string') return;
    const fresh = fileOf(address, await this.options.downloads.get(route));
    this.#files.set(address, fresh);
    if (fresh.state !== 'failed') return;
    // Any catalogue may be out of date, and with none an outage would pass what is broken.
    const older = fileOf(address, this.options.downloads.peek(route));
    if (older.state === 'read')
      this.#files.set(address, { ...older, failure: `${fresh.reason}; the copy in the cache was used` });
  }

  #inMirror(address: string, path: string): SchemaFile {
    const { root, mirrors } = this.options;
    const location = resolve(root, path.replace(/[?#].*/s, ''));
    const folders = [...mirrors.values()].filter((mirror) => isInside(location, resolve(root, mirror)));
    if (folders.some((folder) => lookAt(resolve(root, folder)))) return this.#onDisk(location);
    const reason = `${withoutCredentials(address)} is not at hand; its mirror ${show(folders[0] ?? path)} is not there`;
    return { state: 'failed', reason };
  }

  #onDisk(location: string): SchemaFile {
    if (!lookAt(location)?.stats.isFile()) return { state: 'missing' };
    const name = relative(this.options.cwd, location);
    const { source, problem } = readSource(location, name);
    return problem ? { state: 'failed', reason: `${name}: ${problem.message}` } : parsed(source);
  }
}

function fileOf(address: string, download: Download | Lack): SchemaFile {
  if ('bytes' in download) return parsed(new Source(withoutCredentials(address), download.bytes));
  return download.cause === 'failed' ? { state: 'failed', reason: download.reason } : { state: download.cause };
}

function parsed(source: Source): SchemaFile {
  const name = source.file;
  // The limits of a manifest are too low for a file with all the definitions of a release.
  const json = parseEmbeddedJson(source.text);
  if (isObject(json)) return { state: 'read', name, content: json };
  const { maps, fault } = mapsIn(source);
  const [content] = maps;
  if (content && !fault) return { state: 'read', name, content };
  return { state: 'failed', reason: fault ?? `${name} is no JSON schema: it holds no map in JSON or YAML` };
}

/** Undefined unless it is a URL of the web, or a file of this machine. It has no fragment. */
export function addressOf(reference: string, from?: string): string | undefined {
  const url = orNothing(() => new URL(reference, from));
  if (!url) return undefined;
  url.hash = '';
  const isFile = url.protocol === 'file:' && orNothing(() => fileURLToPath(url)) !== undefined;
  return isFile || /^https?:$/.test(url.protocol) ? url.href : undefined;
}
