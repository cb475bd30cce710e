// The APIs that each chart of a run sees in .Capabilities.APIVersions.
import { relative } from 'node:path';
import { apisDefinedIn } from '../../delivery/defined-apis.js';
import type { ManifestFile, ServedApi } from '../../manifest/file.js';
import { getOrCreate } from '../../object/maps.js';
import { releaseOf } from '../../release/release.js';
import { kindsNamedBy } from './chart-text.js';
import { showCrds } from './helm.js';
import { type Rendered, type RenderRoot, type RenderTarget, renderedFile } from './request.js';
import type { Runner } from './runner.js';

export const CRDS_FOLDER = /^(?:charts[/\\][^/\\]+[/\\])*crds[/\\]/;

/** By API version and kind. */
type Apis = Map<string, ServedApi>;

export class ChartApis {
  readonly #given: Apis;
  /** The API versions of which the cluster tells no kind. */
  readonly #down: string[];
  readonly #isOffline: boolean;
  readonly #ofRenders = new Map<RenderRoot, Apis>();
  readonly #presumed = new Map<RenderRoot, Apis>();
  readonly #ofCrdsFolders = new Map<RenderRoot, Apis>();

  /** @param atHand may hold CRDs, which count only if no cluster tells what it serves */
  constructor({ served, kubernetesVersion }: RenderTarget, atHand: readonly ManifestFile[]) {
    this.#isOffline = !served;
    this.#given = keyed(served ?? [...apisOfRelease(kubernetesVersion), ...atHand.flatMap(apisDefinedIn)]);
    const up = new Set(served?.filter(({ kind }) => kind).map(({ apiVersion }) => apiVersion));
    this.#down = (served ?? []).map(({ apiVersion }) => apiVersion).filter((apiVersion) => !up.has(apiVersion));
  }

  /** What a chart sees before any render. */
  get given(): ServedApi[] {
    return [...this.#given.values()];
  }

  /** Learns the CRDs that a render gave. */
  async note(
    { request, files, location = request.folder.real }: Rendered,
    isFirst: boolean,
    runner: Runner,
  ): Promise<void> {
    if (this.#isOffline) this.#ofRenders.set(request, keyed(files.flatMap(apisDefinedIn)));
    const hasFailed = files.some(({ problem }) => problem);
    if (request.kind !== 'chart' || (hasFailed && !isFirst)) return;
    const { folder, marker } = request;
    // Only now are its dependencies at hand.
    this.#presumed.set(request, this.#presumedFor(location));
    // Helm installs the `crds` folders before it renders the templates, which may have failed for want of those.
    const own = hasFailed
      ? [renderedFile(request, marker, await showCrds(location, runner))]
      : files.filter(({ source }) => CRDS_FOLDER.test(relative(folder.file, source.file)));
    this.#ofCrdsFolders.set(request, keyed(own.flatMap(apisDefinedIn)));
  }

  /** Without the CRDs of its own templates, since a chart may leave out a CRD that is there already. */
  seenBy(chart: RenderRoot): ServedApi[] {
    const own = this.#ofRenders.get(chart);
    const ofOthers = [...this.#ofRenders.values()].flatMap((apis) => [...apis]).filter(([key]) => !own?.has(key));
    const presumed = getOrCreate(this.#presumed, chart, () => this.#presumedFor(chart.folder.real));
    const all = new Map([...this.#given, ...presumed, ...ofOthers, ...(this.#ofCrdsFolders.get(chart) ?? [])]);
    return [...all.keys()].sort().flatMap((key) => all.get(key) ?? []);
  }

  /** An API that is down tells no kinds, and what a chart has behind them must not be pruned in an outage. */
  #presumedFor(location: string): Apis {
    const named = this.#down.length > 0 ? kindsNamedBy(location) : [];
    return keyed(named.filter(({ apiVersion }) => this.#down.includes(apiVersion)));
  }
}

function keyed(apis: readonly ServedApi[]): Apis {
  return new Map(apis.map(({ apiVersion, kind }) => [`${apiVersion} ${kind}`, { apiVersion, kind }]));
}

function apisOfRelease(kubernetesVersion = ''): readonly ServedApi[] {
  // A release lists only the kinds that can be created.
  return [...releaseOf(kubernetesVersion).kinds, { apiVersion: 'v1', kind: 'ComponentStatus' }];
}
