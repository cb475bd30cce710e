// What the two webhook configurations say.
import {
  getOrCreate,
  groupOf,
  type JsonObject,
  type KindMatch,
  type KubeObject,
  matchesKind,
  type Needs,
  typeOf,
} from '@keelguard/core/for-kube';
import type { ServedResource } from '../client/discovery.js';
import type { Resource } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import { addressOf, type Endpoint } from './endpoint.js';

export const CONFIGURATION_NAME = 'keelguard';
export const FAILURE_POLICIES = ['Fail', 'Ignore'] as const;
export type FailurePolicy = (typeof FAILURE_POLICIES)[number];

const GROUP = 'admissionregistration.k8s.io';
const TIMEOUT_SECONDS = 10;

/** What the cluster, and the webhook itself, need in order to recover. */
const NEVER_INTERCEPTED: readonly KindMatch[] = [
  { group: 'coordination.k8s.io', kind: 'Lease' },
  { group: '', kind: 'Event' },
  { group: 'events.k8s.io', kind: 'Event' },
  { group: GROUP, kind: 'ValidatingWebhookConfiguration' },
  { group: GROUP, kind: 'MutatingWebhookConfiguration' },
];

export interface Webhook {
  resource: Resource;
  name: string;
  path: string;
  kindsIn(needs: Needs): readonly KindMatch[];
  settings: JsonObject;
}

export const WEBHOOKS: readonly Webhook[] = [
  {
    resource: configurations('Validating'),
    name: 'validate.keelguard.dev',
    path: '/validate',
    kindsIn: ({ checked }) => checked,
    settings: { sideEffects: 'NoneOnDryRun' },
  },
  {
    resource: configurations('Mutating'),
    name: 'mutate.keelguard.dev',
    path: '/mutate',
    kindsIn: ({ stamped }) => stamped,
    settings: { sideEffects: 'None', reinvocationPolicy: 'IfNeeded' },
  },
];

/** With no right to create, deleting them is final. */
export const REGISTRATION_RIGHTS: readonly Right[] = WEBHOOKS.map(({ resource }) => ({
  ...rightOn(resource, ['list', 'watch', 'update']),
  name: CONFIGURATION_NAME,
}));

/** It intercepts nothing, and has no field that the running webhook sets to another value. */
export function emptyConfiguration(webhook: Webhook, endpoint: Endpoint, namespace: string): KubeObject {
  const { apiVersion, kind } = webhook.resource;
  return {
    apiVersion,
    kind,
    // AKS adds terms of its own to the selector unless it is told not to, and the two would overwrite each other.
    metadata: { name: CONFIGURATION_NAME, annotations: { 'admissions.enforcer/disabled': 'true' } },
    webhooks: [{ ...fixedSettings(webhook, endpoint, namespace), clientConfig: addressOf(endpoint, webhook.path) }],
  };
}

export function fixedSettings({ name, settings }: Webhook, endpoint: Endpoint, namespace: string): JsonObject {
  const spared = new Set(['kube-system', namespace, 'service' in endpoint ? endpoint.service.namespace : namespace]);
  return {
    name,
    admissionReviewVersions: ['v1'],
    ...settings,
    matchPolicy: 'Equivalent',
    timeoutSeconds: TIMEOUT_SECONDS,
    namespaceSelector: {
      matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: [...spared].sort() }],
    },
    // An API server that cannot write its own roles and addresses does not start.
    matchConditions: [{ name: 'not-the-api-server', expression: "request.userInfo.username != 'system:apiserver'" }],
  };
}

/** Undefined for none, as the server stores it. */
export function rulesFor(kinds: readonly KindMatch[], served: readonly ServedResource[]): JsonObject[] | undefined {
  const forClusterScoped = kinds.filter(({ namespaced }) => !namespaced);
  const pluralsByGroup = new Map<string, string[]>();
  for (const resource of served) {
    const { verbs, namespaced, apiVersion, plural } = resource;
    // What cannot be listed, such as a TokenReview, is a question to the server and no object.
    const isWritten = verbs.includes('list') && (verbs.includes('create') || verbs.includes('update'));
    const type = typeOf(resource);
    if (isWritten && matchesKind(namespaced ? kinds : forClusterScoped, type) && !matchesKind(NEVER_INTERCEPTED, type))
      getOrCreate(pluralsByGroup, groupOf(apiVersion), () => []).push(plural);
  }
  const rules = [...pluralsByGroup.keys()].sort().map((group) => ({
    apiGroups: [group],
    apiVersions: ['*'],
    operations: ['CREATE', 'UPDATE'],
    resources: pluralsByGroup.get(group)?.sort(),
    scope: '*',
  }));
  return rules.length > 0 ? rules : undefined;
}

function configurations(type: string): Resource {
  const kind = `${type}WebhookConfiguration`;
  return { apiVersion: `${GROUP}/v1`, kind, plural: `${kind.toLowerCase()}s`, namespaced: false };
}
