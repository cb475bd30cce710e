import type { Config } from '../config/config.js';
import type { Document } from '../manifest/document.js';
import { folderOf, type ManifestFile } from '../manifest/file.js';
import { withVariables } from '../manifest/filled-source.js';
import type { KindKnowledge } from '../manifest/recognize.js';
import { secretsIn } from '../manifest/secrets.js';
import { concealed } from '../object/conceal.js';
import type { RuleFinding } from '../object/finding.js';
import { CRD_KIND, groupKindOf, groupOf, type Identity, identityKey, type KubeObject } from '../object/identity.js';
import { getOrCreate } from '../object/maps.js';
import { PathPatterns } from '../object/path-patterns.js';
import { unknownKind } from '../rules/kubernetes/decoding.js';
import { isRefusal } from '../rules/kubernetes/subjects.js';
import { customKindOf, schemaOf } from '../schema/custom/custom-kind.js';
import type { Structural } from '../schema/custom/structural.js';
import { OWN_KINDS } from '../schema/own/index.js';
import type { CrdLookup } from '../schema/schemas.js';
import { Cluster, type Resident } from './cluster.js';
import { type CrdOrigin, CrdShelf, type Whereabouts } from './crd-shelf.js';
import { type Holder, IN_THE_CLUSTER } from './ledger.js';
import type { LiveCluster } from './live-cluster.js';
import type { Pipeline, Prepared } from './pipeline.js';
import { type Found, placeOf, readBackground, scanForCrds } from './sources.js';

const IN_EVERY_SET: Whereabouts = { set: undefined, folder: '' };

export interface ShelvedCrd {
  crd: KubeObject;
  origin: CrdOrigin;
  whereabouts: Whereabouts;
}

/** What the input is checked against: the CRDs, and the cluster of each set. */
export class Surroundings {
  readonly #crds = new CrdShelf();
  readonly #sets: PathPatterns;
  readonly #residents = new Map<string | undefined, Map<string, Resident>>();
  readonly #clusters = new Map<string | undefined, Cluster>();
  readonly #servedScopes: ReadonlyMap<string, boolean>;
  #nameless = 0;
  readonly notices: string[] = [];
  /** Those of files, in the order in which they came. */
  readonly shelved: ShelvedCrd[] = [];

  constructor(
    private readonly pipeline: Pipeline,
    private readonly config: Pick<Config, 'sets' | 'vars'>,
    private readonly live: LiveCluster = { served: [] },
  ) {
    this.#sets = new PathPatterns(config.sets);
    this.#servedScopes = new Map(
      live.served.map(({ apiVersion, kind, namespaced }) => [`${apiVersion} ${kind}`, namespaced]),
    );
    for (const custom of OWN_KINDS.flatMap(({ crd }) => customKindOf(crd) ?? []))
      this.#crds.add(custom, 'own', IN_EVERY_SET);
    for (const custom of (live.crds ?? []).flatMap((crd) => customKindOf(crd) ?? []))
      this.#crds.add(custom, 'existing', IN_EVERY_SET);
  }

  readonly isKnownKind: KindKnowledge = (group, kind) =>
    this.pipeline.knowsKind(group, kind) ||
    this.#crds.knowsKind(group, kind) ||
    this.live.served.some((served) => served.kind === kind && groupOf(served.apiVersion) === group);

  whereaboutsOf(file: ManifestFile): Whereabouts {
    return { set: file.set ?? this.#sets.matchOf(file.path), folder: folderOf(file) };
  }

  filled(files: readonly ManifestFile[]): ManifestFile[] {
    return files.map((file) => withVariables(file, this.config.vars));
  }

  /** Takes the CRDs of the input, and gives each file's documents, of which none is parsed twice. */
  scanInput(files: readonly ManifestFile[]): { file: ManifestFile; documents: Iterable<Document> }[] {
    return this.filled(files).map((file) => {
      const { documents, crds } = scanForCrds(file);
      this.#addCrds(crds, 'input', file);
      return { file, documents };
    });
  }

  #addCrds(objects: readonly KubeObject[], origin: CrdOrigin, file: ManifestFile): void {
    for (const crd of objects) this.shelve({ crd, origin, whereabouts: this.whereaboutsOf(file) });
  }

  /** Passes over what is no usable CRD. */
  shelve(one: ShelvedCrd): void {
    const custom = customKindOf(one.crd);
    if (!custom) return;
    this.#crds.add(custom, one.origin, one.whereabouts);
    this.shelved.push(one);
  }

  readCrds(files: readonly ManifestFile[]): void {
    let count = 0;
    for (const file of this.filled(files)) {
      const found = crdsAmong(readBackground(file, 'CRDs', this.isKnownKind));
      this.#addCrds(objectsOf(found), 'supplied', file);
      for (const crd of found) this.#noteFaults(crd, file);
      count += found.length;
    }
    if (count === 0) this.notices.push('the paths given for CRDs hold no CustomResourceDefinition');
  }

  /** Such a CRD is not checked, but a slip in it would quietly weaken the checks that it is for. */
  #noteFaults(crd: Found, file: ManifestFile): void {
    const { findings } = this.prepare(crd.object, this.whereaboutsOf(file));
    // A CRD is of an unknown kind only if its group is misspelt.
    const fault = findings.find((finding) => isRefusal(finding) || finding.rule === unknownKind.id);
    if (!fault) return;
    const effect = customKindOf(crd.object) ? 'may check less than it should' : 'was not used';
    this.notices.push(`${placeOf(crd, fault)}: this CRD ${effect}: ${fault.message}`);
  }

  /** After every other CRD is added, since a CRD tells whether its objects have a namespace. */
  readExisting(files: readonly ManifestFile[]): void {
    const read = this.filled(files).map((file) => ({
      file,
      objects: readBackground(file, 'existing objects', this.isKnownKind),
    }));
    if (read.every(({ objects }) => objects.length === 0))
      this.notices.push('the paths given for existing objects hold none');
    for (const { file, objects } of read) this.#addCrds(objectsOf(crdsAmong(objects)), 'existing', file);
    for (const { file, objects } of read) {
      const whereabouts = this.whereaboutsOf(file);
      for (const { object } of objects) this.#addResident(object, whereabouts, file.source.file);
    }
  }

  /** After the input's CRDs are added, for the same reason. */
  readLiveObjects(): void {
    for (const object of this.live.objects ?? []) this.#addResident(object, IN_EVERY_SET, IN_THE_CLUSTER);
  }

  /** Before the first object is checked. */
  forget(keys: Iterable<string>): void {
    for (const key of keys) for (const residents of this.#residents.values()) residents.delete(key);
  }

  #addResident(object: KubeObject, whereabouts: Whereabouts, file: string): void {
    const prepared = this.prepare(object, whereabouts);
    const holder = this.holderOf(prepared.id, file);
    const failures: RuleFinding[] = [];
    getOrCreate(this.#residents, whereabouts.set, () => new Map()).set(holder.key, {
      holder,
      given: object,
      object: prepared.object,
      isTyped: prepared.isTyped !== false,
      onlyExcuses: file === IN_THE_CLUSTER && this.live.judgesUpdates === true,
      contribution: this.pipeline.contributionOf(prepared, failures),
    });
    const schema = (): Structural | undefined => schemaOf(object, this.#crds.find(groupKindOf(object), whereabouts));
    for (const { message } of concealed(failures, () => [secretsIn([object], { schema: schema() })]))
      this.notices.push(`${message} (${file})`);
  }

  prepare(object: KubeObject, whereabouts: Whereabouts): Prepared {
    return this.pipeline.prepare(object, this.crdsAt(whereabouts));
  }

  crdsAt(whereabouts: Whereabouts): CrdLookup {
    return {
      find: (kindAndGroup) => this.#crds.find(kindAndGroup, whereabouts),
      kindsOf: (group) => this.#crds.kindsOf(group),
      servedScopeOf: ({ apiVersion, kind }) => this.#servedScopes.get(`${apiVersion} ${kind}`),
    };
  }

  /** Each object with a generated name is one of its own. */
  holderOf(id: Identity, file: string): Holder {
    return { key: id.name ? identityKey(id) : `#${this.#nameless++}`, id, file };
  }

  /** An existing object outside every set is in all of them. */
  clusterOf({ set }: Whereabouts): Cluster {
    return getOrCreate(this.#clusters, set, () => {
      const shared = this.#residents.get(undefined) ?? new Map<string, Resident>();
      const own = set === undefined ? undefined : this.#residents.get(set);
      return new Cluster(own ? new Map([...shared, ...own]) : shared, this.live.unreadKinds ?? []);
    });
  }
}

function crdsAmong(found: Found[]): Found[] {
  return found.filter(({ object }) => object.kind === CRD_KIND);
}

function objectsOf(found: Found[]): KubeObject[] {
  return found.map(({ object }) => object);
}
