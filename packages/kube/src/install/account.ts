// A server's ServiceAccount, and the RBAC objects that grant its rights.

import type { KubeObject } from '@keelguard/core/object/identity';
import type { JsonObject } from '@keelguard/core/object/json';
import { groupBy } from '@keelguard/core/object/maps';
import { keyOfRight, type Right } from '../client/rights.js';

const RBAC = 'rbac.authorization.k8s.io';

export interface AccountMetadata extends JsonObject {
  name: string;
  namespace: string;
  labels: JsonObject;
}

/** The ServiceAccount with a ClusterRole, and a Role for the rights in its own namespace. */
export function accountWith(rights: readonly Right[], account: AccountMetadata): KubeObject[] {
  const { name, namespace, labels } = account;
  const clusterWide = rights.filter((right) => !right.namespace);
  const atHome = rights.filter((right) => right.namespace);
  return [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: account },
    ...boundRole(account, 'ClusterRole', { name, labels }, { rules: rulesFor(clusterWide) }),
    ...boundRole(account, 'Role', { name, namespace, labels }, { rules: rulesFor(atHome) }),
  ];
}

/** The role has no `rules`, so that applying it again leaves those that the cluster has gathered. */
export function aggregatedRole(account: AccountMetadata, label: string): KubeObject[] {
  const aggregationRule = { clusterRoleSelectors: [{ matchLabels: { [label]: 'true' } }] };
  const metadata = { name: `${account.name}-aggregated`, labels: account.labels };
  return boundRole(account, 'ClusterRole', metadata, { aggregationRule });
}

function boundRole(account: AccountMetadata, kind: string, metadata: JsonObject, content: JsonObject): KubeObject[] {
  const apiVersion = `${RBAC}/v1`;
  const roleRef = { apiGroup: RBAC, kind, name: metadata.name };
  const subjects = [{ kind: 'ServiceAccount', name: account.name, namespace: account.namespace }];
  return [
    { apiVersion, kind, metadata, ...content },
    { apiVersion, kind: `${kind}Binding`, metadata, roleRef, subjects },
  ];
}

/** Rights that differ only in their resource share a rule. */
function rulesFor(rights: readonly Right[]): JsonObject[] {
  return [...groupBy(rights, (right) => keyOfRight({ ...right, plural: '' })).values()].map((alike) => {
    const { group, name, verbs } = alike[0] as Right;
    return {
      apiGroups: [group],
      resources: alike.map(({ plural }) => plural),
      resourceNames: name === undefined ? undefined : [name],
      verbs: [...verbs],
    };
  });
}
