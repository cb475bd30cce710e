// The APIs that a cluster gets from the CRDs of its deliveries, as each of its charts sees them.
import type { ManifestFile, ServedApi } from '../../manifest/file.js';
import { CRD_KIND, groupOf } from '../../object/identity.js';
import { getOrCreate } from '../../object/maps.js';
import { apisDefinedIn } from '../defined-apis.js';

/** It only grows, so two charts that each make a CRD unless it is there cannot keep a cluster from settling. */
export class DeliveredApis {
  /** By API version and kind. */
  readonly #makers = new Map<string, { api: ServedApi; makers: Set<string> }>();
  #unread: { file: ManifestFile; maker: string }[] = [];

  add(files: readonly ManifestFile[], maker: string): void {
    for (const file of files) if (file.source.text.includes(CRD_KIND)) this.#unread.push({ file, maker });
  }

  /** Without its own, since a chart may leave out a CRD that is there already. */
  seenBy(chart: string, isAskedFor: (group: string) => boolean): ServedApi[] {
    for (const { file, maker } of this.#unread.splice(0))
      for (const api of apisDefinedIn(file))
        getOrCreate(this.#makers, `${api.apiVersion} ${api.kind}`, () => ({
          api,
          makers: new Set<string>(),
        })).makers.add(maker);
    return [...this.#makers]
      .filter(([, { api, makers }]) => !makers.has(chart) && isAskedFor(groupOf(api.apiVersion)))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, { api }]) => api);
  }
}
