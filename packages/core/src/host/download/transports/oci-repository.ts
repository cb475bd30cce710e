// The tags, manifests and layers of one repository in an OCI registry. Helm pulls no artifact but a chart, lists no
// tags, and answers alike for a missing version and a hidden repository.
import { type Json, listAt, parseEmbeddedJson, stringAt } from '../../../object/json.js';
import { digestOf, isDigest, verifyDigest } from './content.js';
import type { RegistrySession } from './registry-session.js';
import { DownloadFailure } from './transport.js';

const MANIFEST_TYPES = [
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.docker.distribution.manifest.v2+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
];
/** Some registries give few tags to a page unless they are asked for more, and some refuse more than this. */
const PAGE_SIZE = 1000;
const NEXT_PAGE = /<([^>]*)>[^,]*\brel="?next\b/;

export interface Layer {
  mediaType: string;
  digest: string;
}

export interface Manifest {
  digest: string;
  layers: Layer[];
}

export function isTag(text: string): boolean {
  return /^\w[\w.-]{0,127}$/.test(text);
}

/** Each method throws a `DownloadFailure`. */
export class OciRepository {
  constructor(private readonly session: RegistrySession) {}

  /** Undefined if the registry knows no such repository, or hides it. */
  async tags(): Promise<string[] | undefined> {
    const pages = new Map<string, string[]>();
    for (let path = `tags/list?n=${PAGE_SIZE}`; path && !pages.has(path); ) {
      const { status, body, header, url } = await this.session.get(path);
      if (status === 404 && pages.size === 0) return undefined;
      const page = status === 200 ? parseEmbeddedJson(body.toString()) : undefined;
      if (page === undefined) throw new DownloadFailure('what the server sent is no list of tags');
      pages.set(path, listAt(page, 'tags').map(String).filter(isTag));
      const link = NEXT_PAGE.exec(header('link') ?? '')?.[1];
      // The next page is asked of the same registry, whichever host the link names.
      const next = link && URL.canParse(link, url.href) ? new URL(link, url) : undefined;
      path = next ? next.pathname + next.search : '';
    }
    return [...pages.values()].flat();
  }

  /** @param reference is a tag or a digest */
  async manifest(reference: string): Promise<Manifest | undefined> {
    const found = await this.#document(reference);
    if (!found) return undefined;
    const parts = listAt(found.content, 'manifests');
    // Of an index for several platforms, Flux takes this one.
    const isUsual = (part: Json): boolean =>
      stringAt(part, 'platform', 'os') === 'linux' && stringAt(part, 'platform', 'architecture') === 'amd64';
    const part = stringAt(parts.find(isUsual) ?? parts[0], 'digest');
    const content = isDigest(part) ? (await this.#document(part))?.content : found.content;
    const layers = listAt(content, 'layers').map((layer) => ({
      mediaType: stringAt(layer, 'mediaType'),
      digest: stringAt(layer, 'digest'),
    }));
    if (layers.length === 0 || !layers.every(({ digest }) => isDigest(digest)))
      throw new DownloadFailure('what the server sent is no manifest with layers');
    return { digest: found.digest, layers };
  }

  async content({ digest }: Layer): Promise<Buffer> {
    const { status, body } = await this.session.get(`blobs/${digest}`, { isRaw: true });
    if (status === 404) throw new DownloadFailure(`the registry lacks the layer ${digest}`);
    verifyDigest(body, digest, 'the layer');
    return body;
  }

  async #document(reference: string): Promise<{ digest: string; content: Json | undefined } | undefined> {
    const accept = MANIFEST_TYPES.join(', ');
    const { status, body, header } = await this.session.get(`manifests/${reference}`, { headers: { accept } });
    if (status === 404) return undefined;
    const digest = [reference, header('docker-content-digest') ?? ''].find(isDigest) ?? digestOf(body);
    verifyDigest(body, digest, 'the manifest');
    return { digest, content: parseEmbeddedJson(body.toString()) };
  }
}
