// The least that each server's account needs, and the RBAC objects that grant it.
import { type JsonObject, type KindMatch, type KubeObject, pluralOf, type ServerRules } from '@keelguard/core/for-kube';
import { REPORT_RIGHTS } from '../audit/reports.js';
import { CANARY_RIGHTS } from '../canary/canaries.js';
import { secretRight } from '../certificates/secret.js';
import { reservationRight } from '../claims/reservation.js';
import { keyOfRight, type Right } from '../client/rights.js';
import { SERVED_KINDS_RIGHT } from '../inventory/served-kinds.js';
import { electionRights } from '../reconcile/election.js';
import { homeRight } from '../registration/home.js';
import { REGISTRATION_RIGHTS } from '../registration/webhooks.js';
import { configMapRight, WEBHOOK_CONFIG_MAP } from '../service/config-map.js';
import { SOURCE_RIGHTS } from '../sources/sources.js';

const RBAC = 'rbac.authorization.k8s.io';

export function webhookRights({ needs }: ServerRules, namespace: string): Right[] {
  return distinct([
    ...rightsOnKinds(needs.read, ['get', 'list', 'watch']),
    SERVED_KINDS_RIGHT,
    ...REGISTRATION_RIGHTS,
    homeRight(namespace),
    secretRight(namespace),
    configMapRight(namespace, WEBHOOK_CONFIG_MAP),
    ...(needs.hasClaims ? [reservationRight(namespace)] : []),
  ]);
}

export function controllerRights({ needs }: ServerRules, namespace: string): Right[] {
  return distinct([
    ...rightsOnKinds([...needs.checked, ...needs.read], ['list', 'watch']),
    SERVED_KINDS_RIGHT,
    ...REPORT_RIGHTS,
    ...CANARY_RIGHTS,
    ...SOURCE_RIGHTS,
    ...electionRights(namespace),
  ]);
}

function rightsOnKinds(kinds: readonly KindMatch[], verbs: string[]): Right[] {
  return kinds.map((kind) => ({ group: kind.group, plural: pluralOf(kind), verbs }));
}

function distinct(rights: Right[]): Right[] {
  return [...new Map(rights.map((right) => [keyOfRight(right), right])).values()];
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
