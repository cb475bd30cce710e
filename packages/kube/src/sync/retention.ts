// Every reason not to delete an object that has the source's label and is no longer declared.
import {
  annotationOn,
  CRD,
  describeObject,
  groupKind,
  groupKindOf,
  type Identity,
  identityKey,
  identityOf,
  isTerminating,
  type KubeObject,
  labelOn,
  listAt,
  stringAt,
} from '@keelguard/core/for-kube';
import { adapt, type Client } from '../client/client.js';
import { kindDefinedBy, resourcesDefinedBy } from '../client/crd.js';
import type { Discovery } from '../client/discovery.js';
import { ClusterError } from '../client/errors.js';
import { listObjects, uidOf } from '../client/objects.js';
import { type ApplySet, PARENT_ID, PART_OF, PRUNE } from './apply-set.js';
import { isContainer, isNamespace, isStateful, NAMESPACE } from './kinds.js';
import type { StoreOptions } from './options.js';
import type { Found } from './survey.js';

/** An object that is declared or kept. */
export interface Staying {
  id: Identity;
  live?: KubeObject;
}

export class Retention {
  readonly #staying: Identity[] = [];
  /** By the uid or the identity of what takes them along when it is deleted. */
  readonly #dependents = new Map<string, Identity>();

  constructor(
    private readonly set: ApplySet,
    private readonly options: Pick<StoreOptions, 'deleteStateful' | 'keep'>,
    declared: readonly Staying[],
  ) {
    for (const one of declared) this.#add(one);
  }

  addKept(kept: Found): void {
    if (!this.#isControllersCopy(kept.live)) this.#add(kept);
  }

  #add({ id, live }: Staying): void {
    this.#staying.push(id);
    if (groupKind(id) === 'Endpoints') this.#dependents.set(identityKey({ ...id, kind: 'Service' }), id);
    for (const owner of listAt(live, 'metadata', 'ownerReferences')) this.#dependents.set(stringAt(owner, 'uid'), id);
  }

  /** What can be told without asking the cluster. */
  reasonToKeep({ id, live }: Found): string | undefined {
    if (!this.set.owns(live)) return `it ${this.set.describeOwner(live)}`;
    const asked = this.#askedToKeep(id, live);
    if (asked) return asked;
    if (isNamespace(id, this.set.namespace)) return "it holds the source's parent";
    if (isStateful(id, live) && !this.options.deleteStateful) return 'it may hold data; --delete-stateful deletes it';
    const held = isContainer(id) && this.#staying.find(contentTest(id, live));
    if (held) return `it holds ${describeObject(held)}, which stays`;
    if (groupKind(id) === CRD && resourcesDefinedBy(live).length === 0)
      return 'it serves no version, so what it holds cannot be seen';
    return this.reasonInDependents(id, live);
  }

  reasonInDependents(id: Identity, live: KubeObject): string | undefined {
    const dependent = this.#dependents.get(uidOf(live)) ?? this.#dependents.get(identityKey(id));
    return dependent && `it owns ${describeObject(dependent)}, which stays`;
  }

  /**
   * Looks through a Namespace or a CRD for what must not go with it.
   * @throws ClusterError if it cannot see everything
   */
  async reasonInContents(
    client: Client,
    discovery: Discovery,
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

    // That some kind is deprecated is no news about the user's objects.
    const quiet = adapt(client, (request) => ({ ...request, onWarning: () => {} }));
    const namespace = isWholeNamespace ? id.name : '';
    const contents = await Promise.all(
      resources.map((resource) => listObjects(quiet, resource, { namespace, metadataOnly: true })),
    );
    for (const content of contents.flat()) {
      const why = goingUids.has(uidOf(content)) || isTerminating(content) ? undefined : this.#claimOn(content);
      if (why) return `it holds ${describeObject(identityOf(content))}, ${why}`;
    }
    return undefined;
  }

  #askedToKeep(id: Identity, live: KubeObject): string | undefined {
    // A value that is misspelt was still meant to protect.
    const prune = annotationOn(live, PRUNE);
    return prune && prune !== 'enabled' ? `it has the annotation ${PRUNE}: ${prune}` : this.options.keep?.(id);
  }

  #claimOn(content: KubeObject): string | undefined {
    const partOf = labelOn(content, PART_OF);
    if (labelOn(content, PARENT_ID)) return "which is another source's parent";
    if (partOf && partOf !== this.set.id) return `which ${this.set.describeOwner(content)}`;
    if (this.#isControllersCopy(content)) return undefined;
    return partOf || this.#askedToKeep(identityOf(content), content) ? 'which stays' : undefined;
  }

  /** A child with a copy of our label goes with the object that it was made from, and must not keep that for ever. */
  #isControllersCopy(live: KubeObject): boolean {
    const isDerived = listAt(live, 'metadata', 'ownerReferences').length > 0 || live.kind === 'Endpoints';
    return (
      isDerived &&
      labelOn(live, PART_OF) === this.set.id &&
      !this.set.owns(live) &&
      !this.#askedToKeep(identityOf(live), live)
    );
  }
}

function contentTest(container: Identity, live: KubeObject): (id: Identity) => boolean {
  if (groupKind(container) === NAMESPACE) return ({ namespace }) => namespace === container.name;
  const kind = kindDefinedBy(live);
  return (id) => groupKind(id) === kind;
}
