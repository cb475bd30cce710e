// A mutating policy that the input delivers, in whichever version the object's cluster has.
import type { MutatingPolicy } from '../../../object/rule.js';
import { commonTo, InForce, readsOf, type Versions } from '../delivered.js';
import { MUTATING } from '../kinds.js';
import { mutatingPolicies } from './index.js';

export function deliveredMutator(versions: Versions): MutatingPolicy {
  const inForce = new InForce(MUTATING, versions.name, mutatingPolicies);
  return {
    ...commonTo(versions),
    severity: 'error',
    // No webhook runs a policy that the cluster has itself.
    requests: [],
    reads: readsOf(versions),
    invocations: (object, context, ...rest) =>
      inForce.around(context.surroundings)?.invocations(object, context, ...rest) ?? [],
  };
}
