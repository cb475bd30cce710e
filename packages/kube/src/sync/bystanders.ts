// Lists the objects that a deletion must not take along: data, marked objects, and the members of other sources.
import { CRD, groupKindOf } from '@keelguard/core/object/identity';
import { labelOn } from '@keelguard/core/object/metadata';
import type { Client } from '../client/client.js';
import type { Discovery } from '../client/discovery.js';
import { attempt, ClusterError, isForbidden } from '../client/errors.js';
import { type ListOptions, listObjects, namespaceOf } from '../client/objects.js';
import { CONFIG_MAPS, type LiveObject } from '../client/resource.js';
import { type ApplySet, PARENT_ID, PART_OF } from './apply-set.js';
import { CLAIM, NAMESPACE, POD_DATA, VOLUME } from './kinds.js';
import { type BlindSpot, missingRight, undiscovered } from './owner-graph.js';
import { scopesRecordedOn } from './parent.js';
import { groupOfKind } from './scopes.js';
import { FEW } from './survey.js';

const ALWAYS_LISTED = [CLAIM, VOLUME, NAMESPACE, CRD, ...POD_DATA];

export interface Search {
  client: Client;
  discovery: Discovery;
  set: ApplySet;
  /** The objects that are to be deleted. */
  going: readonly LiveObject[];
  /** The kinds of the source's own members. Another source whose parent is out of sight may use them too. */
  kinds: ReadonlySet<string>;
  deleteStateful?: boolean;
}

export class Bystanders {
  readonly objects: LiveObject[] = [];
  readonly blindSpots: BlindSpot[] = [];
  /** The kinds that the account may not list everywhere. */
  readonly unlisted = new Set<string>();
  readonly #namespaces: string[];
  /** An owner in a namespace can own nothing outside it. */
  readonly #isClusterWide: boolean;

  private constructor(private readonly search: Search) {
    const namespaces = new Set(search.going.map(namespaceOf));
    this.#isClusterWide = namespaces.delete('');
    if (this.#isClusterWide) namespaces.add(search.set.namespace);
    this.#namespaces = [...namespaces];
  }

  /** @throws ClusterError for any failure but a missing right */
  static async list(search: Search): Promise<Bystanders> {
    const found = new Bystanders(search);
    const [parents] = await Promise.all([
      found.#listParents(),
      // Only the spec of a volume tells whether it goes with its claim.
      ...ALWAYS_LISTED.map((kind) => found.#list(kind, { metadataOnly: kind !== VOLUME }, kind === CLAIM)),
    ]);
    await found.#listMembers([...parents, ...found.objects]);
    return found;
  }

  async #listParents(): Promise<LiveObject[]> {
    const options = { labelSelector: PARENT_ID, metadataOnly: true };
    const parents = await attempt(listObjects(this.search.client, CONFIG_MAPS, options));
    if (isForbidden(parents)) return [];
    if (parents instanceof ClusterError) throw parents;
    return parents;
  }

  async #listMembers(seen: readonly LiveObject[]): Promise<void> {
    const { set, kinds: own } = this.search;
    const theirs = new Set(
      seen
        .filter((object) => ![set.id, ''].includes(labelOn(object, PARENT_ID)))
        .map((parent) => scopesRecordedOn(parent, namespaceOf(parent)))
        .filter(({ namespaces }) => this.#isClusterWide || this.#namespaces.some((one) => namespaces.has(one)))
        .flatMap(({ kinds }) => [...kinds]),
    );
    const notOurs = `${PART_OF}!=${set.id}`;
    await Promise.all(
      [...new Set([...own, ...theirs])].map(async (kind) => {
        if (ALWAYS_LISTED.includes(kind) && !(theirs.has(kind) && this.unlisted.has(kind))) return;
        const labelSelector = own.has(kind) ? notOurs : `${PART_OF},${notOurs}`;
        await this.#list(kind, { labelSelector, metadataOnly: true }, theirs.has(kind));
      }),
    );
  }

  /** @param isNeeded whether it is a blind spot if the kind cannot be listed */
  async #list(kind: string, options: ListOptions, isNeeded: boolean): Promise<void> {
    const { client, discovery, deleteStateful } = this.search;
    const [resource] = discovery.versionsOf(kind);
    const note = (spot: BlindSpot | undefined): void => {
      this.unlisted.add(kind);
      if (spot && isNeeded) this.blindSpots.push(spot);
    };
    if (!resource) {
      for (const namespace of this.#namespaces) note(undiscovered(discovery, groupOfKind(kind), namespace));
      return;
    }
    const listIn = async (namespace: string): Promise<boolean> => {
      const objects = await attempt(listObjects(client, resource, { ...options, namespace }));
      if (isForbidden(objects)) note(missingRight('list', resource.plural, namespace));
      else if (objects instanceof ClusterError) throw objects;
      else for (const object of objects) this.objects.push(object);
      return Array.isArray(objects);
    };
    const needsAll = resource.namespaced
      ? this.#namespaces.length > FEW
      : groupKindOf(resource) === VOLUME && deleteStateful;
    if ((this.#isClusterWide || needsAll) && (await listIn(''))) return;
    if (resource.namespaced) await Promise.all(this.#namespaces.map(listIn));
  }
}
