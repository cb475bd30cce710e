// A chart in an OCI registry, or an artifact of Flux or Argo CD.
import { gzipSync } from 'node:zlib';
import { isWholeVersion, type RemoteArtifact, type RemoteChart, wholeUrlOf } from '../../../delivery/remote.js';
import { isBareVersion, isOneVersion, newestOf } from '../../../delivery/versions.js';
import { goPattern } from '../../../object/go-pattern.js';
import { listed, show } from '../../../object/show.js';
import { isDigest, verifyChart } from './content.js';
import { noSuchVersion } from './missing.js';
import { isTag, type Layer, type Manifest, OciRepository } from './oci-repository.js';
import { RegistrySession } from './registry-session.js';
import { DownloadFailure, type Found, NotThere, type Transfer } from './transport.js';

const CHART_TYPES = ['application/vnd.cncf.helm.chart.content.v1.tar+gzip', 'application/tar+gzip'];
/** Of a signature or an attestation, which may come before the content. */
const NOTE_TYPE = /(?:\.prov|[+/]json)$/;
const TAR_MAGIC = { offset: 257, text: 'ustar' };

/** The first of these that the registry has is taken, but a digest stands alone. */
interface Wanted extends Pick<RemoteArtifact, 'digest' | 'tag' | 'range' | 'tagFilter' | 'isInsecure'> {
  url: string;
  /** A range counts only the tags that Helm lists. */
  isOfHelm?: boolean;
}

interface Resolved extends Pick<Found, 'version' | 'isPinned'> {
  repository: OciRepository;
  manifest: Manifest;
}

export function isOciUrl(url: string): boolean {
  return /^oci:\/\//i.test(url);
}

/** @throws DownloadFailure */
export async function findOciChart(remote: RemoteChart, transfer: Transfer): Promise<Found> {
  const { url, name, version } = remote;
  // A registry that mirrors an index is read as the index would be.
  const isOfHelm = !remote.weighsAllTags && isOciUrl(transfer.namedUrl);
  const range = isOfHelm && isBareVersion(version.replace('_', '+')) ? undefined : version;
  const resolved = await resolve({ ...remote, url: wholeUrlOf(remote), tag: version, range, isOfHelm }, transfer);
  const { tag = '', digest } = exactOf(resolved);
  return {
    version: resolved.version,
    isPinned: resolved.isPinned,
    exact: { kind: 'chart', url, name, version: tag, digest },
    fetch: () => chartOf(resolved),
  };
}

/**
 * For the URL that an index has for a chart, with or without a tag and a digest.
 * @throws DownloadFailure
 */
export async function chartAtReference(
  reference: string,
  version: string,
  transfer: Transfer,
): Promise<{ bytes: Uint8Array; manifestDigest: string }> {
  const { url, tag = version, digest } = splitReference(reference);
  try {
    const resolved = await resolve({ url, tag, digest }, transfer);
    return { bytes: await chartOf(resolved), manifestDigest: resolved.manifest.digest };
  } catch (error) {
    if (!(error instanceof DownloadFailure)) throw error;
    throw new DownloadFailure(`the archive at ${url}: ${error.message}`);
  }
}

export function splitReference(reference: string): { url: string; tag?: string; digest?: string } {
  const [, url = reference, tag, digest] = /^(.*\/[^/:@]*)(?::([^/@]+))?(?:@([^/]+))?$/s.exec(reference) ?? [];
  return { url, tag, digest };
}

/** @throws DownloadFailure */
export async function findArtifact(remote: RemoteArtifact, transfer: Transfer): Promise<Found> {
  const { url, mediaType, range } = remote;
  const wanted = range ? { tag: undefined } : { tag: remote.tag || 'latest', range: undefined };
  const resolved = await resolve({ ...remote, ...wanted }, transfer);
  const { repository, manifest, version, isPinned } = resolved;
  const layer = layerOf(manifest, mediaType);
  return {
    version,
    isPinned,
    exact: { kind: 'artifact', url, mediaType, ...exactOf(resolved) },
    fetch: async () => gzipped(await repository.content(layer)),
  };
}

/** By its tag where that is a version, since that is how people pin one. */
function exactOf({ version, manifest }: Resolved): { tag?: string; digest?: string } {
  return isWholeVersion(version) ? { tag: version } : { digest: manifest.digest };
}

async function resolve(wanted: Wanted, transfer: Transfer): Promise<Resolved> {
  const { url, digest } = wanted;
  const repository = new OciRepository(new RegistrySession(url, wanted.isInsecure, transfer));
  const allTags = (): Promise<string[] | undefined> => transfer.once(`tags ${url}`, () => repository.tags());
  if (digest) {
    if (!isDigest(digest)) throw new NotThere(`${show(digest)} is no digest`);
    const manifest = await repository.manifest(digest);
    if (!manifest) throw await lackOf(allTags(), () => `it has no manifest ${digest}`);
    return { repository, manifest, version: '', isPinned: true };
  }

  // A tag has "_" for the "+" of a version.
  const [tag = '', range] = [wanted.tag?.replaceAll('+', '_'), wanted.range?.replaceAll('_', '+')];
  const filter = goPattern((range !== undefined && wanted.tagFilter) || '');
  if (!filter) throw new NotThere(`the filter ${show(wanted.tagFilter)} is no regular expression`);
  const counts = (one: string): boolean => isTag(one) && filter.matcher(one).find();
  const exact = counts(tag) && (await repository.manifest(tag));
  if (exact) return { repository, manifest: exact, version: versionOf(tag), isPinned: isWholeVersion(tag) };

  // A registry may let a user pull who may not list, and what it said of the tag then stands.
  const listing = range === undefined || (tag && isOneVersion(range)) ? orNone(allTags()) : allTags();
  const tags = ((await listing) ?? []).filter(counts);
  const versions = tags.map(versionOf);
  const newest = range === undefined ? undefined : newestTag(versions, range, wanted.isOfHelm);
  const chosen = tags.find((one) => one === tag) ?? tags.find((one) => versionOf(one) === newest);
  if (chosen === undefined) {
    const lack = noSuchVersion(wanted.range ?? wanted.tag ?? '', versions, range === undefined ? 'tag' : 'version');
    const passedOver = range === undefined ? undefined : newestTag(versions, range);
    throw await lackOf(listing, () =>
      passedOver ? `Helm finds the tag ${show(passedOver)} only by that very name, and not by a range` : lack,
    );
  }
  const manifest = await repository.manifest(chosen);
  if (!manifest) throw new DownloadFailure(`the registry lists ${show(chosen)}, but has no manifest for it`);
  return { repository, manifest, version: versionOf(chosen), isPinned: isOneVersion(range ?? '') };
}

function newestTag(versions: readonly string[], range: string, isOfHelm = false): string | undefined {
  const counted = versions.filter((version) => !(isOfHelm && version.startsWith('v')));
  // Only Argo CD takes a tag such as 1.2 for a version.
  return newestOf(counted, range, { isWholeOnly: true }) ?? (isOfHelm ? undefined : newestOf(counted, range));
}

/** A registry that shows the repository's tags hides nothing of it. */
async function lackOf(listing: Promise<string[] | undefined>, describe: () => string): Promise<NotThere> {
  const tags = await orNone(listing);
  if (!tags) return new NotThere('the registry has no such repository, or hides it', { isCertain: false });
  return new NotThere(describe(), { isCertain: tags.length > 0 });
}

function orNone(listing: Promise<string[] | undefined>): Promise<string[] | undefined> {
  return listing.catch((error: unknown) => {
    if (!(error instanceof DownloadFailure)) throw error;
    return [];
  });
}

function versionOf(tag: string): string {
  const version = tag.replace('_', '+');
  return isOneVersion(version) ? version : tag;
}

async function chartOf({ repository, manifest }: Resolved): Promise<Uint8Array> {
  const layer = manifest.layers.find(({ mediaType }) => CHART_TYPES.includes(mediaType)) ?? layerOf(manifest);
  const bytes = await repository.content(layer);
  verifyChart(bytes);
  return bytes;
}

function layerOf({ layers }: Manifest, wanted?: string): Layer {
  const layer = layers.find(({ mediaType }) => (wanted ? mediaType === wanted : !NOTE_TYPE.test(mediaType)));
  if (layer) return layer;
  const types = listed([...new Set(layers.map(({ mediaType }) => show(mediaType)))]);
  throw new NotThere(`it has no layer of ${wanted ? `type ${show(wanted)}` : 'content'}, only ${types}`);
}

/** Argo CD also takes a tar archive that is not compressed. */
function gzipped(bytes: Buffer): Buffer {
  const { offset, text } = TAR_MAGIC;
  return bytes.toString('latin1', offset, offset + text.length) === text && bytes[0] !== 0x1f ? gzipSync(bytes) : bytes;
}
