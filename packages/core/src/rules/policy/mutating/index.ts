// From mutating policies, their bindings and their parameters to steps of admission.
import { groupKind, groupKindOf, type KubeObject, typeOf } from '../../../object/identity.js';
import { objectAt } from '../../../object/json.js';
import type { MutatingPolicy, Operation } from '../../../object/rule.js';
import { descriptionOf, nameOf, parameterKindOf, policyNameOf } from '../index.js';
import { MUTATING } from '../kinds.js';
import { covers } from '../matching.js';
import type { Delivery } from '../parameters.js';
import { reachOf } from '../reach.js';
import type { MutatingSpec } from './mutations.js';
import { BoundPolicy } from './policy.js';

export const MUTATING_POLICY = groupKind(MUTATING.policy);
export const MUTATING_BINDING = groupKind(MUTATING.binding);

const WRITES: readonly Operation[] = ['CREATE', 'UPDATE'];

/** The objects must be valid, and have their defaults. Those of other kinds serve as parameters, Namespaces and CRDs. */
export function mutatingPolicies(objects: readonly KubeObject[], delivery?: Delivery): MutatingPolicy[] {
  const ofKind = (kind: string): KubeObject[] => objects.filter((object) => groupKindOf(object) === kind);
  return ofKind(MUTATING_POLICY).map((object) => {
    const name = nameOf(object);
    const id = `policy/${name}`;
    const spec = objectAt(object, 'spec') as MutatingSpec;
    const bindings = ofKind(MUTATING_BINDING)
      .filter((binding) => policyNameOf(binding) === name)
      .map((binding) => ({ name: nameOf(binding), spec: objectAt(binding, 'spec') }));
    const requests = (bindings.length > 0 ? (spec.matchConstraints?.resourceRules ?? []) : []).map((rule) => ({
      kinds: reachOf([rule]).checks,
      operations: WRITES.filter((operation) => covers(rule.operations, operation)),
      subresource: '',
    }));
    const checks = requests.flatMap(({ kinds }) => kinds);
    const paramKind = parameterKindOf(object, objects);
    const policy = new BoundPolicy({ id, spec, bindings, checks, paramKind, supplied: objects, delivery });
    return {
      id,
      severity: 'error',
      description: descriptionOf(object),
      remedy: '',
      checks,
      requests,
      reads: policy.reads,
      consults: paramKind && bindings.length > 0 ? [typeOf(paramKind)] : [],
      invocations: (...request) => policy.invocations(...request),
    };
  });
}
