// The rules, stamps and schemas that one config turns on, and which of them are about which kind.

import { addedRuleInfos, type Config, EMPTY_CONFIG } from '../config/config.js';
import type { Stamp } from '../labels/label-rules.js';
import { type Identity, type KubeObject, typeOf } from '../object/identity.js';
import { type Json, stringAt } from '../object/json.js';
import { getOrCreate } from '../object/maps.js';
import {
  type AdmissionRequest,
  type Context,
  type Index,
  type Interception,
  type KindMatch,
  type MutatingPolicy,
  type Mutator,
  matchesKind,
  type PolicyOrigin,
  type Rule,
  type RuleInfo,
} from '../object/rule.js';
import { NO_SURROUNDINGS, type Surroundings } from '../object/surroundings.js';
import type { ClusterApis } from '../release/cluster-apis.js';
import { pluralOf } from '../release/plural.js';
import { releaseOf } from '../release/release.js';
import { DEFAULT_KUBERNETES_VERSION, oldestFirst } from '../release/version.js';
import { BUILT_IN_MUTATORS } from '../rules/admission-chain.js';
import { objectRules, RULES } from '../rules/index.js';
import { policiesBoundIn } from '../rules/policy/kinds.js';
import { type CrdLookup, Schemas } from '../schema/schemas.js';
import { Grader } from './grading.js';
import { applyStamps, type Stamped, stampsOf } from './stamping.js';

export interface Settings {
  config?: Config;
  /** Default: the oldest that the config names, or else the newest that is known. */
  kubernetesVersion?: string;
  /** The cluster that the objects are for. It may run another version. */
  cluster?: ClusterApis;
  /** For a namespaced object that names none. Without it, `default`. */
  namespace?: string;
}

/** The oldest first: those that are given, or else the config's, or else the newest that is known. */
export function versionsToJudge({
  config = EMPTY_CONFIG,
  kubernetesVersions = config.kubernetesVersions,
}: {
  config?: Config;
  kubernetesVersions?: readonly string[];
}): readonly [string, ...string[]] {
  const [oldest = DEFAULT_KUBERNETES_VERSION, ...others] = oldestFirst(kubernetesVersions);
  return [oldest, ...others];
}

interface KindRules {
  mutators: (Mutator | MutatingPolicy)[];
  rules: Rule[];
  indexes: Index<Json>[];
  /** False if a rule says that the kind has no namespace. */
  namespaced: boolean;
  /** The same for an object with no surroundings, as most have. */
  alone?: KindRules;
}

export class Ruleset {
  readonly config: Config;
  readonly kubernetesVersion: string;
  readonly namespace: string | undefined;
  /** Tells which exceptions still keep a mutating policy from a manifest. */
  readonly now: Date;
  readonly schemas: Schemas;
  readonly stamps: readonly Stamp[];
  /** Every rule that a finding may name. */
  readonly all: readonly RuleInfo[];
  readonly enabled: readonly Rule[];
  /** Those that are turned on. */
  readonly mutatingPolicies: readonly MutatingPolicy[];
  readonly grader: Grader;
  readonly #objectRules: readonly Rule[];
  readonly #byKind = new Map<string, Map<string, KindRules>>();
  readonly #hasDelivered: boolean;
  #indexes: Index<Json>[] | undefined;
  #clusterScoped: KindMatch[] | undefined;
  /** Objects come cluster by cluster. */
  #nearby: { surroundings: Surroundings; bound: Set<string>; byKind: Map<KindRules, KindRules> } | undefined;

  /** @param leavesOut tells the rules that do not run, whatever the config says */
  constructor(
    { config = EMPTY_CONFIG, kubernetesVersion, cluster, namespace, now = new Date() }: Settings & { now?: Date } = {},
    leavesOut = (rule: Rule): boolean => rule.needsCluster === true && !cluster,
  ) {
    this.config = config;
    this.kubernetesVersion = kubernetesVersion ?? versionsToJudge({ config })[0];
    this.namespace = namespace;
    this.now = now;
    this.schemas = new Schemas(releaseOf(this.kubernetesVersion, config.featureGates, cluster));
    this.stamps = stampsOf(config.labels);
    this.all = [...RULES, ...addedRuleInfos(config)];
    this.grader = new Grader(this.all, config);
    this.#objectRules = [...objectRules({ ...config.labels, stamp: this.stamps }), ...config.addedRules];
    this.enabled = this.#objectRules.filter((rule) => this.grader.isEnabled(rule) && !leavesOut(rule));
    this.mutatingPolicies = config.mutatingPolicies.filter((policy) => this.grader.isEnabled(policy));
    this.#hasDelivered = [...config.addedRules, ...this.mutatingPolicies].some(({ isDelivered }) => isDelivered);
  }

  knowsKind(group: string | undefined, kind: string): boolean {
    if (this.schemas.knowsKind(group, kind)) return true;
    return this.#objectRules.some(({ checks }) =>
      checks.some((match) => match.kind === kind && match.group === (group ?? match.group)),
    );
  }

  /** @param fallback is for an object that names no namespace */
  identify(object: KubeObject, crds: CrdLookup, fallback = this.namespace ?? 'default'): Identity {
    const type = typeOf(object);
    const isNamespaced = this.schemas.isNamespaced(object, crds) ?? this.forKind(type).namespaced;
    const namespace = isNamespaced ? stringAt(object, 'metadata', 'namespace') || fallback : '';
    return { group: type.group, kind: type.kind, namespace, name: stringAt(object, 'metadata', 'name') };
  }

  stamp(written: KubeObject, id: Identity): Stamped {
    if (this.stamps.length === 0) return { object: written, findings: [] };
    return applyStamps(written, id, this.stamps, this.namespace);
  }

  forKind(type: { group: string; kind: string }): KindRules {
    return this.#byKind.get(type.kind)?.get(type.group) ?? this.#addKind(type);
  }

  /** Without the delivered policies that only other clusters bind, of which there may be hundreds. */
  forObject({ id, surroundings }: Pick<Context<KubeObject>, 'id' | 'surroundings'>): KindRules {
    const all = this.forKind(id);
    if (surroundings === NO_SURROUNDINGS) return all.alone ?? all;
    if (!this.#hasDelivered || !surroundings) return all;
    if (this.#nearby?.surroundings !== surroundings)
      this.#nearby = { surroundings, bound: policiesBoundIn(surroundings), byKind: new Map() };
    const { bound, byKind } = this.#nearby;
    const applies = (rule: { id: string } & PolicyOrigin): boolean => !rule.isDelivered || bound.has(rule.id);
    return getOrCreate(byKind, all, () => ({
      ...all,
      mutators: all.mutators.filter(applies),
      rules: all.rules.filter(applies),
    }));
  }

  /** The rules that ask for a deletion, a connection or a write to a subresource. */
  intercepting(request: AdmissionRequest, id: Identity): Rule[] {
    return this.enabled.filter(({ alsoOn }) => alsoOn?.some((one) => intercepts(one, request, id)));
  }

  /** The kinds of other objects on which the verdict on these depends. */
  kindsReadFor(types: readonly { group: string; kind: string }[]): KindMatch[] {
    return [...new Set(types.flatMap((type) => this.forKind(type).rules))].flatMap(kindsReadBy);
  }

  protected builtInMutators(): readonly Mutator[] {
    return BUILT_IN_MUTATORS;
  }

  /** What the ledger keeps. A mutating policy finds what it needs in a manifest's surroundings instead. */
  protected indexes(): Index<Json>[] {
    return this.enabled.flatMap((rule) => rule.across?.reads ?? []);
  }

  #addKind(type: { group: string; kind: string }): KindRules {
    this.#indexes ??= [...new Map(this.indexes().map((index) => [index.id, index])).values()];
    this.#clusterScoped ??= this.#objectRules
      .flatMap(({ checks }) => checks)
      .filter(({ namespaced }) => namespaced === false);
    const found: KindRules = {
      mutators: [...this.builtInMutators(), ...this.mutatingPolicies].filter(({ checks }) => matchesKind(checks, type)),
      rules: this.enabled.filter(({ checks }) => matchesKind(checks, type)),
      indexes: this.#indexes.filter(({ kinds }) => matchesKind(kinds, type)),
      namespaced: !matchesKind(this.#clusterScoped, type),
    };
    found.alone = {
      ...found,
      mutators: found.mutators.filter((one) => 'invocations' in one && !one.isDelivered),
      rules: found.rules.filter((rule) => !rule.needsSurroundings && !rule.isDelivered),
      indexes: found.indexes.filter((index) => !index.needsSurroundings),
    };
    getOrCreate(this.#byKind, type.kind, () => new Map()).set(type.group, found);
    return found;
  }
}

export function kindsReadBy({ checks, claims, across }: Rule): KindMatch[] {
  return [...(claims ? checks : []), ...(across?.reads ?? []).flatMap(({ kinds }) => kinds)];
}

/** The webhook is sent what any rule asks for, and each rule is to get only its own share. */
function intercepts(
  { kinds, operations, subresource }: Interception,
  { operation, resource, subResource = '' }: AdmissionRequest,
  { kind }: Identity,
): boolean {
  if (!operations.includes(operation) || (subresource !== '*' && subresource !== subResource)) return false;
  const type = { group: resource.group, kind, plural: resource.resource };
  // A subresource may come as another kind, such as Scale, and then only the plural tells whose it is.
  const byPlural = (match: KindMatch): KindMatch => ({ ...match, kind: '*', plural: match.plural ?? pluralOf(match) });
  return matchesKind(kinds, type) || (subResource !== '' && matchesKind(kinds.map(byPlural), type));
}
