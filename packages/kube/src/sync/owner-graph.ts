// What the cluster deletes along with an object: by owner references, and by what holds or binds it.
import { CRD, groupKindOf, groupOf, identityKey, identityOf } from '@keelguard/core/object/identity';
import { getOrCreate } from '@keelguard/core/object/maps';
import { isTerminating } from '@keelguard/core/object/metadata';
import { isReservedGroup } from '@keelguard/core/release/kinds';
import type { core, meta } from '@keelguard/core/release/types';
import type { Client } from '../client/client.js';
import type { Discovery } from '../client/discovery.js';
import { attempt, ClusterError, isForbidden } from '../client/errors.js';
import { asKind, getObject, uidOf } from '../client/objects.js';
import { clusterResource, type LiveObject } from '../client/resource.js';
import { NAMESPACE, VOLUME } from './kinds.js';

/** A place where the account cannot see what depends on what. */
export interface BlindSpot {
  /** Empty for the whole cluster, or for what is in no namespace. */
  namespace: string;
  cause: string;
}

/** Gives the objects, among those that are to be deleted, whose deletion takes this one. It may be one of them. */
export type Cascade = (object: LiveObject) => LiveObject[];

const VOLUMES = clusterResource<LiveObject<core.PersistentVolume>>('v1', VOLUME, 'persistentvolumes');

const ownerReferencesOf = (object: LiveObject): meta.OwnerReference[] => object.metadata.ownerReferences ?? [];

export class OwnerGraph {
  readonly #byUid = new Map<string, LiveObject>();
  readonly #byIdentity = new Map<string, LiveObject>();
  /** The uids of the owners that were followed. */
  readonly #followed = new Set<string>();

  constructor(
    private readonly client: Client,
    private readonly discovery: Discovery,
  ) {}

  get objects(): LiveObject[] {
    return [...this.#byUid.values()];
  }

  add(objects: readonly LiveObject[]): void {
    for (const object of objects) {
      this.#byUid.set(uidOf(object), object);
      this.#byIdentity.set(identityKey(identityOf(object)), object);
    }
  }

  /**
   * Reads the owners of these objects, and theirs in turn.
   * @throws ClusterError for any failure but a missing right
   */
  async readOwners(objects: readonly LiveObject[]): Promise<BlindSpot[]> {
    const reads: Promise<LiveObject | BlindSpot | undefined>[] = [];
    for (const object of objects.flatMap((one) => [one, ...this.#holdersOf(one)])) {
      for (const reference of ownerReferencesOf(object)) {
        const uid = reference.uid ?? '';
        if (!this.#followed.has(uid)) reads.push(this.#readOwner(reference, identityOf(object).namespace));
        this.#followed.add(uid);
      }
    }
    if (reads.length === 0) return [];
    const owners: LiveObject[] = [];
    const spots: BlindSpot[] = [];
    for (const read of await Promise.all(reads)) {
      if (read && 'kind' in read) owners.push(read);
      else if (read) spots.push(read);
    }
    this.add(owners);
    return [...spots, ...(await this.readOwners(owners))];
  }

  cascadeOf(goingUids: ReadonlySet<string>): Cascade {
    const known = new Map<string, LiveObject[]>();
    const cascade: Cascade = (object) =>
      getOrCreate(known, uidOf(object), () => {
        const itself = goingUids.has(uidOf(object)) ? [object] : [];
        // Owners may form a circle.
        known.set(uidOf(object), itself);
        const owners = ownerReferencesOf(object).flatMap((owner) => this.#byUid.get(owner.uid ?? '') ?? []);
        const isCollected = owners.every((owner) => isTerminating(owner) || cascade(owner).length > 0);
        return [
          ...new Set([...itself, ...[...(isCollected ? owners : []), ...this.#holdersOf(object)].flatMap(cascade)]),
        ];
      });
    return cascade;
  }

  /** Each of these takes the object along, whatever its owners do. */
  #holdersOf(object: LiveObject): LiveObject[] {
    const id = identityOf(object);
    const kind = groupKindOf(object);
    const keys = [`${NAMESPACE}//${id.namespace}`];
    if (!isReservedGroup(id.group)) keys.push(`${CRD}//${this.discovery.versionsOf(kind)[0]?.plural}.${id.group}`);
    if (kind === 'Endpoints') keys.push(identityKey({ ...id, kind: 'Service' }));
    const volume = asKind(VOLUMES, object)?.spec;
    const isReclaimed = volume?.persistentVolumeReclaimPolicy === 'Delete';
    const claim = isReclaimed ? this.#byUid.get(volume.claimRef?.uid ?? '') : undefined;
    return [...keys.flatMap((key) => this.#byIdentity.get(key) ?? []), ...(claim ? [claim] : [])];
  }

  /** Undefined if it is gone. */
  async #readOwner(
    reference: meta.OwnerReference,
    dependentsNamespace: string,
  ): Promise<LiveObject | BlindSpot | undefined> {
    const { uid = '', apiVersion = '', kind = '', name = '' } = reference;
    const known = this.#byUid.get(uid);
    if (known) return known;
    const [resource] = this.discovery.versionsOf(groupKindOf({ apiVersion, kind }));
    const namespace = resource?.namespaced === false ? '' : dependentsNamespace;
    if (!resource) return undiscovered(this.discovery, groupOf(apiVersion), namespace);
    if (resource.namespaced && !namespace) return undefined;
    const owner = await attempt(getObject(this.client, { resource, namespace, name }));
    if (isForbidden(owner)) return missingRight('get', resource.plural, namespace);
    if (owner instanceof ClusterError) throw owner;
    return uidOf(owner) === uid ? owner : undefined;
  }
}

export function missingRight(verb: string, plural: string, namespace: string): BlindSpot {
  const where = namespace ? `in the namespace ${namespace}` : 'in the whole cluster';
  return { namespace, cause: `the account needs the right to ${verb} ${plural} ${where}` };
}

/** For a kind that discovery lacks. Undefined if it is really not served, and so has no objects. */
export function undiscovered(discovery: Discovery, group: string, namespace: string): BlindSpot | undefined {
  return discovery.brokenGroups.has(group)
    ? { namespace, cause: `discovery of the API group ${group} fails` }
    : undefined;
}
