import type { RuleInfo } from '../../object/rule.js';
import { matchesWildcard } from '../../object/wildcard.js';
import { CLASS_REFERENCES } from './classes.js';
import { configMap, secret } from './data.js';
import { ingressBackend } from './ingress-backend.js';
import type { ReferenceRule } from './reference.js';
import { role } from './role.js';
import { routeBackend } from './route-backend.js';
import { routeParent } from './route-parent.js';
import { scaleTarget } from './scale-target.js';
import { serviceSelector, targetPort } from './service.js';
import { serviceAccount } from './service-account.js';
import { volumeClaim } from './volume-claim.js';

/** A server needs rights on Gateway API for these, which one that was installed for `references/*` may lack. */
export const ROUTE_RULES: readonly RuleInfo[] = [routeBackend, routeParent];

/** A server may lack the rights that some of the family need, so `references/*` does not stand for those. */
export function asksServerFor(pattern: string, id: string): boolean {
  if (!pattern.startsWith('references/') || !matchesWildcard(pattern, id)) return false;
  if (ROUTE_RULES.some((rule) => rule.id === id)) return pattern.startsWith('references/route-');
  return !CLASS_REFERENCES.some((rule) => rule.id === id) || pattern.endsWith('-class');
}

export const REFERENCE_RULES: readonly ReferenceRule[] = [
  configMap,
  secret,
  serviceAccount,
  volumeClaim,
  ingressBackend,
  routeBackend,
  routeParent,
  serviceSelector,
  targetPort,
  scaleTarget,
  role,
  ...CLASS_REFERENCES,
];
