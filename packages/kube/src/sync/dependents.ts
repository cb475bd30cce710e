// What else would be lost with the objects that are to be deleted, found by walking up from what must not be.
import { CRD, describeObject, groupKindOf, identityKey, identityOf } from '@keelguard/core/object/identity';
import { getOrCreate } from '@keelguard/core/object/maps';
import { isTerminating } from '@keelguard/core/object/metadata';
import { listed } from '@keelguard/core/object/show';
import { isReservedGroup } from '@keelguard/core/release/kinds';
import { dataNamedBy } from '@keelguard/core/rules/references/data-uses';
import { quiet } from '../client/adapters.js';
import { attempt, ClusterError, isForbidden } from '../client/errors.js';
import { isLeaving, listObjects, namespaceOf, uidOf } from '../client/objects.js';
import { type LiveObject, PODS } from '../client/resource.js';
import { Bystanders, type Search } from './bystanders.js';
import { CLAIM, isContainer, NAMESPACE, POD_DATA, VOLUME } from './kinds.js';
import { type BlindSpot, type Cascade, OwnerGraph } from './owner-graph.js';

export interface DependentsSearch extends Search {
  /** The declared objects that exist, and all with the source's label. */
  known: readonly LiveObject[];
  /** Why an object must not go along with another, to follow its name in a sentence. */
  protectionOf(object: LiveObject): string | undefined;
  /** An object that is replaced is there again at once, for the pods that use it. */
  mindsPods: boolean;
  warn(text: string): void;
}

const describe = (object: LiveObject): string => describeObject(identityOf(object));
const isVolumeOrClaim = (object: LiveObject): boolean => [CLAIM, VOLUME].includes(groupKindOf(object));

export class Dependents {
  readonly #graph: OwnerGraph;
  readonly #goingUids: Set<string>;
  /** The custom resources that an operator may have made things for. */
  readonly #customs: LiveObject[];
  #blindSpots: BlindSpot[] = [];
  /** All that would be deleted if nothing more were kept. */
  #atRisk: LiveObject[] = [];
  /** By the identity of the ConfigMap or Secret that they use. */
  readonly #pods = new Map<string, LiveObject[]>();
  /** By the uid of what is to be deleted. Undefined when it has to be worked out again. */
  #verdicts: Map<string, { reason?: string; data: LiveObject[] }> | undefined;

  private constructor(private readonly search: DependentsSearch) {
    this.#graph = new OwnerGraph(search.client, search.discovery);
    this.#goingUids = new Set(search.going.map(uidOf));
    this.#customs = search.going.filter((one) => groupKindOf(one) === CRD || !isReservedGroup(identityOf(one).group));
  }

  /** @throws ClusterError for any failure but a missing right */
  static async find(search: DependentsSearch): Promise<Dependents> {
    const dependents = new Dependents({ ...search, client: quiet(search.client) });
    await dependents.#walkUp();
    if (search.mindsPods) await dependents.#findPods();
    return dependents;
  }

  /** For an object that was to be deleted, and is kept or could not be deleted. */
  noteStaying(object: LiveObject): void {
    if (this.#goingUids.delete(uidOf(object))) this.#verdicts = undefined;
  }

  reasonToKeep(object: LiveObject): string | undefined {
    const isCustom = this.#customs.some((one) => uidOf(one) === uidOf(object));
    const spot = isCustom ? this.#blindSpots.find(({ namespace }) => mayOwnIn(object, namespace)) : undefined;
    return this.#verdictOn(object)?.reason ?? (spot && `what it owns cannot be seen: ${spot.cause}`);
  }

  /** Names the claims and volumes that go with an object. */
  describeDataOf(object: LiveObject): string | undefined {
    const names = (this.#verdictOn(object)?.data ?? []).map(describe).sort();
    return names.length > 0 ? `along with ${listed(names, 'and', Infinity)}` : undefined;
  }

  async #walkUp(): Promise<void> {
    const { known, going, protectionOf, deleteStateful, warn } = this.search;
    const graph = this.#graph;
    const bystanders = await Bystanders.list(this.search);
    graph.add([...known, ...bystanders.objects]);
    if (deleteStateful && bystanders.unlisted.has(VOLUME) && going.some((one) => groupKindOf(one) === NAMESPACE))
      warn(`cannot list persistentvolumes, so those that go with a ${NAMESPACE} are not named`);

    const mayBeOwned = (object: LiveObject): boolean => this.#customs.some((one) => mayOwnIn(one, namespaceOf(object)));
    const { objects } = graph;
    const spots = await graph.readOwners(objects.filter((object) => protectionOf(object)));
    this.#blindSpots = [...bystanders.blindSpots, ...spots];
    await graph.readOwners(
      objects.filter(
        (object) => isVolumeOrClaim(object) || (POD_DATA.includes(groupKindOf(object)) && mayBeOwned(object)),
      ),
    );
    const cascade = graph.cascadeOf(this.#goingUids);
    this.#atRisk = graph.objects.filter((object) => !isTerminating(object) && cascade(object).length > 0);
  }

  async #findPods(): Promise<void> {
    const { warn } = this.search;
    const data = this.#atRisk.filter((object) => POD_DATA.includes(groupKindOf(object)));
    const keys = new Set(data.map((object) => identityKey(identityOf(object))));
    const lists = await Promise.all(
      [...new Set(data.map(namespaceOf))].map((namespace) => this.#livePodsIn(namespace)),
    );
    for (const pod of lists.flat()) {
      for (const key of dataNamedBy(pod).map(identityKey))
        if (keys.has(key)) getOrCreate(this.#pods, key, () => []).push(pod);
    }
    for (const { cause } of await this.#graph.readOwners([...this.#pods.values()].flat()))
      if (this.search.going.some((one) => !POD_DATA.includes(groupKindOf(one))))
        warn(`cannot tell which pods go with the objects that are deleted: ${cause}`);
  }

  async #livePodsIn(namespace: string): Promise<LiveObject[]> {
    const pods = await attempt(listObjects(this.search.client, PODS, { namespace }));
    if (!(pods instanceof ClusterError)) return pods.filter((pod) => !isLeaving(pod));
    if (!isForbidden(pods)) throw pods;
    this.search.warn(
      `cannot list the pods of ${namespace}, so a ConfigMap or Secret there is deleted even if a pod still uses it`,
    );
    return [];
  }

  #verdictOn(object: LiveObject): { reason?: string; data: LiveObject[] } | undefined {
    this.#verdicts ??= this.#judge();
    return this.#verdicts.get(uidOf(object));
  }

  #judge(): Map<string, { reason?: string; data: LiveObject[] }> {
    const verdicts = new Map<string, { reason?: string; data: LiveObject[] }>();
    const cascade = this.#graph.cascadeOf(this.#goingUids);
    for (const object of this.#atRisk) {
      const protection = this.#goingUids.has(uidOf(object)) ? undefined : this.search.protectionOf(object);
      const pod = this.#podUsing(object, cascade);
      for (const cause of cascade(object)) {
        const verdict = getOrCreate(verdicts, uidOf(cause), () => ({ data: [] }));
        if (uidOf(cause) === uidOf(object)) {
          if (pod) verdict.reason = `${describe(pod)} still uses it`;
          continue;
        }
        const why = protection ?? (pod && `which ${describe(pod)} still uses`);
        if (why) verdict.reason ??= `${relationOf(cause, object)} ${describe(object)}, ${why}`;
        if (isVolumeOrClaim(object)) verdict.data.push(object);
      }
    }
    return verdicts;
  }

  /** Leaves out a pod that is deleted too, unless a finalizer may let it outlast what it uses. */
  #podUsing(data: LiveObject, cascade: Cascade): LiveObject | undefined {
    const endsInTime = (cause: LiveObject): boolean =>
      !cause.metadata.finalizers?.length || cascade(data).some((one) => uidOf(one) === uidOf(cause));
    return this.#pods.get(identityKey(identityOf(data)))?.find((pod) => !cascade(pod).some(endsInTime));
  }
}

function mayOwnIn(owner: LiveObject, namespace: string): boolean {
  return ['', namespace].includes(namespaceOf(owner));
}

function relationOf(cause: LiveObject, dependent: LiveObject): string {
  return isContainer(identityOf(cause)) || groupKindOf(dependent) === VOLUME ? 'deleting it would take' : 'it owns';
}
