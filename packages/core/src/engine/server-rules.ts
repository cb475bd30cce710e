// One config's rules as a server runs them: on objects that the API server has already decoded and defaulted.

import type { Config } from '../config/config.js';
import { kindsOf, type Match } from '../labels/match.js';
import { CLUSTER_KINDS, exceptUnlessNamed } from '../labels/spared/kinds.js';
import { kindsReachedBy } from '../labels/spared/reach.js';
import type { Json } from '../object/json.js';
import type { Index, Interception, KindMatch, Mutator, Rule, RuleInfo } from '../object/rule.js';
import { isBuiltInAdmission } from '../rules/admission/ids.js';
import { asksServerFor } from '../rules/references/index.js';
import { kindsReadBy, Ruleset } from './ruleset.js';

/** A server touches these only if they are named. They are secret, or the cluster cannot wait for a verdict on them. */
const SPARED: readonly KindMatch[] = [{ group: '', kind: 'Secret' }, ...CLUSTER_KINDS];

const isApiServersJob = ({ id }: RuleInfo): boolean => id.startsWith('kubernetes/') || isBuiltInAdmission(id);

/** References are noise while an inventory is incomplete, as a cluster's is in the middle of a deployment. */
function isUnaskedReference({ id }: RuleInfo, { rules }: Config): boolean {
  return id.startsWith('references/') && ![...rules.keys()].some((pattern) => asksServerFor(pattern, id));
}

/** The kinds that the enabled rules and the stamps are about. */
export interface Needs {
  checked: KindMatch[];
  alsoOn: Interception[];
  stamped: KindMatch[];
  /** The writes that mutating policies are about. */
  mutated: Interception[];
  /** The kinds whose stored objects bear on the verdict on others. */
  read: KindMatch[];
  hasClaims: boolean;
}

export class ServerRules extends Ruleset {
  readonly needs: Needs;

  constructor(override readonly config: Config) {
    const { require, stamp } = config.labels;
    const labels = { require: require.map(withSparedKinds), stamp: stamp.map(withSparedKinds) };
    const mutatingPolicies = config.mutatingPolicies.map((policy) => ({ ...policy, checks: sparing(policy.checks) }));
    super(
      { config: { ...config, labels, addedRules: config.addedRules.map(sparingRule), mutatingPolicies } },
      (rule) => isApiServersJob(rule) || isUnaskedReference(rule, config),
    );
    this.needs = {
      checked: this.enabled.flatMap(({ checks }) => checks),
      alsoOn: this.enabled.flatMap(({ alsoOn = [] }) => alsoOn),
      stamped: this.stamps.flatMap(({ match }) => kindsReachedBy(match)),
      mutated: this.mutatingPolicies.flatMap(({ requests }) =>
        requests.map((one) => ({ ...one, kinds: sparing(one.kinds) })),
      ),
      read: sparing([...this.enabled.flatMap(kindsReadBy), ...this.#readByMutators().flatMap(({ kinds }) => kinds)]),
      hasClaims: this.enabled.some(({ checks, claims }) => claims !== undefined && checks.length > 0),
    };
  }

  protected override builtInMutators(): readonly Mutator[] {
    return [];
  }

  protected override indexes(): Index<Json>[] {
    return [...super.indexes(), ...this.#readByMutators()];
  }

  #readByMutators(): Index<Json>[] {
    return this.mutatingPolicies.flatMap(({ reads }) => reads);
  }
}

function withSparedKinds<Entry extends { match: Match }>(entry: Entry): Entry {
  return { ...entry, match: { ...entry.match, kinds: sparing(kindsOf(entry.match)) } };
}

function sparingRule(rule: Rule): Rule {
  const namesSubresource = ({ subresource }: Interception): boolean => subresource !== '' && subresource !== '*';
  const alsoOn = rule.alsoOn?.map((other) =>
    namesSubresource(other) ? other : { ...other, kinds: sparing(other.kinds) },
  );
  return { ...rule, checks: sparing(rule.checks), alsoOn };
}

/** A rule for one API group, such as that of certificates, is meant for the cluster's kinds in it. */
function sparing(kinds: readonly KindMatch[]): KindMatch[] {
  return kinds.flatMap((match) => (['*', ''].includes(match.group) ? exceptUnlessNamed([match], SPARED) : match));
}
