// What the two webhook configurations say.

import type { Needs } from '@keelguard/core/engine/server-rules';
import { groupOf } from '@keelguard/core/object/identity';
import type { JsonObject } from '@keelguard/core/object/json';
import { getOrCreate } from '@keelguard/core/object/maps';
import type { Interception, KindMatch } from '@keelguard/core/object/rule';
import type { admissionregistration } from '@keelguard/core/release/types';
import type { ServedResource } from '../client/discovery.js';
import { clusterResource, type LiveObject, type Resource } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import { isOfKinds } from '../inventory/informers.js';
import { NOT_THE_API_SERVER, notSpared } from './conditions.js';
import { clientConfigOf, type Endpoint } from './endpoint.js';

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

/** A mutating one has these fields too. */
export type WebhookConfiguration = LiveObject<admissionregistration.ValidatingWebhookConfiguration>;

export interface Webhook {
  resource: Resource<WebhookConfiguration>;
  name: string;
  path: string;
  requestsIn(needs: Needs): readonly Interception[];
  settings: JsonObject;
  /** Those that depend on the config. */
  settingsFor?(needs: Needs): JsonObject;
}

export const WEBHOOKS: readonly Webhook[] = [
  {
    resource: configurations('Validating'),
    name: 'validate.keelguard.dev',
    path: '/validate',
    requestsIn: ({ checked, alsoOn }) => [writesOf(checked), ...alsoOn],
    settings: { sideEffects: 'NoneOnDryRun' },
  },
  {
    resource: configurations('Mutating'),
    name: 'mutate.keelguard.dev',
    path: '/mutate',
    requestsIn: ({ stamped, mutated }) => [writesOf(stamped), ...mutated],
    settings: { sideEffects: 'None' },
    // A review does not tell that it is the second of a request, and a policy that appends would do so twice.
    settingsFor: ({ mutated }) => ({ reinvocationPolicy: mutated.length > 0 ? 'Never' : 'IfNeeded' }),
  },
];

/** There is no right to create, so deleting the configurations is final. */
export const REGISTRATION_RIGHTS: readonly Right[] = WEBHOOKS.map(({ resource }) => ({
  ...rightOn(resource, ['list', 'watch', 'update']),
  name: CONFIGURATION_NAME,
}));

/** It intercepts nothing, and has no field that the running webhook sets to another value. */
export function emptyConfiguration(webhook: Webhook, endpoint: Endpoint, namespace: string): WebhookConfiguration {
  const { apiVersion, kind } = webhook.resource;
  const clientConfig = clientConfigOf(endpoint, webhook.path);
  return {
    apiVersion,
    kind,
    // AKS adds terms of its own to the selector unless it is told not to, and the two would overwrite each other.
    metadata: { name: CONFIGURATION_NAME, annotations: { 'admissions.enforcer/disabled': 'true' } },
    webhooks: [{ ...fixedSettings(webhook, endpoint, namespace), clientConfig }],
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
    matchConditions: [NOT_THE_API_SERVER],
  };
}

/** The fields of a webhook's entry that say which requests it gets. */
export function coverageOf(requests: readonly Interception[], served: readonly ServedResource[]): JsonObject {
  const kinds = requests.filter(isWriteOfObject).flatMap(({ kinds }) => kinds);
  const inFull = intercepted(
    kinds.filter(({ spares }) => !spares),
    served,
  );
  const sparesSome = intercepted(kinds, served).length > inFull.length;
  return {
    rules: rulesFor(requests, served),
    matchConditions: [NOT_THE_API_SERVER, ...(sparesSome ? [notSpared(inFull)] : [])],
  };
}

function isWriteOfObject({ operations, subresource }: Interception): boolean {
  return subresource === '' && (operations.includes('CREATE') || operations.includes('UPDATE'));
}

/** Undefined for no rules, since the server stores no empty list. */
function rulesFor(requests: readonly Interception[], served: readonly ServedResource[]): JsonObject[] | undefined {
  const rules = new Map<string, { apiGroups: string[]; operations: string[]; resources: Set<string> }>();
  for (const { kinds, operations, subresource } of requests) {
    for (const { apiVersion, plural } of intercepted(kinds, served)) {
      const group = groupOf(apiVersion);
      getOrCreate(rules, [subresource, group, operations].join(' '), () => ({
        apiGroups: [group],
        operations: [...operations],
        resources: new Set<string>(),
      })).resources.add(subresource ? `${plural}/${subresource}` : plural);
    }
  }
  const sorted = [...rules].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, rule]) => rule);
  return sorted.length > 0
    ? sorted.map((rule) => ({ ...rule, apiVersions: ['*'], resources: [...rule.resources].sort(), scope: '*' }))
    : undefined;
}

function intercepted(kinds: readonly KindMatch[], served: readonly ServedResource[]): ServedResource[] {
  const forClusterScoped = kinds.filter(({ namespaced }) => !namespaced);
  return served.filter((resource) => {
    const { verbs, namespaced } = resource;
    // What cannot be listed, such as a TokenReview, is a question to the server and no object.
    const isWritten = verbs.includes('list') && (verbs.includes('create') || verbs.includes('update'));
    return (
      isWritten && isOfKinds(resource, namespaced ? kinds : forClusterScoped) && !isOfKinds(resource, NEVER_INTERCEPTED)
    );
  });
}

function writesOf(kinds: readonly KindMatch[]): Interception {
  return { kinds, operations: ['CREATE', 'UPDATE'], subresource: '' };
}

function configurations(type: string): Resource<WebhookConfiguration> {
  const kind = `${type}WebhookConfiguration`;
  return clusterResource(`${GROUP}/v1`, kind, `${kind.toLowerCase()}s`);
}
