// Reads what a plan needs of the cluster: the objects with the source's label, and those that the declared would replace.

import { groupKind, groupKindOf, type Identity, identityKey, identityOf } from '@keelguard/core/object/identity';
import { groupBy } from '@keelguard/core/object/maps';
import type { Client } from '../client/client.js';
import type { Discovery } from '../client/discovery.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { getObject, listObjects, nameOf } from '../client/objects.js';
import type { LiveObject, Resource } from '../client/resource.js';
import { type ApplySet, PART_OF } from './apply-set.js';
import type { Declared } from './declared.js';
import { groupOfKind, pairKey, pairOf, type Scopes } from './scopes.js';

/** Past this many requests, one list costs less. */
export const FEW = 8;

export interface Found {
  id: Identity;
  resource: Resource;
  live: LiveObject;
}

export interface Survey {
  /** The objects that have the set's label, by identity. They need not be members. */
  labelled: Map<string, Found>;
  /** By pair of kind and namespace. */
  failedLists: Map<string, ClusterError>;
  /** The stored version of each declared object that exists, or why it could not be read. */
  liveVersions: Map<Declared, LiveObject | ClusterError>;
}

export async function takeSurvey(
  client: Client,
  set: ApplySet,
  discovery: Discovery,
  scopes: Scopes,
  declared: readonly Declared[],
): Promise<Survey> {
  const surveyor = new Surveyor(client, set, discovery);
  const declaredResources = new Map(declared.map(({ id, resource }) => [groupKind(id), resource]));
  await Promise.all(
    [...scopes.kinds].map((kind) => surveyor.listKind(kind, declaredResources.get(kind), [...scopes.namespaces])),
  );

  const byPair = groupBy(declared, ({ id }) => pairOf(id));
  await Promise.all([...byPair].map(([pair, neighbours]) => surveyor.findLiveVersions(pair, neighbours)));
  return surveyor;
}

class Surveyor implements Survey {
  readonly labelled = new Map<string, Found>();
  readonly failedLists = new Map<string, ClusterError>();
  readonly liveVersions = new Map<Declared, LiveObject | ClusterError>();

  constructor(
    private readonly client: Client,
    private readonly set: ApplySet,
    private readonly discovery: Discovery,
  ) {}

  async listKind(kind: string, declaredAs: Resource | undefined, namespaces: string[]): Promise<void> {
    const served = this.discovery.nearest(kind, declaredAs);
    // A kind whose CRD is still to come is asked for too: the server answers 403 before 404.
    const resource = served ?? declaredAs;
    if (!resource) {
      const group = groupOfKind(kind);
      const failure = new ClusterError(`discovery of the API group ${group || 'core'} fails`);
      if (this.discovery.brokenGroups.has(group))
        for (const namespace of namespaces) this.failedLists.set(pairKey(kind, namespace), failure);
      return;
    }

    const list = async (namespace: string): Promise<ClusterError | undefined> => {
      const labelSelector = `${PART_OF}=${this.set.id}`;
      const objects = await attempt(listObjects(this.client, resource, { namespace, labelSelector }));
      if (objects instanceof ClusterError) return !served && hasStatus(objects, 404) ? undefined : objects;
      for (const live of objects) {
        const id = identityOf(live);
        if (!id.namespace || namespaces.includes(id.namespace))
          this.labelled.set(identityKey(id), { id, resource, live });
      }
      return undefined;
    };
    if (resource.namespaced && namespaces.length > FEW && !(await list(''))) return;
    await Promise.all(
      (resource.namespaced ? namespaces : ['']).map(async (namespace) => {
        const failure = await list(namespace);
        if (failure) this.failedLists.set(pairKey(kind, namespace), failure);
      }),
    );
  }

  async findLiveVersions(pair: string, neighbours: Declared[]): Promise<void> {
    const unknown: Declared[] = [];
    for (const one of neighbours) {
      const listed = this.failedLists.get(pair) ?? this.labelled.get(identityKey(one.id))?.live;
      const isOtherVersion =
        listed && !(listed instanceof ClusterError) && listed.apiVersion !== this.#readAs(one)?.apiVersion;
      if (listed && !isOtherVersion) this.liveVersions.set(one, listed);
      else unknown.push(one);
    }
    const present = await this.#namesBeside(unknown);
    await Promise.all(
      unknown.map(async (one) => {
        const resource = this.#readAs(one);
        if (!resource || present?.has(one.id.name) === false) return;
        const live = await attempt(getObject(this.client, { ...one.id, resource }));
        if (live) this.liveVersions.set(one, live);
      }),
    );
  }

  /** Undefined if each is better asked for. They share a kind and a namespace. */
  async #namesBeside(objects: Declared[]): Promise<Set<string> | undefined> {
    const [first] = objects;
    const resource = first && this.#readAs(first);
    if (!resource || objects.length <= FEW) return undefined;
    const all = await attempt(
      listObjects(this.client, resource, { namespace: first.id.namespace, metadataOnly: true }),
    );
    return all instanceof ClusterError ? undefined : new Set(all.map(nameOf));
  }

  #readAs({ manifest, resource }: Declared): Resource | undefined {
    return this.discovery.nearest(groupKindOf(manifest), resource);
  }
}
