// Every reason not to delete an object that has the source's label and is no longer declared.

import {
  CRD,
  describeObject,
  groupKind,
  groupKindOf,
  type Identity,
  identityOf,
} from '@keelguard/core/object/identity';
import { listAt, stringAt } from '@keelguard/core/object/json';
import { isTerminating, labelOn } from '@keelguard/core/object/metadata';
import { quiet } from '../client/adapters.js';
import type { Client } from '../client/client.js';
import { kindDefinedBy, resourcesDefinedBy } from '../client/crd.js';
import type { Discovery } from '../client/discovery.js';
import { attempt, ClusterError } from '../client/errors.js';
import { listObjects, uidOf } from '../client/objects.js';
import type { LiveObject } from '../client/resource.js';
import { type ApplySet, PARENT_ID, PART_OF } from './apply-set.js';
import { Dependents } from './dependents.js';
import { keepMarkOn } from './keep-marks.js';
import { isContainer, isEphemeralClaim, isNamespace, isStateful, NAMESPACE } from './kinds.js';
import type { StoreOptions } from './options.js';
import type { Found } from './survey.js';

/** An object that is declared or kept. */
export interface Staying {
  id: Identity;
  live?: LiveObject;
}

export interface Reader {
  client: Client;
  discovery: Discovery;
  warn(text: string): void;
}

export class Retention {
  readonly #staying: Identity[] = [];
  readonly #stayingUids = new Set<string>();
  readonly #known: LiveObject[];
  readonly #kinds: Set<string>;
  #dependents: Dependents | undefined;

  constructor(
    private readonly set: ApplySet,
    private readonly options: Pick<StoreOptions, 'deleteStateful' | 'keep'>,
    declared: readonly Staying[],
    leftovers: readonly Found[],
  ) {
    for (const one of declared) this.#add(one);
    this.#known = [...declared, ...leftovers].flatMap(({ live }) => live ?? []);
    this.#kinds = new Set(this.#known.map(groupKindOf));
  }

  addKept(kept: Found): void {
    this.#dependents?.noteStaying(kept.live);
    if (!this.#isControllersCopy(kept.live)) this.#add(kept);
  }

  #add({ id, live }: Staying): void {
    this.#staying.push(id);
    if (live) this.#stayingUids.add(uidOf(live));
  }

  /**
   * Finds what depends on these objects now, for `reasonToKeep` to go by.
   * @throws ClusterError
   */
  async findDependents(reader: Reader, going: readonly Found[]): Promise<void> {
    if (going.length === 0) return;
    const objects = going.map(({ live }) => live);
    const found = await attempt(this.#dependentsOf(reader, objects, true));
    if (found instanceof ClusterError)
      throw new ClusterError(`cannot tell what depends on the objects to delete: ${found.message}`);
    this.#dependents = found;
  }

  /** What can be told without asking the cluster again. */
  reasonToKeep({ id, live }: Found): string | undefined {
    if (!this.set.owns(live)) return `it ${this.set.describeOwner(live)}`;
    const asked = this.#askedToKeep(id, live);
    if (asked) return asked;
    if (isNamespace(id, this.set.namespace)) return "it holds the source's parent";
    if (this.#mayHoldData(live)) return 'it may hold data; --delete-stateful deletes it';
    const held = isContainer(id) && this.#staying.find(contentTest(id, live));
    if (held) return `it holds ${describeObject(held)}, which stays`;
    if (groupKind(id) === CRD && resourcesDefinedBy(live).length === 0)
      return 'it serves no version, so what it holds cannot be seen';
    return this.#dependents?.reasonToKeep(live);
  }

  /** Names the claims and volumes that go with an object that is deleted. */
  describeDataOf({ live }: Found): string | undefined {
    return this.#dependents?.describeDataOf(live);
  }

  /** @throws ClusterError */
  async reasonNotToReplace(reader: Reader, live: LiveObject): Promise<string | undefined> {
    return (await this.#dependentsOf(reader, [live], false)).reasonToKeep(live);
  }

  #dependentsOf({ client, discovery, warn }: Reader, going: LiveObject[], mindsPods: boolean): Promise<Dependents> {
    const protectionOf = (object: LiveObject): string | undefined =>
      (this.#stayingUids.has(uidOf(object)) ? 'which stays' : this.#claimOn(object)) ??
      (this.#mayHoldData(object) && !isEphemeralClaim(object)
        ? 'which may hold data; --delete-stateful deletes both'
        : undefined);
    const { set, options } = this;
    const own = { set, kinds: this.#kinds, known: [...this.#known, ...going], deleteStateful: options.deleteStateful };
    return Dependents.find({ client, discovery, warn, ...own, going, protectionOf, mindsPods });
  }

  #mayHoldData(live: LiveObject): boolean {
    return !this.options.deleteStateful && isStateful(identityOf(live), live);
  }

  /**
   * Looks through a Namespace or a CRD for what must not go with it.
   * @throws ClusterError if it cannot see everything
   */
  async reasonInContents(
    { client, discovery }: Reader,
    { id, live }: Found,
    goingUids: ReadonlySet<string>,
  ): Promise<string | undefined> {
    if (!isContainer(id)) return undefined;
    const isWholeNamespace = groupKind(id) === NAMESPACE;
    const broken = [...discovery.brokenGroups].find(
      (group) => isWholeNamespace || group === stringAt(live, 'spec', 'group'),
    );
    if (broken !== undefined) throw new ClusterError(`discovery of the API group ${broken} fails`);
    const resources = discovery
      .preferred()
      .filter(({ verbs }) => verbs.includes('list') && verbs.includes('delete'))
      .filter((resource) => (isWholeNamespace ? resource.namespaced : groupKindOf(resource) === kindDefinedBy(live)));

    const namespace = isWholeNamespace ? id.name : '';
    const contents = await Promise.all(
      resources.map((resource) => listObjects(quiet(client), resource, { namespace, metadataOnly: true })),
    );
    for (const content of contents.flat()) {
      const why = goingUids.has(uidOf(content)) || isTerminating(content) ? undefined : this.#claimOn(content);
      if (why) return `it holds ${describeObject(identityOf(content))}, ${why}`;
    }
    return undefined;
  }

  #askedToKeep(id: Identity, live: LiveObject): string | undefined {
    const mark = keepMarkOn(live);
    return mark ? `it has ${mark}` : this.options.keep?.(id);
  }

  #claimOn(content: LiveObject): string | undefined {
    const partOf = labelOn(content, PART_OF);
    if (labelOn(content, PARENT_ID)) return "which is another source's parent";
    if (partOf && partOf !== this.set.id) return `which ${this.set.describeOwner(content)}`;
    const mark = keepMarkOn(content);
    if (mark) return `which has ${mark}`;
    if (this.#isControllersCopy(content)) return undefined;
    return partOf || this.#askedToKeep(identityOf(content), content) ? 'which stays' : undefined;
  }

  /** A child with a copy of our label goes with the object that it was made from, and must not keep that for ever. */
  #isControllersCopy(live: LiveObject): boolean {
    const isDerived = listAt(live, 'metadata', 'ownerReferences').length > 0 || live.kind === 'Endpoints';
    return (
      isDerived &&
      labelOn(live, PART_OF) === this.set.id &&
      !this.set.owns(live) &&
      !this.#askedToKeep(identityOf(live), live)
    );
  }
}

function contentTest(container: Identity, live: LiveObject): (id: Identity) => boolean {
  if (groupKind(container) === NAMESPACE) return ({ namespace }) => namespace === container.name;
  const kind = kindDefinedBy(live);
  return (id) => groupKind(id) === kind;
}
