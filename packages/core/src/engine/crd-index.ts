import { groupKind, groupOf, type KubeObject } from '../object/identity.js';
import { getOrCreate } from '../object/maps.js';
import type { Catalogue, CatalogueEntry, CatalogueType } from '../schema/catalogue/catalogue.js';
import { type CustomKind, customKindOf } from '../schema/custom/custom-kind.js';
import { OWN_KINDS } from '../schema/own/index.js';
import type { CrdLookup } from '../schema/schemas.js';

export interface FileLocation {
  /** Undefined outside every set. */
  set: string | undefined;
  /** With "/" after each name. */
  folder: string;
  /** Its set is a cluster that is surely no other. */
  isOwnCluster?: boolean;
  /** That of the file, or of the folder that `render` tells of. */
  path?: string;
  /** Its set is only the render that it is a part of, and tells nothing of its cluster. */
  render?: 'chart' | 'kustomization';
}

export const EVERYWHERE: FileLocation = { set: undefined, folder: '' };

export interface IndexedCrd {
  crd: KubeObject;
  origin: 'input' | 'supplied' | 'existing' | 'live' | 'own';
  location: FileLocation;
  /** Each cluster downloads the version that it names, so one cluster's says nothing of another's. */
  isDownloaded?: boolean;
}

/** The CRDs that the objects of one file are judged by. */
export interface VisibleCrds extends CrdLookup {
  kindsWithPasswords(group: string): string[];
}

type Definition = IndexedCrd & { custom: CustomKind };

/** Every CRD at hand. A repository may hold several of one kind, such as one for each environment. */
export class CrdIndex {
  /** Every CRD but Keelguard's own, in the order in which they came. */
  readonly added: IndexedCrd[] = [];
  readonly #definitions = new Map<string, Definition[]>();
  readonly #groupsByKind = new Map<string, Set<string>>();
  readonly #chosen = new Map<string, CustomKind | undefined>();
  /** By `apiVersion kind`. */
  readonly #servedScopes: ReadonlyMap<string, boolean>;

  constructor(
    readonly served: readonly { apiVersion: string; kind: string; namespaced: boolean }[] = [],
    readonly catalogues: readonly Catalogue[] = [],
  ) {
    for (const { crd } of OWN_KINDS) this.add({ crd, origin: 'own', location: EVERYWHERE });
    this.#servedScopes = new Map(served.map((one) => [`${one.apiVersion} ${one.kind}`, one.namespaced]));
  }

  /** Passes over what is no usable CRD. */
  add(one: IndexedCrd): void {
    const custom = customKindOf(one.crd);
    if (!custom) return;
    if (one.origin !== 'own') this.added.push(one);
    getOrCreate(this.#definitions, groupKind(custom), () => []).push({ ...one, custom });
    getOrCreate(this.#groupsByKind, custom.kind, () => new Set()).add(custom.group);
    this.#chosen.clear();
  }

  withoutInput(): CrdIndex {
    const index = new CrdIndex(this.served, this.catalogues);
    for (const one of this.added) if (one.origin !== 'input') index.add(one);
    return index;
  }

  knowsKind(group: string | undefined, kind: string): boolean {
    if (group === undefined) return this.#groupsByKind.has(kind);
    if (this.#isDefined(group, kind, EVERYWHERE)) return true;
    return this.catalogues.some((catalogue) => catalogue.typesIn?.(group).some((one) => one.kind === kind));
  }

  visibleFrom(location: FileLocation): VisibleCrds {
    const find = (kindAndGroup: string): CustomKind | undefined => this.#find(kindAndGroup, location);
    return {
      find,
      kindsOf: (group) => this.#kindsOf(group).filter((kind) => find(groupKind({ group, kind }))),
      servedScopeOf: ({ apiVersion, kind }) => this.#servedScopes.get(`${apiVersion} ${kind}`),
      entryOf: (type) => this.#entryOf(type, location),
      cataloguedNear: (group) => this.#cataloguedNear(group),
      isOfCluster: this.served.length > 0,
      kindsWithPasswords: (group) =>
        this.#kindsOf(group).filter((kind) =>
          [...(find(groupKind({ group, kind }))?.versions.values() ?? [])].some(({ schema }) => schema.hasPasswords),
        ),
    };
  }

  /** The one that the object's cluster will have. Between equals the later wins, as it would when applied. */
  #find(kindAndGroup: string, asker: FileLocation): CustomKind | undefined {
    const definitions = this.#definitions.get(kindAndGroup);
    if (!definitions || definitions.length === 1) return definitions?.find((one) => isSeenBy(asker, one))?.custom;
    const key = JSON.stringify([kindAndGroup, asker.set, asker.folder, asker.isOwnCluster]);
    const fitter = (best: Definition | undefined, next: Definition): Definition | undefined =>
      isSeenBy(asker, next) && (!best || fitness(next, asker) >= fitness(best, asker)) ? next : best;
    return getOrCreate(this.#chosen, key, () => definitions.reduce(fitter, undefined)?.custom);
  }

  #isDefined(group: string, kind: string, asker: FileLocation): boolean {
    const isServed = this.served.some((one) => one.kind === kind && groupOf(one.apiVersion) === group);
    return isServed || this.#find(groupKind({ group, kind }), asker) !== undefined;
  }

  #entryOf({ apiVersion, kind }: CatalogueType, asker: FileLocation): CatalogueEntry | undefined {
    if (this.#isDefined(groupOf(apiVersion), kind, asker)) return undefined;
    for (const catalogue of this.catalogues) {
      const entry = catalogue.find(apiVersion, kind);
      if (entry) return entry;
    }
    return undefined;
  }

  #cataloguedNear(group: string): CatalogueType[] {
    return this.catalogues.flatMap((catalogue) =>
      [...new Set([group, ...(catalogue.groups?.() ?? [])])].flatMap((one) => catalogue.typesIn?.(one) ?? []),
    );
  }

  #kindsOf(group: string): string[] {
    return [...this.#groupsByKind].filter(([, groups]) => groups.has(group)).map(([kind]) => kind);
  }
}

function isSeenBy({ set, isOwnCluster }: FileLocation, { isDownloaded, location }: IndexedCrd): boolean {
  return !isDownloaded || !isOwnCluster || set === location.set;
}

function fitness({ origin, location: { set, folder } }: IndexedCrd, asker: FileLocation): number {
  if (origin === 'own') return 0.5;
  if (origin === 'live') return 1.5;
  if (origin === 'supplied') return 3;
  if (origin === 'input') return set === asker.set ? 4 + nearness(folder, asker.folder) : Number(set === undefined);
  return set === undefined || set === asker.set ? 2 : 0;
}

/** The folders that both paths start with, and a half more if the CRD's folder holds the object's. */
export function nearness(crdFolder: string, objectFolder: string): number {
  let shared = 0;
  for (let at = 0; at < crdFolder.length && crdFolder[at] === objectFolder[at]; at++)
    if (crdFolder[at] === '/') shared++;
  return shared + (objectFolder.startsWith(crdFolder) ? 0.5 : 0);
}
