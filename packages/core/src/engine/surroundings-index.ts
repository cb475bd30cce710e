// The objects that admission consults, for every cluster of a check.

import { describeObject, groupKind, type Identity, type KubeObject } from '../object/identity.js';
import { canonicalJson, objectAt } from '../object/json.js';
import { getOrCreate } from '../object/maps.js';
import { type AtHand, NO_SURROUNDINGS, type Surroundings } from '../object/surroundings.js';
import { LIMIT_RANGE, RESOURCE_QUOTA } from '../rules/admission/kinds.js';
import { isPolicyKind } from '../rules/policy/kinds.js';
import type { Decoded } from '../schema/schemas.js';
import { admit, asAtHand, type Placed } from './at-hand.js';
import type { CrdIndex, FileLocation } from './crd-index.js';
import { candidatesAmong, Definitions } from './definitions.js';
import { type Environments, isOfKnownCluster, mayBeElsewhere } from './environments.js';
import { isAdmitted } from './judge.js';
import { mutate } from './mutation.js';
import type { Ruleset } from './ruleset.js';

type Type = Pick<Identity, 'group' | 'kind'>;

interface Versions {
  input?: Definitions<Placed>;
  /** Those of the input's definitions that have one. */
  sets?: string[];
  /** By set. The cluster's own is under `LIVE`. */
  stored?: Map<string | undefined | typeof LIVE, Placed>;
}

const LIVE = Symbol('live');
const NOTHING: readonly never[] = [];

export class SurroundingsIndex {
  /** By kind, and then by namespace and name. */
  readonly #versions = new Map<string, Map<string, Map<string, Versions>>>();
  /** By set. Those of the objects that exist are under none. */
  readonly #names = new Map<Map<string, Versions>, Map<string | undefined, string[]>>();
  readonly #paths = new Set<string | undefined>();
  /** Null for what the server would not take. An object of the input is there once for each version that it hides. */
  readonly #admitted = new Map<Placed | undefined, Map<Placed, AtHand | null>>();
  /** Files come folder by folder, so one view serves many. */
  #last: { key: string; view: Surroundings } | undefined;

  constructor(
    private readonly rules: Ruleset,
    private readonly crds: CrdIndex,
    private readonly environments: Environments,
    all: Iterable<Placed>,
  ) {
    for (const placed of all) {
      const { id, origin, location } = placed;
      const ofKind = getOrCreate(this.#versions, groupKind(id), () => new Map());
      const versions = getOrCreate(
        getOrCreate(ofKind, id.namespace, () => new Map()),
        id.name,
        () => ({}),
      );
      if (origin === 'input') {
        versions.input ??= new Definitions();
        versions.input.add(placed);
        if (location.set !== undefined) {
          versions.sets ??= [];
          versions.sets.push(location.set);
        }
        this.#paths.add(location.path);
      } else {
        versions.stored ??= new Map();
        versions.stored.set(origin === 'live' ? LIVE : location.set, placed);
      }
    }
  }

  /** Spares an object that exists a second decoding. */
  noteDecoded(stored: Placed, decoded: Decoded): void {
    if (isPolicyKind(stored.id) || !this.#versions.has(groupKind(stored.id))) return;
    getOrCreate(this.#admitted, undefined, () => new Map()).set(
      stored,
      isAdmitted(decoded) ? asAtHand(stored, decoded) : null,
    );
  }

  visibleFrom(asker: FileLocation): Surroundings {
    if (this.#versions.size === 0) return NO_SURROUNDINGS;
    const isUsual =
      this.#paths.size === 0 ||
      (!this.#paths.has(asker.path) && (asker.set !== undefined || this.environments.isLikeItsFolder(asker)));
    const key = [asker.set, asker.render, asker.folder, isUsual ? '' : asker.path].join('\n');
    if (this.#last?.key !== key) this.#last = { key, view: this.#viewFrom(asker) };
    return this.#last.view;
  }

  /**
   * For an object that exists, which matters to admission only by its share of quotas. Outside every set it is in
   * each cluster, so it counts for each definition of a quota. A LimitRange of the input has not changed its pods.
   */
  ofStored(location: FileLocation, namespace: string): Surroundings {
    const quotas = this.#versions.get(groupKind(RESOURCE_QUOTA))?.get(namespace);
    if (!quotas) return NO_SURROUNDINGS;
    const view = this.visibleFrom(location);
    const everyVersion = ({ input, stored }: Versions): AtHand[] => {
      const old = stored?.get(LIVE) ?? stored?.get(undefined);
      const hides = old && this.#admit(old);
      return [hides, ...(input?.some ?? []).map((one) => this.#admit(one, hides && old))].flatMap((one) => one ?? []);
    };
    const list = (type: Type, within: string): readonly AtHand[] => {
      if (groupKind(type) === LIMIT_RANGE.kind)
        return view.list(type, within).flatMap((one) => (one.origin === 'input' ? (one.hides ?? []) : one));
      const isForAll = groupKind(type) === RESOURCE_QUOTA.kind && location.set === undefined;
      return isForAll ? [...quotas.values()].flatMap(everyVersion) : view.list(type, within);
    };
    return { ...view, list: list as Surroundings['list'] };
  }

  #viewFrom(asker: FileLocation): Surroundings {
    const found = new Map<Versions, AtHand | null>();
    const lists = new Map<Map<string, Versions>, AtHand[]>();
    const chosen = (versions: Versions): AtHand | null =>
      getOrCreate(found, versions, () => this.#chosen(versions, asker) ?? null);
    const named = (type: Type, namespace: string): Map<string, Versions> | undefined =>
      this.#versions.get(groupKind(type))?.get(namespace);
    return {
      get: <T>(type: Type, namespace: string, name: string) => {
        const versions = named(type, namespace)?.get(name);
        return ((versions && chosen(versions)) ?? undefined) as AtHand<T> | undefined;
      },
      definedIn: (type, namespace, name) => named(type, namespace)?.get(name)?.input?.first?.file,
      list: <T>(type: Type, namespace: string) => {
        const byName = named(type, namespace);
        if (!byName) return NOTHING;
        const inOrder = (): AtHand[] =>
          this.#namesFor(byName, asker).flatMap((name) => chosen(byName.get(name) as Versions) ?? []);
        return getOrCreate(lists, byName, inOrder) as AtHand<T>[];
      },
    };
  }

  /** Each of many clusters may have names of its own, and need not weigh those of the others. */
  #namesFor(byName: Map<string, Versions>, asker: FileLocation): string[] {
    if (!isOfKnownCluster(asker)) return [...byName.keys()].sort();
    const bySet = getOrCreate(this.#names, byName, () => {
      const names = new Map<string | undefined, string[]>();
      for (const [name, { sets, stored }] of byName)
        for (const set of stored ? [undefined] : (sets ?? [])) getOrCreate(names, set, () => []).push(name);
      return names;
    });
    return [...new Set([...(bySet.get(undefined) ?? []), ...(bySet.get(asker.set) ?? [])])].sort();
  }

  /** The one that the asker's cluster will have. */
  #chosen({ input, stored }: Versions, asker: FileLocation): AtHand | undefined {
    const old = stored?.get(LIVE) ?? stored?.get(asker.set) ?? stored?.get(undefined);
    const hides = old && this.#admit(old);
    if (!input) return hides;
    const home = input.first ? homeOf(input.first.id) : '';
    const { all, isSure } = candidatesAmong(input.nearTo(asker), asker, this.environments, home);
    const [nearest] = all;
    const own = nearest && this.#admit(nearest, hides && old);
    if (!nearest || !own) return hides && nearest?.hasGaps ? { ...hides, doubt: nearest.doubt } : hides;
    const isGuess = nearest.lacksNamespace && !areAppliedTogether(nearest.location, asker);
    if (isGuess && !isSure) return hides;
    if (own.doubt) return own;
    if (isGuess) return { ...own, doubt: `${nearest.file} names no namespace; give one there, or with --namespace` };
    if (!isSure) return hides && areAlike(own.object, hides.object) ? own : { ...own, doubt: mayBeElsewhere(own.file) };
    const rival = all.find((other) => !areAlike(other.object, nearest.object));
    if (!rival) return own;
    const both = `${nearest.file} and ${rival.file} define ${describeObject(nearest.id)} differently`;
    return { ...own, doubt: `${both}; keep one, or tell their clusters apart with "sets" in the config` };
  }

  #admit(placed: Placed, old?: Placed): AtHand | undefined {
    const admitted = getOrCreate(this.#admitted, old, () => new Map());
    if (!admitted.has(placed)) {
      const hides = old && this.#admit(old);
      const stored = old && hides && !hides.doubt ? { given: old.object, object: hides.object } : undefined;
      const crds = this.crds.visibleFrom(placed.location);
      const sent = admit(this.rules, placed, crds, stored && { ...stored, isTyped: true, onlyExcuses: false });
      // A policy may consult the very object that it mutates.
      admitted.set(placed, sent ? { ...sent, hides } : null);
      if (sent) admitted.set(placed, { ...this.#mutated(sent, placed, stored?.object), hides });
    }
    return admitted.get(placed) ?? undefined;
  }

  /** A policy may, for one, give each Namespace a level of Pod Security. */
  #mutated(sent: AtHand, { id, origin, location }: Placed, old: KubeObject | undefined): AtHand {
    const { rules } = this;
    if (origin !== 'input' || isPolicyKind(id) || rules.forKind(id).mutators.length === 0) return sent;
    const crds = this.crds.visibleFrom(location);
    const context = {
      id,
      old,
      resource: rules.schemas.resourceOf(sent.object, crds),
      kubernetesVersion: rules.kubernetesVersion,
      featureGates: rules.config.featureGates,
      builtIn: rules.schemas.knowsKind(id.group, id.kind),
      surroundings: this.#viewFrom(location),
    };
    // What fails here fails again when the object is judged, and is reported then.
    const { object, trace } = mutate(rules, sent.object, context, [], { crds });
    return { ...sent, object, doubt: sent.doubt ?? trace?.doubts[0]?.why };
  }
}

/** As by one `kubectl apply -f` of the holder's folder, which gives all that name no namespace the same one. */
function areAppliedTogether(holder: FileLocation, asker: FileLocation): boolean {
  return holder.render || asker.render ? holder.set === asker.set : asker.folder.startsWith(holder.folder);
}

/** The namespace that an object has a say in. */
function homeOf({ group, kind, namespace, name }: Identity): string {
  return group === '' && kind === 'Namespace' ? name : namespace;
}

const gists = new WeakMap<KubeObject, string>();

/** Apart from what admission passes over, and from what the server adds. */
function areAlike(one: KubeObject, other: KubeObject): boolean {
  const gist = (object: KubeObject): string =>
    getOrCreate(gists, object, () =>
      canonicalJson({ ...object, apiVersion: null, status: null, metadata: objectAt(object, 'metadata', 'labels') }),
    );
  return one === other || gist(one) === gist(other);
}
