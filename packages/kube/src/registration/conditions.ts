// The requests that the API server keeps from the webhook, and which therefore pass while it is down.
import { CONTROLLER_MANAGERS, SIGNS, type Sign } from '@keelguard/core/labels/spared/signs';
import { groupOf } from '@keelguard/core/object/identity';
import type { JsonObject } from '@keelguard/core/object/json';
import type { Resource } from '../client/resource.js';

/** JSON's strings and lists are CEL's too. */
const literal = (value: string | readonly string[]): string => JSON.stringify(value);
const anyOf = (terms: readonly string[]): string => `(${terms.join(' ||\n')})`;

const KIND = 'request.kind.kind + (request.kind.group == "" ? "" : "." + request.kind.group)';
/** A server-side apply passes a custom resource's nulls on to admission. */
const HAS_CONTROLLER =
  'has(meta.ownerReferences) && meta.ownerReferences != null && ' +
  'meta.ownerReferences.exists(owner, owner != null && has(owner.controller) && owner.controller == true)';

const IS_COMPONENT = anyOf([
  'request.userInfo.username in ["system:kube-controller-manager", "system:kube-scheduler"]',
  'request.userInfo.?groups.orValue([]).exists(name, name in ["system:nodes", "system:serviceaccounts:kube-system"])',
]);
/** An update by the cluster itself, as when a claim is bound or a finalizer is taken off. No requirement refuses an update that keeps the labels. */
const IS_UPKEEP = `request.operation == "UPDATE" && ${IS_COMPONENT} && object.metadata.?labels == oldObject.metadata.?labels`;

/** An API server that cannot write its own roles and addresses does not start. */
export const NOT_THE_API_SERVER: JsonObject = {
  name: 'not-the-api-server',
  expression: "request.userInfo.username != 'system:apiserver'",
};

/** Keeps away what a requirement or a stamp would spare, unless it is of a resource whose every object is needed. */
export function notSpared(inFull: readonly Resource[]): JsonObject {
  const resources = inFull.map(({ apiVersion, plural }) => `${groupOf(apiVersion)}/${plural}`).sort();
  const isSpared = anyOf([HAS_CONTROLLER, ...SIGNS.map(expressionFor)]);
  const expression = anyOf([
    '!(request.operation in ["CREATE", "UPDATE"])',
    'request.?subResource.orValue("") != ""',
    `request.resource.group + "/" + request.resource.resource in ${literal(resources)}`,
    `!(${IS_UPKEEP}) && ![object, oldObject].filter(one, one != null && has(one.metadata)).map(one, one.metadata)` +
      `.exists(meta, [${KIND}].exists(kind, ${isSpared}))`,
  ]);
  return { name: 'not-spared', expression };
}

function expressionFor({ kinds, namespace, name, label, annotation, managedField }: Sign): string {
  return [
    `kind in ${literal(kinds)}`,
    namespace && `request.?namespace.orValue("") == ${literal(namespace)}`,
    name && `meta.?name.orValue("").matches(${literal(name.source)})`,
    label && hasEntry('labels', ...label),
    annotation && hasEntry('annotations', annotation),
    managedField && isManaged(managedField),
  ]
    .filter(Boolean)
    .join(' && ');
}

function hasEntry(map: string, key: string, value?: string): string {
  const entry = `meta.?${map}[?${literal(key)}]`;
  return value === undefined ? `${entry}.hasValue()` : `${entry}.orValue("") == ${literal(value)}`;
}

function isManaged(field: readonly string[]): string {
  const path = field.map((key) => `[?${literal(`f:${key}`)}]`).join('');
  const isTheirs = `entry.?manager.orValue("") in ${literal(CONTROLLER_MANAGERS)}`;
  return `meta.?managedFields.orValue([]).exists(entry, ${isTheirs} && entry.?fieldsV1${path}.hasValue())`;
}
