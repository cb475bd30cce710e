// The rights to read the kinds of the rules. RBAC cannot say "all but Secrets", so a wildcard is never granted as one.

import { namesKind } from '@keelguard/core/labels/spared/kinds';
import type { KindMatch } from '@keelguard/core/object/rule';
import { BUILT_IN_GROUPS } from '@keelguard/core/release/kinds';
import { builtInKindsUnder, pluralOf } from '@keelguard/core/release/plural';
import { qualifiedPlural, type Resource } from '../client/resource.js';
import type { Right } from '../client/rights.js';

export type ServerName = 'webhook' | 'controller';

export function rightsOnKinds(kinds: readonly KindMatch[], verbs: string[]): Right[] {
  return grantedKinds(kinds).map((match) => ({ group: match.group, plural: pluralOf(match), verbs }));
}

/** The kinds on which `install` grants rights. */
export function grantedKinds(kinds: readonly KindMatch[]): KindMatch[] {
  return kinds.flatMap((match) => (isOpenEnded(match) ? builtInKindsUnder(match) : [match]));
}

/** Whether it may cover kinds that `install` does not know. A custom group is granted whole, since the config names it. */
function isOpenEnded(match: KindMatch): boolean {
  return !namesKind(match) && (match.group === '*' || BUILT_IN_GROUPS.has(match.group));
}

/** The rules of a ClusterRole with this label are aggregated into the server's. */
export function aggregationLabel(server: ServerName): string {
  return `keelguard.dev/aggregate-to-${server}`;
}

export function commandsToAggregate(server: ServerName, resource: Resource): string {
  const name = qualifiedPlural(resource);
  const role = `keelguard-${server}-${name}`;
  const verbs = server === 'webhook' ? 'get,list,watch' : 'list,watch';
  return [
    `kubectl create clusterrole ${role} --verb=${verbs} --resource=${name}`,
    `kubectl label clusterrole ${role} ${aggregationLabel(server)}=true`,
  ].join('; ');
}
