// Who set which fields of a stored object. What the applier set before and now leaves out is removed; the rest stays.
import { groupKindOf, type KubeObject } from '../../object/identity.js';
import {
  isObject,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  parseEmbeddedJson,
  stringAt,
  valueAt,
} from '../../object/json.js';
import { isLive, LAST_APPLIED } from '../../object/live.js';
import type { ListKeys } from '../built-in/catalog.js';
import { keyOf } from '../built-in/list-keys.js';

/** A set of fields, from one place in an object down. */
export interface Fields {
  member(name: string): Fields | undefined;
  /** Gives a lookup by the key of an item. */
  items(keys: ListKeys): (key: string) => Fields | undefined;
}

export interface Ownership<Owned = Fields> {
  applier: Owned | undefined;
  others: readonly Owned[];
}

const EVERYTHING: Fields = { member: () => EVERYTHING, items: () => () => EVERYTHING };

/** What the cluster fills in, and would not fill in the same way again. */
const FILLED_IN = new Map<string, JsonObject>([
  ['Node', { spec: true }],
  ['PersistentVolume', { spec: { claimRef: true, nodeAffinity: true } }],
  [
    'PersistentVolumeClaim',
    {
      spec: {
        dataSource: true,
        dataSourceRef: true,
        volumeName: true,
        storageClassName: true,
        volumeAttributesClassName: true,
      },
    },
  ],
  ['Secret', { data: true }],
  ['Pod', { metadata: { annotations: true }, spec: true }],
]);

/** The server writes a FlowSchema's status as v1. Converting for that manager brings back what Go never omits. */
const RESTORED_BY_CONVERSION = { spec: { matchingPrecedence: true, priorityLevelConfiguration: true } };

/** With no record, what looks like the applier's may be a default. */
export function isGuessed({ applier }: Ownership): boolean {
  return applier === EVERYTHING;
}

/** `given` is the old version as the user gave it: a manifest, or an object from the cluster. */
export function ownershipOf(given: KubeObject): Ownership {
  const { applier, others } = recordedOwnership(given);
  const isOldFlowSchema = given.kind === 'FlowSchema' && given.apiVersion === 'flowcontrol.apiserver.k8s.io/v1beta3';
  return { applier, others: isOldFlowSchema ? [...others, fieldsOf(RESTORED_BY_CONVERSION, true)] : others };
}

function recordedOwnership(given: KubeObject): Ownership {
  if (!isLive(given)) return { applier: fieldsOf(given), others: [] };

  const managers = listAt(given, 'metadata', 'managedFields');
  const appliers = managers.filter(
    (entry) => stringAt(entry, 'operation') === 'Apply' && !valueAt(entry, 'subresource'),
  );
  const managedBy = (entry: Json): Fields => managedFields(objectAt(entry, 'fieldsV1'));
  const [applier] = appliers;
  if (applier && appliers.length === 1)
    return { applier: managedBy(applier), others: managers.filter((entry) => entry !== applier).map(managedBy) };

  const lastApplied = parseEmbeddedJson(stringAt(given, 'metadata', 'annotations', LAST_APPLIED));
  if (isObject(lastApplied) && appliers.length === 0) return { applier: fieldsOf(lastApplied), others: [] };
  // With no record, the manifest is taken for the whole truth, so that nothing stale is held against it.
  return { applier: EVERYTHING, others: [fieldsOf(filledIn(given), true)] };
}

function filledIn(live: KubeObject): JsonObject {
  const kind = groupKindOf(live);
  // Only a Job that names neither parallelism nor completions is given one completion.
  if (kind === 'Job.batch' && valueAt(live, 'spec', 'completions') === 1) return { spec: { completions: true } };
  return FILLED_IN.get(kind) ?? {};
}

/** With `isOutline`, a leaf stands for all that is below it. */
function fieldsOf(value: Json, isOutline = false): Fields {
  if (isOutline && !isObject(value)) return EVERYTHING;
  return {
    member(name) {
      const member = isObject(value) && Object.hasOwn(value, name) ? value[name] : undefined;
      return member === undefined ? undefined : fieldsOf(member, isOutline);
    },
    items: (keys) => lookupIn(listAt(value).map((item) => [keyOf(item, keys), fieldsOf(item)])),
  };
}

/** In the format of `managedFields`: `f:NAME` for a member, and `k:KEYS` or `v:VALUE` for an item. */
function managedFields(set: JsonObject): Fields {
  return {
    member: (name) => (isObject(set[`f:${name}`]) ? managedFields(objectAt(set, `f:${name}`)) : undefined),
    items: (keys) =>
      lookupIn(
        Object.keys(set)
          .filter((name) => /^[kv]:/.test(name))
          .map((name) => [keyOf(parseEmbeddedJson(name.slice(2)), keys), managedFields(objectAt(set, name))]),
      ),
  };
}

function lookupIn(entries: [string, Fields][]): (key: string) => Fields | undefined {
  const byKey = new Map(entries);
  return (key) => byKey.get(key);
}
