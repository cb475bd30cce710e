// The cluster of each set: the objects that exist there, and those of the input that replace or join them.

import type { Placed } from '../../engine/at-hand.js';
import { ALWAYS_CONSULTED, consultedByPolicies, isAmong } from '../../engine/consulted.js';
import { EVERYWHERE, type FileLocation } from '../../engine/crd-index.js';
import { isOfKnownCluster } from '../../engine/environments.js';
import { index, type OldVersion } from '../../engine/judge.js';
import { type Contribution, type Holder, IN_THE_CLUSTER, Ledger } from '../../engine/ledger.js';
import { LocalFacts } from '../../engine/local-facts.js';
import { SurroundingsIndex } from '../../engine/surroundings-index.js';
import { secretsIn } from '../../manifest/secrets.js';
import { concealed } from '../../object/conceal.js';
import { type Identity, identityKey, type KubeObject } from '../../object/identity.js';
import { getOrCreate } from '../../object/maps.js';
import type { KindMatch } from '../../object/rule.js';
import { NO_SURROUNDINGS, type Surroundings } from '../../object/surroundings.js';
import { QUOTA_USAGE } from '../../rules/admission/resources/index.js';
import { customSchemaOf } from '../../schema/schemas.js';
import type { Input } from '../load/load.js';
import type { BaseVersions } from './base-versions.js';
import type { Unread } from './unread-surroundings.js';

/** What was read from a cluster, for the input to be checked against. */
export interface LiveCluster {
  crds?: readonly KubeObject[];
  /** Old versions and inventory. */
  objects?: readonly KubeObject[];
  /** Whether its server will be asked about each update, which it knows better than we can. */
  judgesUpdates?: boolean;
  /** Kinds that the rules read, but that could not be listed. */
  unreadKinds?: readonly KindMatch[];
  /** What admission consults, but could not be read. */
  unreadSurroundings?: readonly Unread[];
}

interface ExistingObject extends OldVersion {
  holder: Holder;
  contribution: Contribution | undefined;
}

export class Clusters {
  /** One for each rule that threw on an existing object. */
  readonly notices: string[] = [];
  /** By set, and by the key of their holder. */
  readonly #existing = new Map<string | undefined, Map<string, ExistingObject>>();
  readonly #clusters = new Map<string | undefined, Cluster>();
  readonly #surroundings: SurroundingsIndex | undefined;
  readonly #localIndexes: ReadonlySet<string>;
  #nameless = 0;

  constructor(
    private readonly input: Input,
    private readonly live: LiveCluster | undefined,
    removed: BaseVersions['removed'] = new Map(),
  ) {
    const place = (object: KubeObject, location: FileLocation, file: string, origin: Placed['origin']): Placed => {
      return { id: input.rules.identify(object, input.crds.visibleFrom(location)), object, location, file, origin };
    };
    const { rules, crds, environments } = input;
    const isKept = ({ id }: Placed): boolean => !removed.has(identityKey(id));
    const placeLive = (object: KubeObject): Placed => place(object, EVERYWHERE, IN_THE_CLUSTER, 'live');
    const stored = (input.existing ?? [])
      .flatMap(({ name, location, objects }) => objects.map((object) => place(object, location, name, 'existing')))
      .concat((live?.objects ?? []).map(placeLive));
    const existing = stored.filter(isKept);
    const wanted = [...ALWAYS_CONSULTED, ...consultedByPolicies(rules)];
    const consulted = [
      ...rules.config.clusterPolicies.map(placeLive).filter(isKept),
      ...existing.filter(({ id }) => isAmong(wanted, id)),
      ...input.surroundings,
    ];
    if (consulted.length > 0) this.#surroundings = new SurroundingsIndex(rules, crds, environments, consulted);
    const indexes = rules.enabled.flatMap((rule) => rule.across?.reads ?? []);
    this.#localIndexes = new Set(indexes.filter(({ isOfOneCluster }) => isOfOneCluster).map(({ id }) => id));
    for (const one of existing) this.#addExisting(one);
    for (const { file, object } of [...removed.values()].flat()) {
      const location = { ...EVERYWHERE, set: isOfKnownCluster(file.location) ? file.location.set : undefined };
      const id = rules.identify(object, crds.visibleFrom(file.location), file.file.namespace);
      this.#addRemoved({ id, object, location, file: file.file.source.file, origin: 'existing' });
    }
    if (removed.size > 0) for (const one of stored) if (!isKept(one)) this.#addRemoved(one);
  }

  surroundingsOf(location: FileLocation): Surroundings {
    return this.#surroundings?.visibleFrom(location) ?? NO_SURROUNDINGS;
  }

  /** Each object with a generated name is one of its own. */
  holderOf(id: Identity, file: string, location?: FileLocation): Holder {
    return { key: id.name ? identityKey(id) : `#${this.#nameless++}`, id, file, location };
  }

  /** An existing object outside every set is in all of them. */
  at({ set }: FileLocation): Cluster {
    return getOrCreate(this.#clusters, set, () => {
      const shared = this.#existing.get(undefined) ?? new Map<string, ExistingObject>();
      const own = set === undefined ? undefined : this.#existing.get(set);
      const local = new LocalFacts(this.#localIndexes, this.input.environments);
      const ledger = new Ledger(this.live?.unreadKinds ?? [], local);
      return new Cluster(own ? new Map([...shared, ...own]) : shared, ledger);
    });
  }

  /** A quota's status holds its share still, which is about to be freed. To all other rules it is gone. */
  #addRemoved({ id, object, location, file }: Placed): void {
    const surroundings = this.#surroundings?.ofStored(location, id.namespace) ?? NO_SURROUNDINGS;
    if (surroundings === NO_SURROUNDINGS) return;
    const crds = this.input.crds.visibleFrom(location);
    const { contribution } = index(this.input.rules, { from: 'manifest', object, id, crds, surroundings });
    const facts = contribution?.facts.filter((one) => one.index === QUOTA_USAGE) ?? [];
    const holder = { ...this.holderOf(id, file), isRemoved: true };
    getOrCreate(this.#existing, location.set, () => new Map()).set(holder.key, {
      holder,
      given: object,
      object,
      isTyped: false,
      onlyExcuses: false,
      contribution: { claims: [], facts },
    });
  }

  #addExisting(placed: Placed): void {
    const { id, object, location, file } = placed;
    const { rules } = this.input;
    const crds = this.input.crds.visibleFrom(location);
    const surroundings = this.#surroundings?.ofStored(location, id.namespace);
    const { decoded, contribution, failures } = index(rules, { from: 'manifest', object, id, crds, surroundings });
    this.#surroundings?.noteDecoded(placed, decoded);
    const holder = this.holderOf(id, file);
    getOrCreate(this.#existing, location.set, () => new Map()).set(holder.key, {
      holder,
      given: object,
      object: decoded.object,
      isTyped: decoded.isTyped !== false,
      onlyExcuses: file === IN_THE_CLUSTER && this.live?.judgesUpdates === true,
      contribution,
    });
    const told = concealed(failures, () => [secretsIn([object], { schema: customSchemaOf(object, crds) })]);
    for (const { message } of told) this.notices.push(`${message} (${file})`);
  }
}

export class Cluster {
  readonly #ledger: Ledger;
  readonly #replaced = new Set<string>();
  /** The keys of the quotas that the input has a share in. What exists counts for those of other clusters too. */
  readonly #quotas = new Set<string>();
  #isComplete = false;

  constructor(
    private readonly existing: ReadonlyMap<string, ExistingObject>,
    ledger: Ledger,
  ) {
    this.#ledger = ledger;
  }

  oldVersionOf({ key }: Pick<Holder, 'key'>): OldVersion | undefined {
    const old = this.existing.get(key);
    return old?.holder.isRemoved ? undefined : old;
  }

  add(holder: Holder, contribution: Contribution | undefined): void {
    if (this.existing.has(holder.key)) this.#replaced.add(holder.key);
    if (!contribution) return;
    for (const { index, key } of contribution.facts) if (index === QUOTA_USAGE) this.#quotas.add(key);
    this.#ledger.add(holder, contribution);
  }

  /** To be asked for once the whole input is added. */
  completeLedger(): Ledger {
    if (this.#isComplete) return this.#ledger;
    for (const [key, { holder, contribution }] of this.existing) {
      if (!contribution || this.#replaced.has(key)) continue;
      const facts = contribution.facts.filter((one) => one.index !== QUOTA_USAGE || this.#quotas.has(one.key));
      this.#ledger.add(holder, { claims: contribution.claims, facts });
    }
    this.#isComplete = true;
    return this.#ledger;
  }
}
