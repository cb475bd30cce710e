// From policies, bindings and parameters to rules.
import { groupKindOf, groupOf, type KubeObject } from '../../object/identity.js';
import { objectAt, stringAt } from '../../object/json.js';
import { annotationOn } from '../../object/metadata.js';
import type { Rule } from '../../object/rule.js';
import { BUILT_IN_KINDS } from '../../release/kinds.js';
import { customKindOf } from '../../schema/custom/custom-kind.js';
import type { PolicySpec } from './evaluator.js';
import { asStoredNamespace } from './namespaces.js';
import type { Delivery, ParameterKind } from './parameters.js';
import { policyRule } from './policy.js';

export const POLICY = 'ValidatingAdmissionPolicy.admissionregistration.k8s.io';
export const BINDING = 'ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io';

export const nameOf = (object: KubeObject): string => stringAt(object, 'metadata', 'name');
export const policyNameOf = (binding: KubeObject): string => stringAt(binding, 'spec', 'policyName');

/** The objects must be valid, and have their defaults. */
export function policyRules(objects: readonly KubeObject[], delivery?: Delivery): Rule[] {
  const ofKind = (kind: string): KubeObject[] => objects.filter((object) => groupKindOf(object) === kind);
  const namespaces = new Map(ofKind('Namespace').map((object) => [nameOf(object), asStoredNamespace(object)]));
  const bindings = ofKind(BINDING);
  return ofKind(POLICY).map((policy) => {
    const name = nameOf(policy);
    return policyRule({
      name,
      description: descriptionOf(policy),
      spec: objectAt(policy, 'spec') as PolicySpec,
      bindings: bindings
        .filter((binding) => policyNameOf(binding) === name)
        .map((binding) => ({ name: nameOf(binding), spec: objectAt(binding, 'spec') })),
      paramKind: parameterKindOf(policy, objects),
      params: objects,
      namespaces,
      delivery,
    });
  });
}

export function descriptionOf(policy: KubeObject): string {
  return annotationOn(policy, 'kubernetes.io/description').trim() || `The ${policy.kind} ${nameOf(policy)}.`;
}

export function parameterKindOf(policy: KubeObject, objects: readonly KubeObject[] = []): ParameterKind | undefined {
  const [apiVersion = '', kind] = ['apiVersion', 'kind'].map((field) => stringAt(policy, 'spec', 'paramKind', field));
  if (!kind) return undefined;
  const known =
    BUILT_IN_KINDS.find((served) => served.apiVersion === apiVersion && served.kind === kind) ??
    objects.map(customKindOf).find((custom) => custom?.group === groupOf(apiVersion) && custom.kind === kind);
  return { apiVersion, kind, namespaced: known?.namespaced };
}
