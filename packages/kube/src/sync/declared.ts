// From the objects that a caller adds to what is sent.

import { applyEdits } from '@keelguard/core/object/edit';
import {
  describeObject,
  groupKind,
  groupKindOf,
  groupOf,
  type Identity,
  identityKey,
  isKubeObject,
  type KubeObject,
} from '@keelguard/core/object/identity';
import { isObject, listAt, valueAt } from '@keelguard/core/object/json';
import { REPLACE } from '@keelguard/core/object/live';
import { annotationOn } from '@keelguard/core/object/metadata';
import { dnsLabelProblem, pathSegmentProblem } from '@keelguard/core/object/names';
import { show } from '@keelguard/core/object/show';
import { resourcesDefinedBy } from '../client/crd.js';
import type { Discovery } from '../client/discovery.js';
import { nameOf, namespaceOf } from '../client/objects.js';
import { CONFIG_MAPS, LEASES, type Resource } from '../client/resource.js';
import { type ApplySet, PRUNE } from './apply-set.js';
import { withoutStringData } from './secrets.js';

/** A manifest that was exported from a cluster has these. */
const SET_BY_SERVER = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
  'selfLink',
];
const SWITCH_VALUES = ['enabled', 'disabled'];

export interface Addition {
  object: unknown;
  /** Names the object in messages, such as by its file and line. */
  place: string;
  /** The path of its file. */
  origin?: string;
}

export interface Declared {
  id: Identity;
  /** What is sent: the object with its namespace and the source's marks. */
  manifest: KubeObject;
  place: string;
  origin?: string;
  /** Undefined if neither the cluster nor a CRD among the declared serves it. */
  resource?: Resource;
}

/** A stored object as a manifest would have it. */
export function asManifest(stored: KubeObject): KubeObject {
  return applyEdits(stored, [{ path: ['status'] }, ...SET_BY_SERVER.map((field) => ({ path: ['metadata', field] }))]);
}

export function declare(
  additions: readonly Addition[],
  set: ApplySet,
  discovery: Discovery,
): { declared: Declared[]; refusals: string[] } {
  const refusals: string[] = [];
  const manifests = additions.flatMap(({ object, place, origin }) => {
    const fault = faultOf(object);
    if (fault) refusals.push(`${place}: ${fault}`);
    return fault ? [] : [{ object: object as KubeObject, place, origin }];
  });
  const defined = manifests.flatMap(({ object }) => resourcesDefinedBy(object));
  const byIdentity = new Map<string, Declared>();
  for (const { object, place, origin } of manifests) {
    const { apiVersion, kind } = object;
    const type = { apiVersion: apiVersion.replace(/^\//, ''), kind };
    const resource = discovery.find(type) ?? defined.find((one) => one.apiVersion === apiVersion && one.kind === kind);
    const namespaced = (resource ?? discovery.versionsOf(groupKindOf(object))[0])?.namespaced ?? true;
    const namespace = namespaced ? namespaceOf(object) || set.namespace : '';
    const id = { group: groupOf(apiVersion), kind, namespace, name: nameOf(object) };

    const first = byIdentity.get(identityKey(id));
    if (first) refusals.push(`${place}: ${describeObject(id)} is declared twice; the first is at ${first.place}`);
    else if (isRecordOf(set, id)) refusals.push(`${place}: ${describeObject(id)} is this source's own record`);
    else
      byIdentity.set(identityKey(id), {
        id,
        place,
        origin,
        resource,
        manifest: set.mark(cleaned({ ...object, ...type }, id)),
      });
  }
  return { declared: [...byIdentity.values()], refusals };
}

function faultOf(object: unknown): string | undefined {
  if (!isKubeObject(object)) return 'this is no object with an apiVersion and a kind';
  const [name, namespace] = [nameOf(object), namespaceOf(object)];
  if (!name) return `this ${object.kind} has no metadata.name, so a later sync could not find it again`;
  const inName = pathSegmentProblem(name);
  if (inName) return `the name ${show(name)} ${inName}`;
  if (typeof (valueAt(object, 'metadata', 'namespace') ?? '') !== 'string') return 'metadata.namespace is no string';
  const inNamespace = namespace && dnsLabelProblem(namespace);
  if (inNamespace) return `the namespace ${show(namespace)} ${inNamespace}`;
  const notMap = ['labels', 'annotations'].find((field) => !isObject(valueAt(object, 'metadata', field) ?? {}));
  if (notMap) return `metadata.${notMap} is no map`;

  // Whoever writes `prune: "false"` believes that the object is safe.
  for (const key of [PRUNE, REPLACE]) {
    const value = annotationOn(object, key);
    if (value && !SWITCH_VALUES.includes(value)) return `${key} is ${show(value)}, but must be "enabled" or "disabled"`;
  }
  return undefined;
}

function isRecordOf(set: ApplySet, id: Identity): boolean {
  const isRecordKind = [CONFIG_MAPS, LEASES].some((resource) => groupKindOf(resource) === groupKind(id));
  return isRecordKind && id.namespace === set.namespace && id.name === set.recordName;
}

function cleaned(object: KubeObject, { namespace }: Identity): KubeObject {
  // A controller fills in the rules of an aggregated role, and an empty list would conflict with them.
  const hasPlaceholderRules =
    object.kind === 'ClusterRole' && isObject(object.aggregationRule) && listAt(object, 'rules').length === 0;
  return applyEdits(withoutStringData(object), [
    ...(hasPlaceholderRules ? [{ path: ['rules'] }] : []),
    ...SET_BY_SERVER.map((field) => ({ path: ['metadata', field] })),
    { path: ['metadata', 'namespace'], value: namespace || undefined },
  ]);
}

/** A copy as JSON would have it, so that a Date or a typed model is sent right, and a later change to the object is not. */
export function snapshotOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? undefined : value;
  if ('toJSON' in value && typeof value.toJSON === 'function') return value.toJSON();
  if (Array.isArray(value)) return value.map(snapshotOf);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, snapshotOf(inner)]));
}
