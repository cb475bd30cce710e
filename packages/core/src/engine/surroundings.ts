import { PathPatterns } from '../config/path-patterns.js';
import { folderOf, type ManifestFile } from '../manifest/file.js';
import type { KindKnowledge } from '../manifest/recognize.js';
import { groupKindOf, type Identity, identityKey, type KubeObject } from '../object/identity.js';
import { type CustomKind, customKindOf } from '../schema/custom/custom-kind.js';
import { Cluster, type Resident } from './cluster.js';
import { type CrdOrigin, CrdShelf, type Whereabouts } from './crd-shelf.js';
import type { Holder } from './ledger.js';
import type { Pipeline, Prepared } from './pipeline.js';
import { readBackground } from './sources.js';

/** What the input is checked against: the CRDs, and the cluster of each set. */
export class Surroundings {
  readonly #crds = new CrdShelf();
  readonly #sets: PathPatterns;
  readonly #residents = new Map<string | undefined, Map<string, Resident>>();
  readonly #clusters = new Map<string | undefined, Cluster>();
  #nameless = 0;

  constructor(
    private readonly pipeline: Pipeline,
    sets: readonly string[],
  ) {
    this.#sets = new PathPatterns(sets);
  }

  readonly isKnownKind: KindKnowledge = (group, kind) =>
    this.pipeline.knowsKind(group, kind) || this.#crds.knowsKind(group, kind);

  whereaboutsOf(file: ManifestFile): Whereabouts {
    return { set: this.#sets.matchOf(file.path), folder: folderOf(file) };
  }

  addCrds(customKinds: readonly CustomKind[], origin: CrdOrigin, file: ManifestFile): void {
    for (const custom of customKinds) this.#crds.add(custom, origin, this.whereaboutsOf(file));
  }

  /** @returns how many CRDs the files hold */
  readCrds(files: readonly ManifestFile[]): number {
    return files.flatMap((file) => {
      const customKinds = customKindsAmong(readBackground(file, 'CRDs', this.isKnownKind));
      this.addCrds(customKinds, 'supplied', file);
      return customKinds;
    }).length;
  }

  /** After every other CRD is added, since a CRD tells whether its objects have a namespace. */
  readExisting(files: readonly ManifestFile[]): void {
    const read = files.map((file) => ({ file, objects: readBackground(file, 'existing objects', this.isKnownKind) }));
    for (const { file, objects } of read) this.addCrds(customKindsAmong(objects), 'existing', file);
    for (const { file, objects } of read) {
      const whereabouts = this.whereaboutsOf(file);
      const residents = this.#residents.get(whereabouts.set) ?? new Map<string, Resident>();
      this.#residents.set(whereabouts.set, residents);
      for (const object of objects) {
        const prepared = this.prepare(object, whereabouts);
        const holder = this.holderOf(prepared.id);
        residents.set(holder.key, {
          holder,
          object: prepared.object,
          contribution: this.pipeline.contributionOf(prepared),
        });
      }
    }
  }

  prepare(object: KubeObject, whereabouts: Whereabouts): Prepared {
    return this.pipeline.prepare(object, this.#crds.find(groupKindOf(object), whereabouts));
  }

  /** Each object with a generated name is one of its own. */
  holderOf(id: Identity): Holder {
    return { key: id.name ? identityKey(id) : `#${this.#nameless++}`, id };
  }

  /** An existing object outside every set is in all of them. */
  clusterOf({ set }: Whereabouts): Cluster {
    let cluster = this.#clusters.get(set);
    if (!cluster) {
      const shared = this.#residents.get(undefined) ?? new Map<string, Resident>();
      const own = set === undefined ? undefined : this.#residents.get(set);
      cluster = new Cluster(own ? new Map([...shared, ...own]) : shared);
      this.#clusters.set(set, cluster);
    }
    return cluster;
  }
}

function customKindsAmong(objects: KubeObject[]): CustomKind[] {
  return objects.flatMap((object) => customKindOf(object) ?? []);
}
