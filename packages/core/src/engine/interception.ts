import type { Identity } from '../object/identity.js';
import { type AdmissionRequest, type Interception, type KindMatch, matchesKind } from '../object/rule.js';
import { pluralOf } from '../release/plural.js';

/** The webhook is sent what any rule asks for, and each rule is to get only its own share. */
export function intercepts(
  { kinds, operations, subresource }: Interception,
  { operation, resource, subResource = '' }: AdmissionRequest,
  { kind }: Identity,
): boolean {
  if (!operations.includes(operation) || (subresource !== '*' && subresource !== subResource)) return false;
  const type = { group: resource.group, kind, plural: resource.resource };
  // A subresource may come as another kind, such as Scale, and then only the plural tells whose it is.
  const byPlural = (match: KindMatch): KindMatch => ({ ...match, kind: '*', plural: match.plural ?? pluralOf(match) });
  return matchesKind(kinds, type) || (subResource !== '' && matchesKind(kinds.map(byPlural), type));
}
