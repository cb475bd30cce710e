// A chart of a Helm repository that has an index. `helm pull` would read the whole index again for each chart, pass
// a wrong digest, know nothing of `mirrors`, and follow a redirect to another port with the user's password.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { isUrl } from '../../../delivery/addresses.js';
import type { RemoteChart } from '../../../delivery/remote.js';
import { isOneVersion, newestOf } from '../../../delivery/versions.js';
import { Source } from '../../../manifest/source.js';
import { type JsonObject, stringAt } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import { describeSystemError } from '../../system-error.js';
import { isDigest, verifyChart, verifyDigest } from './content.js';
import { accessOf, addedRepository, loginAdvice, repositoryAround } from './helm-config.js';
import { HelmIndex, type IndexEntry } from './helm-index.js';
import { archiveByPlugin, indexByPlugin } from './helm-plugin.js';
import { type HttpRequest, isSameServer, loginIn, request } from './http.js';
import { noSuchVersion } from './missing.js';
import { chartAtReference, isOciUrl, splitReference } from './oci.js';
import { DownloadFailure, type Found, NotThere, type Transfer } from './transport.js';

const HTTP = /^https?:/i;
const OF_GIT = /^(?:ssh|git|file):/i;

/** @throws DownloadFailure */
export async function findIndexedChart(remote: RemoteChart, transfer: Transfer): Promise<Found> {
  const { url, name } = remote;
  if (remote.digest)
    throw new DownloadFailure('it is pinned by the digest of a manifest, which only an OCI registry can give');
  const repository = new HelmRepository(url, transfer);
  const index = await transfer.once(`index ${url.replace(/\/+$/, '')}`, () => repository.index());
  const entries = index.versionsOf(name);
  if (entries.length === 0)
    throw new NotThere(`the repository has no chart ${show(name)}${didYouMean(name, index.names())}`);
  const versions = entries.map(({ version }) => version);
  // A mirror may be asked for a registry's tag, which has "_" for "+".
  const wanted = remote.version.replaceAll('_', '+');
  const version = newestOf(versions, wanted);
  const entry = entries.find((one) => one.version === version);
  if (!entry) throw new NotThere(noSuchVersion(remote.version, versions));
  return {
    version: entry.version,
    isPinned: isOneVersion(wanted),
    exact: isOneVersion(entry.version) ? { kind: 'chart', url, name, version: entry.version } : undefined,
    fetch: () => repository.archiveOf(entry),
  };
}

class HelmRepository {
  /** It ends with a slash. */
  readonly #base: URL;
  readonly #added: JsonObject | undefined;

  constructor(
    url: string,
    private readonly transfer: Transfer,
  ) {
    this.#added = addedRepository(url, transfer.env);
    if (!URL.canParse(url) || !(/^https?:\/\//i.test(url) || this.#added))
      throw new DownloadFailure('it is no http://, https:// or oci:// URL, nor one that "helm repo add" has added');
    // A plugin gets nothing that a manifest has written.
    this.#base = new URL(HTTP.test(url) ? url : stringAt(this.#added, 'url'));
    this.#base.pathname = this.#base.pathname.replace(/\/*$/, '/');
  }

  async index(): Promise<HelmIndex> {
    const bytes =
      this.#added && !HTTP.test(this.#base.protocol)
        ? await indexByPlugin(this.#added, this.transfer)
        : await this.#get(this.#resolve('index.yaml'), 'index.yaml');
    return new HelmIndex(new Source('index.yaml', bytes).text);
  }

  async archiveOf(entry: IndexEntry): Promise<Uint8Array> {
    if (!entry.url || !URL.canParse(entry.url, this.#base.href))
      throw new DownloadFailure(`the index has no URL for version ${show(entry.version)}`);
    const digest = entry.digest.toLowerCase().replace(/^(?!\w+:)/, 'sha256:');
    const place = this.#placeOf(entry);
    const { bytes, manifestDigest } =
      typeof place === 'string' && isOciUrl(place)
        ? await chartAtReference(place, entry.version, this.transfer)
        : { bytes: await this.#read(place), manifestDigest: undefined };
    verifyChart(bytes);
    // Some servers put a placeholder or another kind of hash there.
    if (isDigest(digest) && digest !== manifestDigest) verifyDigest(bytes, digest, 'by the index, the archive');
    return bytes;
  }

  /** A URL object is the repository's word, and a string is a registry's reference or a mirror's path. */
  #placeOf({ url: reference, version }: IndexEntry): URL | string {
    const url = this.#resolve(reference);
    if (!URL.canParse(reference) && url.host === this.#base.host) return url;
    if (pathWithin(url, this.#base) !== undefined && url.protocol === this.#base.protocol) return url;
    const { namedUrl, isMirrored, mirrorOf } = this.transfer;
    const isOfNamed = isMirrored && !isOciUrl(url.href) && URL.canParse(namedUrl);
    const path = isOfNamed ? pathWithin(url, new URL(namedUrl)) : undefined;
    if (path !== undefined) return this.#resolve(`./${path}`);
    const mirror = isOciUrl(url.href) ? mirrorOfReference(url.href, version, mirrorOf) : mirrorOf(url.href);
    if (mirror === undefined) return isOciUrl(url.href) ? url.href : url;
    if (isOciUrl(mirror) || !isUrl(mirror)) return mirror;
    if (URL.canParse(mirror) && !OF_GIT.test(mirror)) return new URL(mirror);
    throw new DownloadFailure(`the archive at ${url.href} has the mirror ${mirror}, which cannot serve a file`);
  }

  /** As in Helm, a relative URL gets the query of the repository's. */
  #resolve(reference: string): URL {
    const url = new URL(reference, this.#base);
    if (!URL.canParse(reference) && url.host === this.#base.host) url.search = this.#base.search || url.search;
    return url;
  }

  async #read(place: URL | string): Promise<Uint8Array> {
    if (typeof place === 'string') return readMirrored(place);
    if (HTTP.test(place.protocol)) return this.#get(place, 'the archive', { isRaw: true });
    const path = pathWithin(place, this.#base);
    if (this.#added && place.protocol === this.#base.protocol && path !== undefined)
      return archiveByPlugin(place.href, this.#added, this.transfer);
    throw new DownloadFailure(`the index names the archive by a ${place.protocol}// URL outside the repository`);
  }

  async #get(url: URL, what: string, options: HttpRequest = {}): Promise<Buffer> {
    const isOwn = isSameServer(url, this.#base);
    const own = accessOf(this.#added);
    const other = isOwn ? undefined : repositoryAround(url, this.transfer.env);
    const { authorization, tls } = isOwn
      ? { ...own, authorization: loginIn(this.#base) ?? own.authorization }
      : { tls: { ca: own.tls?.ca }, ...accessOf(other) };
    const access = { tls, headers: authorization ? { authorization } : undefined };
    const where = isOwn ? what : `${what} at ${url.origin}${url.pathname}`;
    const { status, statusLine, body } = await request(url.href, this.transfer, { ...options, ...access }).catch(
      (error: unknown) => {
        throw isOwn || !(error instanceof DownloadFailure) ? error : new DownloadFailure(`${where}: ${error.message}`);
      },
    );
    if (status === 200) return body;
    const message = `the server answered ${statusLine} for ${where}`;
    // Many servers say so of a private repository too.
    if (status === 404 || status === 410) throw new NotThere(message, { isCertain: false });
    const asksLogin = isOwn && !authorization && (status === 401 || status === 403);
    throw new DownloadFailure(asksLogin ? `${message}; ${loginAdvice(this.transfer.env)}` : message);
  }
}

/** Undefined unless the URL lies under the folder, by whichever scheme. */
function pathWithin(url: URL, folder: URL): string | undefined {
  const prefix = folder.pathname.replace(/\/*$/, '/');
  return url.host === folder.host && url.pathname.startsWith(prefix) ? url.pathname.slice(prefix.length) : undefined;
}

/** A mirror is named for the chart, whatever the tag. One that is no registry has the archive under Helm's name. */
function mirrorOfReference(reference: string, version: string, mirrorOf: Transfer['mirrorOf']): string | undefined {
  const { url, tag = version } = splitReference(reference);
  const mirror = mirrorOf(url);
  if (mirror === undefined) return undefined;
  if (isOciUrl(mirror)) return mirror + reference.slice(url.length);
  return `${mirror}-${tag.replaceAll('_', '+').replace(/[^\w.+-]/g, '')}.tgz`;
}

/** @param location ends as the URL does */
function readMirrored(location: string): Buffer {
  const path = location.replace(/[?#].*/s, '');
  const name = basename(unescapeUrl(basename(path)));
  try {
    return readFileSync(join(dirname(path), name));
  } catch (error) {
    throw new DownloadFailure(`cannot read ${show(name)} in its folder under mirrors: ${describeSystemError(error)}`);
  }
}
