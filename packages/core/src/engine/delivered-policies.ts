// Adds the policies that an input delivers, or that exist, to the rules of its config.
import type { Config } from '../config/config.js';
import { type KubeObject, typeOf } from '../object/identity.js';
import { groupBy } from '../object/maps.js';
import { deliveredRule, type Versions } from '../rules/policy/delivered.js';
import { nameOf, policyNameOf } from '../rules/policy/index.js';
import { familyWith, MUTATING, type PolicyFamily, VALIDATING } from '../rules/policy/kinds.js';
import { deliveredMutator } from '../rules/policy/mutating/delivered.js';
import type { CrdIndex } from './crd-index.js';
import { EVERYWHERE } from './crd-index.js';
import { decode } from './judge.js';
import type { Ruleset } from './ruleset.js';

/**
 * The config's policy wins over a delivered one of its name, and that over the cluster's.
 * @param delivered are policies and bindings, for any cluster
 */
export function withDeliveredPolicies(rules: Ruleset, crds: CrdIndex, delivered: readonly KubeObject[]): Config {
  const { config } = rules;
  const typed = delivered.flatMap((object) => {
    const id = { ...typeOf(object), namespace: '', name: nameOf(object) };
    const decoded = decode(rules, { from: 'manifest', object, id, crds: crds.visibleFrom(EVERYWHERE) });
    return decoded.isTyped === false ? [] : decoded.object;
  });
  const joined = <One extends { id: string; isOfCluster?: true }>(
    family: PolicyFamily,
    given: readonly One[],
    ruleOf: (versions: Versions) => One,
  ): One[] => {
    const own = new Set(given.filter(({ isOfCluster }) => !isOfCluster).map(({ id }) => id));
    const added = versionsOf(family, typed, config.clusterPolicies)
      .filter(({ name }) => !own.has(`policy/${name}`))
      .map(ruleOf);
    const replaced = new Set(added.map(({ id }) => id));
    return [...given.filter(({ id }) => !replaced.has(id)), ...added];
  };
  const runsMutating = config.featureGates.MutatingAdmissionPolicy !== false;
  return {
    ...config,
    addedRules: joined(VALIDATING, config.addedRules, deliveredRule),
    mutatingPolicies: runsMutating
      ? joined(MUTATING, config.mutatingPolicies, deliveredMutator)
      : config.mutatingPolicies,
  };
}

/** For each bound policy that the delivered objects have a say in. */
function versionsOf(family: PolicyFamily, delivered: readonly KubeObject[], live: readonly KubeObject[]): Versions[] {
  const as = (role: keyof PolicyFamily, objects: readonly KubeObject[]): KubeObject[] =>
    objects.filter((object) => familyWith(role, typeOf(object)) === family);
  const policies = groupBy(as('policy', [...delivered, ...live]), nameOf);
  const bindings = groupBy(as('binding', [...delivered, ...live]), policyNameOf);
  // A delivered binding may take the place of one that binds another policy.
  const rebound = new Set(as('binding', delivered).map(nameOf));
  const touching = as('binding', [...delivered, ...live]).filter((binding) => rebound.has(nameOf(binding)));
  return [...new Set([...as('policy', delivered).map(nameOf), ...touching.map(policyNameOf)])]
    .sort()
    .map((name) => ({ name, policies: policies.get(name) ?? [], bindings: bindings.get(name) ?? [] }))
    .filter(({ name, policies, bindings }) => name !== '' && policies.length > 0 && bindings.length > 0);
}
