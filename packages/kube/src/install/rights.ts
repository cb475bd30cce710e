// The least that the webhook's account needs, and the RBAC objects that grant it.
import { type JsonObject, type KubeObject, pluralOf, type ServerRules } from '@keelguard/core/for-kube';
import { secretRight } from '../certificates/secret.js';
import { reservationRight } from '../claims/reservation.js';
import type { Right } from '../client/rights.js';
import { SERVED_KINDS_RIGHT } from '../inventory/served-kinds.js';
import { homeRight } from '../registration/home.js';
import { REGISTRATION_RIGHTS } from '../registration/webhooks.js';

const RBAC = 'rbac.authorization.k8s.io';

export function webhookRights({ needs }: ServerRules, namespace: string): Right[] {
  const reads = new Map(
    needs.read.map((kind) => {
      const right = { group: kind.group, plural: pluralOf(kind), verbs: ['get', 'list', 'watch'] };
      return [`${right.plural}.${right.group}`, right];
    }),
  );
  return [
    ...reads.values(),
    SERVED_KINDS_RIGHT,
    ...REGISTRATION_RIGHTS,
    homeRight(namespace),
    secretRight(namespace),
    ...(needs.hasClaims ? [reservationRight(namespace)] : []),
  ];
}

/** A ServiceAccount with a ClusterRole, and a Role for the rights in its own namespace. */
export function accountWith(rights: readonly Right[], { namespace, ...metadata }: JsonObject): KubeObject[] {
  const subject = { kind: 'ServiceAccount', name: metadata.name, namespace };
  const grant = (kind: string, scope: JsonObject, granted: Right[]): KubeObject[] => {
    const head = { apiVersion: `${RBAC}/v1`, kind, metadata: { name: metadata.name, ...scope, ...metadata } };
    const rules = granted.map(({ group, plural, name, verbs }) => ({
      apiGroups: [group],
      resources: [plural],
      resourceNames: name === undefined ? undefined : [name],
      verbs: [...verbs],
    }));
    const roleRef = { apiGroup: RBAC, kind, name: metadata.name };
    return [
      { ...head, rules },
      { ...head, kind: `${kind}Binding`, roleRef, subjects: [subject] },
    ];
  };
  return [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: metadata.name, namespace, ...metadata } },
    ...grant(
      'ClusterRole',
      {},
      rights.filter((right) => !right.namespace),
    ),
    ...grant(
      'Role',
      { namespace },
      rights.filter((right) => right.namespace),
    ),
  ];
}
