// A chart in an OCI registry, or an artifact of Flux or Argo CD.
import { gzipSync } from 'node:zlib';
import { isWholeVersion, type RemoteArtifact, type RemoteChart, wholeUrlOf } from '../../../delivery/remote.js';
import { isOneVersion, newestOf } from '../../../delivery/versions.js';
import { goPattern } from '../../../object/go-pattern.js';
import { listed, show } from '../../../object/show.js';
import { isDigest, verifyChart } from './content.js';
import { noSuchVersion } from './missing.js';
import { isTag, type Layer, type Manifest, OciRepository } from './oci-repository.js';
import { RegistrySession } from './registry-session.js';
import { DownloadFailure, type Found, NotThere, type Transfer } from './transport.js';

const CHART_TYPES = ['application/vnd.cncf.helm.chart.content.v1.tar+gzip', 'application/tar+gzip'];
const PROVENANCE_TYPE = 'application/vnd.cncf.helm.chart.provenance.v1.prov';
const SHORT_DIGEST = /^\w+:.{12}/;
const TAR_MAGIC = { offset: 257, text: 'ustar' };

/** The first of these that the registry has is taken, but a digest stands alone. */
interface Wanted extends Pick<RemoteArtifact, 'digest' | 'tag' | 'range' | 'tagFilter' | 'isInsecure'> {
  url: string;
}

interface Resolved extends Pick<Found, 'version' | 'isPinned'> {
  repository: OciRepository;
  manifest: Manifest;
  /** Empty for a digest that stands alone. */
  tag: string;
}

export function isOciUrl(url: string): boolean {
  return /^oci:\/\//i.test(url);
}

/** @throws DownloadFailure */
export async function findOciChart(remote: RemoteChart, transfer: Transfer): Promise<Found> {
  const { url, name, version } = remote;
  const resolved = await resolve({ ...remote, url: wholeUrlOf(remote), tag: version, range: version }, transfer);
  const digest = isWholeVersion(resolved.tag) && !remote.digest ? undefined : resolved.manifest.digest;
  return {
    version: resolved.version,
    isPinned: resolved.isPinned,
    exact: { kind: 'chart', url, name, version: resolved.tag, digest },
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
  const wanted = range ? { ...remote, tag: undefined } : { ...remote, range: undefined };
  const resolved = await resolve(
    range || remote.digest ? wanted : { ...wanted, tag: remote.tag || 'latest' },
    transfer,
  );
  const { repository, manifest, tag } = resolved;
  const layer = layerOf(manifest, mediaType);
  const digest = isWholeVersion(tag) && !remote.digest ? undefined : manifest.digest;
  return {
    version: resolved.version,
    isPinned: resolved.isPinned,
    exact: { kind: 'artifact', url, mediaType, tag, digest },
    fetch: async () => gzipped(await repository.content(layer)),
  };
}

async function resolve(wanted: Wanted, transfer: Transfer): Promise<Resolved> {
  const { url, digest, range, tagFilter } = wanted;
  const repository = new OciRepository(new RegistrySession(url, wanted.isInsecure, transfer));
  // A tag has "_" for the "+" of a version.
  const spelt = wanted.tag?.replaceAll('+', '_') ?? '';
  const tag = isTag(spelt) ? spelt : '';
  const allTags = (): Promise<string[] | undefined> => transfer.once(`tags ${url}`, () => repository.tags());
  if (digest) {
    if (!isDigest(digest)) throw new NotThere(`${show(digest)} is no digest`);
    const manifest = await repository.manifest(digest);
    if (!manifest) throw await lackOf(allTags, () => `it has no manifest ${digest}`);
    const version = isWholeVersion(tag) ? versionOf(tag) : (SHORT_DIGEST.exec(digest)?.[0] ?? '');
    return { repository, manifest, tag: isWholeVersion(tag) ? versionOf(tag) : '', version, isPinned: true };
  }

  const filter = goPattern(tagFilter ?? '');
  if (!filter) throw new NotThere(`the filter ${show(tagFilter)} is no regular expression`);
  const fits = (one: string): boolean => range === undefined || filter.matcher(one).find();
  const at = async (one: string, isPinned: boolean): Promise<Resolved | undefined> => {
    const manifest = await repository.manifest(one);
    return manifest && { repository, manifest, tag: versionOf(one), version: versionOf(one), isPinned };
  };
  const exact = tag && fits(tag) ? await at(tag, isWholeVersion(tag)) : undefined;
  if (exact) return exact;
  const lack = (tags: string[]): string =>
    noSuchVersion(range ?? wanted.tag ?? '', tags.filter(fits).map(versionOf), range === undefined ? 'tag' : 'version');
  if (range === undefined) throw await lackOf(allTags, lack);

  // A registry may let a user pull who may not list, and what it said of the tag then stands.
  const tags = tag && isOneVersion(versionOf(tag)) ? await allTags().catch(() => undefined) : await allTags();
  const candidates = (tags ?? []).filter(fits);
  const newest = newestOf(candidates.map(versionOf), range.replaceAll('_', '+'));
  const chosen = candidates.find((one) => versionOf(one) === newest);
  const resolved = chosen && (await at(chosen, isOneVersion(range.replaceAll('_', '+'))));
  if (resolved) return resolved;
  throw chosen ? new DownloadFailure(`the registry lists ${show(chosen)}, but lacks it`) : await lackOf(allTags, lack);
}

/** A registry that shows the repository's tags hides nothing of it. */
async function lackOf(
  allTags: () => Promise<string[] | undefined>,
  describe: (tags: string[]) => string,
): Promise<NotThere> {
  const tags = await allTags().catch((error: unknown) => {
    if (!(error instanceof DownloadFailure)) throw error;
    return [];
  });
  if (!tags) return new NotThere('the registry has no such repository, or hides it', { isCertain: false });
  return new NotThere(describe(tags), { isCertain: tags.length > 0 });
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
  const layer = layers.find(({ mediaType }) => (wanted ? mediaType === wanted : mediaType !== PROVENANCE_TYPE));
  if (layer) return layer;
  const types = listed([...new Set(layers.map(({ mediaType }) => show(mediaType)))]);
  throw new NotThere(`it has no layer of ${wanted ? `type ${show(wanted)}` : 'content'}, only ${types}`);
}

/** Argo CD also takes a tar archive that is not compressed. */
function gzipped(bytes: Buffer): Buffer {
  const { offset, text } = TAR_MAGIC;
  return bytes.toString('latin1', offset, offset + text.length) === text && bytes[0] !== 0x1f ? gzipSync(bytes) : bytes;
}
