import { PathPatterns } from '../config/path-patterns.js';
import { folderOf, type ManifestFile } from '../manifest/file.js';
import type { KindKnowledge } from '../manifest/recognize.js';
import type { Source } from '../manifest/source.js';
import { type Identity, identityKey, type KubeObject } from '../object/identity.js';
import { CRD_KIND, type CustomKind, customKindOf } from '../schema/custom/custom-kind.js';
import type { CrdLookup } from '../schema/schemas.js';
import { Cluster, type Resident } from './cluster.js';
import { type CrdOrigin, CrdShelf, type Whereabouts } from './crd-shelf.js';
import type { Holder } from './ledger.js';
import { getOrCreate } from './maps.js';
import type { Pipeline, Prepared } from './pipeline.js';
import { type Found, placeOf, readBackground } from './sources.js';

/** What the input is checked against: the CRDs, and the cluster of each set. */
export class Surroundings {
  readonly #crds = new CrdShelf();
  readonly #sets: PathPatterns;
  readonly #residents = new Map<string | undefined, Map<string, Resident>>();
  readonly #clusters = new Map<string | undefined, Cluster>();
  #nameless = 0;
  readonly notices: string[] = [];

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

  readCrds(files: readonly ManifestFile[]): void {
    let count = 0;
    for (const file of files) {
      const found = readBackground(file, 'CRDs', this.isKnownKind).filter(({ object }) => object.kind === CRD_KIND);
      this.addCrds(customKindsAmong(found), 'supplied', file);
      for (const crd of found) this.#noteFaults(crd, file);
      count += found.length;
    }
    if (count === 0) this.notices.push('the paths given for CRDs hold no CustomResourceDefinition');
  }

  /** Such a CRD is not checked, but a slip in it would quietly weaken the checks that it is for. */
  #noteFaults(crd: Found, file: ManifestFile): void {
    const [fault] = this.prepare(crd.object, this.whereaboutsOf(file)).findings;
    if (!fault) return;
    const effect = customKindOf(crd.object) ? 'may check less than it should' : 'was not used';
    this.notices.push(`${placeOf(crd, fault)}: this CRD ${effect}: ${fault.message}`);
  }

  /** After every other CRD is added, since a CRD tells whether its objects have a namespace. */
  readExisting(files: readonly ManifestFile[]): void {
    const read = files.map((file) => ({ file, objects: readBackground(file, 'existing objects', this.isKnownKind) }));
    if (read.every(({ objects }) => objects.length === 0))
      this.notices.push('the paths given for existing objects hold none');
    for (const { file, objects } of read) this.addCrds(customKindsAmong(objects), 'existing', file);
    for (const { file, objects } of read) {
      const whereabouts = this.whereaboutsOf(file);
      const residents = getOrCreate(this.#residents, whereabouts.set, () => new Map());
      for (const { object } of objects) {
        const prepared = this.prepare(object, whereabouts);
        const holder = this.holderOf(prepared.id, file.source);
        residents.set(holder.key, {
          holder,
          object: prepared.object,
          contribution: this.pipeline.contributionOf(prepared),
        });
      }
    }
  }

  prepare(object: KubeObject, whereabouts: Whereabouts): Prepared {
    return this.pipeline.prepare(object, this.crdsAt(whereabouts));
  }

  crdsAt(whereabouts: Whereabouts): CrdLookup {
    return {
      find: (kindAndGroup) => this.#crds.find(kindAndGroup, whereabouts),
      kindsOf: (group) => this.#crds.kindsOf(group),
    };
  }

  /** Each object with a generated name is one of its own. */
  holderOf(id: Identity, { file }: Source): Holder {
    return { key: id.name ? identityKey(id) : `#${this.#nameless++}`, id, file };
  }

  /** An existing object outside every set is in all of them. */
  clusterOf({ set }: Whereabouts): Cluster {
    return getOrCreate(this.#clusters, set, () => {
      const shared = this.#residents.get(undefined) ?? new Map<string, Resident>();
      const own = set === undefined ? undefined : this.#residents.get(set);
      return new Cluster(own ? new Map([...shared, ...own]) : shared);
    });
  }
}

function customKindsAmong(found: Found[]): CustomKind[] {
  return found.flatMap(({ object }) => customKindOf(object) ?? []);
}
