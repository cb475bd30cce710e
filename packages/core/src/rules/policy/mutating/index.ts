// From mutating policies, their bindings and their parameters to steps of admission.
import { groupKindOf, type KubeObject } from '../../../object/identity.js';
import { stringAt } from '../../../object/json.js';
import type { MutatingPolicy } from '../../../object/rule.js';

export const MUTATING_POLICY = 'MutatingAdmissionPolicy.admissionregistration.k8s.io';
export const MUTATING_BINDING = 'MutatingAdmissionPolicyBinding.admissionregistration.k8s.io';

/** The objects must be valid, and have their defaults. Those of other kinds serve as parameters and Namespaces. */
export function mutatingPolicies(objects: readonly KubeObject[]): MutatingPolicy[] {
  return objects
    .filter((object) => groupKindOf(object) === MUTATING_POLICY)
    .map((policy) => ({
      id: `policy/${stringAt(policy, 'metadata', 'name')}`,
      severity: 'error',
      description: '',
      remedy: '',
      checks: [],
      reads: [],
      consults: [],
      invocations: () => [],
    }));
}
