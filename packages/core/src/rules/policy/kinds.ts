import { groupKind } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import type { Surroundings } from '../../object/surroundings.js';

export const POLICY_GROUP = 'admissionregistration.k8s.io';

/** A kind of policy, and the kind that binds it. */
export interface PolicyFamily {
  policy: { group: string; kind: string };
  binding: { group: string; kind: string };
}

const familyOf = (kind: string): PolicyFamily => ({
  policy: { group: POLICY_GROUP, kind },
  binding: { group: POLICY_GROUP, kind: `${kind}Binding` },
});

export const VALIDATING = familyOf('ValidatingAdmissionPolicy');
export const MUTATING = familyOf('MutatingAdmissionPolicy');
export const POLICY_KINDS = [VALIDATING.policy, VALIDATING.binding, MUTATING.policy, MUTATING.binding];

export function familyWith(role: keyof PolicyFamily, type: { group: string; kind: string }): PolicyFamily | undefined {
  return [VALIDATING, MUTATING].find((family) => groupKind(family[role]) === groupKind(type));
}

/** The ids of their rules. */
export function policiesBoundIn(surroundings: Surroundings): Set<string> {
  const bindings = [VALIDATING, MUTATING].flatMap(({ binding }) => surroundings.list(binding, ''));
  return new Set(bindings.map(({ object }) => `policy/${stringAt(object, 'spec', 'policyName')}`));
}

export function isPolicyKind({ group, kind }: { group: string; kind: string }): boolean {
  return group === POLICY_GROUP && POLICY_KINDS.some((one) => one.kind === kind);
}
