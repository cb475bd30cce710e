// From a policy's resource rules to the kinds that it checks, and the other requests that the webhook must be sent.

import { typeOf } from '../../object/identity.js';
import { distinctBy } from '../../object/maps.js';
import { type Interception, type KindMatch, OPERATIONS } from '../../object/rule.js';
import { BUILT_IN_KINDS } from '../../release/kinds.js';
import { covers, type ResourceRule } from './matching.js';

const ADMISSION = 'admissionregistration.k8s.io';

/** The server applies no policy to these, so that none can lock itself in or keep others from logging in. */
const EXEMPT: readonly KindMatch[] = [
  { group: ADMISSION, kind: 'ValidatingAdmissionPolicy' },
  { group: ADMISSION, kind: 'ValidatingAdmissionPolicyBinding' },
  { group: ADMISSION, kind: 'MutatingAdmissionPolicy' },
  { group: ADMISSION, kind: 'MutatingAdmissionPolicyBinding' },
  { group: 'authentication.k8s.io', kind: '*' },
  { group: 'authorization.k8s.io', kind: '*' },
];

export function reachOf(rules: readonly ResourceRule[]): { checks: KindMatch[]; alsoOn: Interception[] } {
  const checks: KindMatch[] = [];
  const alsoOn: Interception[] = [];
  for (const { apiGroups = [], resources = [], operations: written, scope } of rules) {
    const operations = OPERATIONS.filter((operation) => covers(written, operation));
    for (const resource of resources) {
      const [plural = '', subresource = ''] = resource.split('/');
      const kinds = apiGroups
        .flatMap((group) => kindsNamed(group, plural))
        .map((kind) => (scope === 'Namespaced' ? { ...kind, namespaced: true } : kind));
      if (subresource !== '') alsoOn.push({ kinds, operations, subresource });
      if (subresource !== '' && subresource !== '*') continue;
      if (operations.includes('CREATE') || operations.includes('UPDATE')) checks.push(...kinds);
      if (subresource === '' && operations.includes('DELETE'))
        alsoOn.push({ kinds, operations: ['DELETE'], subresource });
    }
  }
  return { checks, alsoOn };
}

function kindsNamed(group: string, plural: string): KindMatch[] {
  if (plural === '*') return [{ group, kind: '*', except: EXEMPT }];
  const served = BUILT_IN_KINDS.filter((kind) => kind.plural === plural).map(typeOf);
  const builtIn = distinctBy(served, (type) => type.group).filter((type) => covers([group], type.group));
  const custom = builtIn.length > 0 && group !== '*' ? [] : [{ group, kind: '*', plural }];
  return [...builtIn, ...custom].map((kind) => ({ ...kind, except: EXEMPT }));
}
