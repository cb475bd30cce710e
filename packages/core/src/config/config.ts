import type { LabelRules } from '../labels/label-rules.js';
import type { Match } from '../labels/match.js';
import type { KubeObject } from '../object/identity.js';
import type { Level, MutatingPolicy, PodSecurityLevel, Rule, RuleInfo } from '../object/rule.js';
import type { GateSettings } from '../release/feature-gates.js';

export interface Exception {
  /** A rule's id, or a pattern with `*`. */
  rule: string;
  match: Match;
  reason: string;
  /** The last day on which it applies, in UTC. */
  expires?: string;
  file: string;
  line: number;
}

export interface ConfiguredPath {
  path: string;
  /** Where the config names it. */
  place: string;
}

/** keelguard.yaml, checked. Its paths and patterns are relative to its folder. */
export interface Config {
  /** The oldest first. Empty if it names none. */
  kubernetesVersions: readonly string[];
  featureGates: GateSettings;
  /** The level that is enforced in a Namespace with no label. */
  podSecurity?: PodSecurityLevel;
  crds: readonly ConfiguredPath[];
  /** Schema locations. Undefined if it has no such key, which stands for the public catalogue. */
  schemas?: readonly ConfiguredPath[];
  ignorePaths: readonly string[];
  sets: readonly string[];
  /** By the start of a source's URL: the folder, or the other URL, that stands for it. */
  mirrors: ReadonlyMap<string, string>;
  /** What replaces `${NAME}` in manifests. */
  vars: ReadonlyMap<string, string>;
  /** By a rule's id, or a pattern with `*`. */
  rules: ReadonlyMap<string, Level>;
  labels: LabelRules;
  exceptions: readonly Exception[];
  /** The rules of its policies and plugins. */
  addedRules: readonly Rule[];
  mutatingPolicies: readonly MutatingPolicy[];
  /** The policies and bindings that were read from a cluster. */
  clusterPolicies: readonly KubeObject[];
  /** The ids of the policies that it names, but that its files do not hold. */
  awaitedPolicies: readonly { id: string; place: string }[];
  /** Messages about the parts of the config that have no effect. */
  notices: readonly string[];
}

export const EMPTY_CONFIG: Config = {
  kubernetesVersions: [],
  featureGates: {},
  crds: [],
  ignorePaths: [],
  sets: [],
  mirrors: new Map(),
  vars: new Map(),
  rules: new Map(),
  labels: { require: [], stamp: [] },
  exceptions: [],
  addedRules: [],
  mutatingPolicies: [],
  clusterPolicies: [],
  awaitedPolicies: [],
  notices: [],
};

/** What users see of the policies and plugins. A validating and a mutating policy of one name are one rule. */
export function addedRuleInfos({
  addedRules,
  mutatingPolicies,
}: Pick<Config, 'addedRules' | 'mutatingPolicies'>): RuleInfo[] {
  const byId = new Map<string, RuleInfo>();
  for (const rule of [...addedRules, ...mutatingPolicies]) {
    const twin = byId.get(rule.id);
    byId.set(rule.id, twin ? { ...twin, description: `${twin.description} ${rule.description}` } : rule);
  }
  return [...byId.values()];
}
