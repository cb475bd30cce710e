// Which kinds of a cluster the verdict on an input depends on.
import { kindsReadBy, type Ruleset } from '@keelguard/core/engine/ruleset';
import { groupKind, type Identity, type KubeObject } from '@keelguard/core/object/identity';
import { listAt, stringAt, valueAt } from '@keelguard/core/object/json';
import { distinctBy } from '@keelguard/core/object/maps';
import { type KindMatch, matchesKind, type RuleInfo } from '@keelguard/core/object/rule';
import { isBuiltInAdmission } from '@keelguard/core/rules/admission/ids';
import { kindsMadeFrom } from '@keelguard/core/rules/admission/kinds';
import { SERVICE, WORKLOADS } from '@keelguard/core/rules/references/kinds';

export interface InputObject {
  id: Identity;
  object: KubeObject;
}

type Type = Pick<Identity, 'group' | 'kind'>;

export interface Reads {
  reads: KindMatch[];
  /** Those that only foretell the server's admission. A sync that may not list them leaves that to the server. */
  admissionReads: KindMatch[];
  /** Kinds whose objects may hold what the input asks for. Without their list, references to them are still followed. */
  rivals: KindMatch[];
}

/** A stored quota tells its usage, so nothing is listed to add that up. */
export function readsFor(rules: Ruleset, input: readonly InputObject[]): Reads {
  const types = distinctBy(
    input.map(({ id }) => id),
    groupKind,
  );
  const made = distinctBy(types.flatMap(kindsMadeFrom), groupKind);
  const rulesOf = (some: readonly Type[]): Ruleset['enabled'] =>
    [...new Set(some.flatMap((type) => rules.forKind(type).rules))].filter(({ id }) => !isBuiltInAdmission(id));
  const isAllocation = ({ id }: RuleInfo): boolean => id === 'admission/allocation';
  return {
    reads: rulesOf(types).flatMap(kindsReadBy),
    admissionReads: [
      ...rulesOf(made).flatMap((rule) => (rule.judgesMade ? kindsReadBy(rule) : [])),
      ...[...types, ...made].flatMap((type) => parameterKindsFor(rules, type) ?? []),
    ],
    rivals: rules.enabled.some(isAllocation) && input.some(fixesAllocation) ? [SERVICE] : [],
  };
}

/** Those of the mutating policies that may match the type, or undefined if none may. */
export function parameterKindsFor(rules: Ruleset, type: Type): KindMatch[] | undefined {
  const policies = rules.mutatingPolicies.filter(({ checks }) => matchesKind(checks, type));
  return policies.length > 0 ? policies.flatMap(({ consults }) => consults) : undefined;
}

export function makesPods(type: Type): boolean {
  return matchesKind(WORKLOADS, type);
}

function fixesAllocation({ id, object }: InputObject): boolean {
  if (!matchesKind([SERVICE], id)) return false;
  const addresses = [stringAt(object, 'spec', 'clusterIP'), ...listAt(object, 'spec', 'clusterIPs')];
  return (
    addresses.some((address) => address && address !== 'None') ||
    listAt(object, 'spec', 'ports').some((port) => valueAt(port, 'nodePort')) ||
    Boolean(valueAt(object, 'spec', 'healthCheckNodePort'))
  );
}
