// What the expressions of webhooks and policies can refer to.

import {
  AUTHORIZER,
  BOOL,
  type CelType,
  DYN,
  INT,
  listOf,
  mapOf,
  objectNamed,
  RESOURCE_CHECK,
  STRING,
  STRINGS,
  TIMESTAMP,
} from '../../../cel/declarations/types.js';
import type { Environment } from '../../../cel/static/index.js';
import type { Release } from '../../../release/release.js';
import { PATCH_TYPES } from './patch-types.js';

export interface ExpressionScope {
  /** The expressions of the stored object. */
  stored: ReadonlySet<string | undefined>;
  hasParams?: boolean;
  lacksAuthorizer?: boolean;
  /** Whether it is a mutation, which can build `Object` and `JSONPatch`. */
  hasPatchTypes?: boolean;
  /** The policy's own variables, as far as they have been defined. */
  variables?: ReadonlyMap<string, CelType> | undefined;
}

const FIELDS = new Map<string, ReadonlyMap<string, CelType>>();

function declare(name: string, textFields: string, others: Record<string, CelType> = {}): CelType {
  const texts = (textFields.match(/\w+/g) ?? []).map((field) => [field, STRING] as const);
  FIELDS.set(`kubernetes.${name}`, new Map([...texts, ...Object.entries(others)]));
  return objectNamed(`kubernetes.${name}`);
}

const KIND = declare('GroupVersionKind', 'group version kind');
const RESOURCE = declare('GroupVersionResource', 'group version resource');

const REQUEST = declare('AdmissionRequest', 'name namespace operation subResource requestSubResource', {
  kind: KIND,
  requestKind: KIND,
  resource: RESOURCE,
  requestResource: RESOURCE,
  userInfo: declare('UserInfo', 'username uid', { groups: STRINGS, extra: mapOf(STRING, STRINGS) }),
  dryRun: BOOL,
  options: DYN,
});

const NAMESPACE = declare('Namespace', '', {
  // The server does spell it "UID" here.
  metadata: declare('NamespaceMetadata', 'name generateName namespace UID resourceVersion', {
    labels: mapOf(STRING, STRING),
    annotations: mapOf(STRING, STRING),
    creationTimestamp: TIMESTAMP,
    deletionTimestamp: TIMESTAMP,
    deletionGracePeriodSeconds: INT,
    generation: INT,
    finalizers: STRINGS,
  }),
  spec: declare('NamespaceSpec', '', { finalizers: STRINGS }),
  status: declare('NamespaceStatus', 'phase', {
    conditions: listOf(declare('NamespaceCondition', 'type status reason message', { lastTransitionTime: TIMESTAMP })),
  }),
});

const VARIABLES = 'kubernetes.variables';

export function environmentOf(scope: ExpressionScope, release: Release): Environment {
  const variables = new Map([
    ['object', DYN],
    ['oldObject', DYN],
    ['request', REQUEST],
    ['namespaceObject', NAMESPACE],
  ]);
  if (scope.hasParams) variables.set('params', DYN);
  if (scope.variables) variables.set('variables', objectNamed(VARIABLES));
  if (!scope.lacksAuthorizer) variables.set('authorizer', AUTHORIZER).set('authorizer.requestResource', RESOURCE_CHECK);
  return {
    release,
    variables,
    fieldsOf: (name) => (name === VARIABLES ? scope.variables : FIELDS.get(name)),
    ...(scope.hasPatchTypes && PATCH_TYPES),
  };
}

/** A variable keeps the type of a plain value, a list or a map, and no other. */
export function asVariable(type: CelType): CelType {
  if (type.kind === 'list') return listOf(asVariable(type.element));
  if (type.kind === 'map') return mapOf(asVariable(type.key), asVariable(type.value));
  return ['object', 'opaque', 'optional', 'type'].includes(type.kind) ? DYN : type;
}
