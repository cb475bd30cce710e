// Which objects must be at hand before any other is judged.
import type { Identity } from '../object/identity.js';
import { type Consulted, matchesKind } from '../object/rule.js';
import { SURROUNDING_KINDS, WEBHOOK_RULE_KINDS } from '../rules/admission/kinds.js';
import { POLICY_KINDS } from '../rules/policy/kinds.js';
import { SERVICE_ACCOUNT } from '../rules/references/kinds.js';
import type { Ruleset } from './ruleset.js';

export const ALWAYS_CONSULTED: readonly Consulted[] = [...SURROUNDING_KINDS, ...POLICY_KINDS, ...WEBHOOK_RULE_KINDS];

const PODS = { group: '', kind: 'Pod', plural: 'pods' };

/** Their parameters, and the ServiceAccounts that have a say in the pods which they see. */
export function consultedByPolicies({ enabled, mutatingPolicies }: Ruleset): Consulted[] {
  const policies = [...enabled.filter(({ id }) => id.startsWith('policy/')), ...mutatingPolicies];
  const seePods = policies.some(({ checks }) => matchesKind(checks, PODS));
  return [...policies.flatMap(({ consults = [] }) => consults), ...(seePods ? [SERVICE_ACCOUNT] : [])];
}

export function isAmong(consulted: readonly Consulted[], { group, kind, name }: Omit<Identity, 'namespace'>): boolean {
  return consulted.some((one) => one.kind === kind && one.group === group && (one.name ?? name) === name);
}
