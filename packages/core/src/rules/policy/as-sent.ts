// An object of a built-in kind as a policy sees it: after the server has read it into Go and written it out again.
import { CelList } from '../../cel/runtime/collections.js';
import { fromJson, JsonMap } from '../../cel/runtime/json-values.js';
import type { Value } from '../../cel/runtime/values.js';
import type { KubeObject } from '../../object/identity.js';
import { isObject, type Json, type JsonObject } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { UNKNOWN_VALUE } from '../../object/unknown-value.js';
import type { Release } from '../../release/release.js';
import { Catalog, type Struct, type Type } from '../../schema/built-in/catalog.js';

/** The fields that a valid manifest can leave out, but that are written out all the same. */
const NEVER_OMITTED: Readonly<Record<string, JsonObject>> = {
  'apps.v1.ControllerRevision': { revision: 0 },
  'apps.v1.StatefulSetOrdinals': { start: 0 },
  'batch.v1.PodFailurePolicy': { rules: null },
  'core.v1.AzureFilePersistentVolumeSource': { secretNamespace: null },
  'core.v1.HTTPHeader': { value: '' },
  'core.v1.ISCSIPersistentVolumeSource': { lun: 0 },
  'core.v1.ISCSIVolumeSource': { lun: 0 },
  'core.v1.LimitRangeSpec': { limits: null },
  'core.v1.ProjectedVolumeSource': { sources: null },
  'core.v1.SleepAction': { seconds: 0 },
  'core.v1.Sysctl': { value: '' },
  'core.v1.TypedLocalObjectReference': { apiGroup: null },
  'core.v1.TypedObjectReference': { apiGroup: null },
  'discovery.v1.EndpointSlice': { endpoints: null, ports: null },
  'rbac.v1.ClusterRole': { rules: null },
  'rbac.v1.Role': { rules: null },
  'resource.v1.DeviceClaim': { requests: null },
  'resource.v1.ResourceSliceSpec': { devices: null },
  'scheduling.v1.PriorityClass': { value: 0 },
  'storage.v1.CSINodeDriver': { topologyKeys: null },
  'storage.v1.CSINodeSpec': { drivers: null },
};

const catalogs = new Map<Release, { catalog: Catalog; types: Map<string, string> }>();

/** A custom resource is seen as it is. */
export function asSent(object: KubeObject, release: Release): Value {
  return typed(object, typeOf(object, release));
}

/** The same as JSON, for a patch. */
export function asSentJson(object: KubeObject, release: Release): KubeObject {
  return typedJson(object, typeOf(object, release)) as KubeObject;
}

function typeOf(object: KubeObject, release: Release): Type | undefined {
  const { catalog, types } = getOrCreate(catalogs, release, () => ({
    catalog: new Catalog(release),
    types: new Map(release.kinds.map((kind) => [`${kind.apiVersion} ${kind.kind}`, kind.type])),
  }));
  const type = types.get(`${object.apiVersion} ${object.kind}`);
  return type ? catalog.type(type) : undefined;
}

function typedJson(json: Json, type: Type | undefined): Json {
  if (type?.form === 'list' && Array.isArray(json)) return json.map((item) => typedJson(item, type.of));
  if (type?.form !== 'struct' || !isObject(json)) return json;
  return Object.fromEntries(
    namesIn(json, type).map((name) => [
      name,
      typedJson(memberOf(json, type, name) ?? null, type.members.fields.get(name)),
    ]),
  );
}

function typed(json: Json, type: Type | undefined): Value {
  if (type?.form === 'struct' && isObject(json) && json !== UNKNOWN_VALUE) return new SentStruct(json, type);
  if (type?.form === 'list' && Array.isArray(json)) return new SentList(json.map((item) => typed(item, type.of)));
  return fromJson(json);
}

class SentList extends CelList {
  constructor(readonly items: readonly Value[]) {
    super();
  }
}

class SentStruct extends JsonMap {
  constructor(
    private readonly fields: JsonObject,
    private readonly struct: Struct,
  ) {
    super(fields);
  }

  protected override listKeys(): string[] {
    return namesIn(this.fields, this.struct);
  }

  protected override compute(name: string): Value | undefined {
    const member = memberOf(this.fields, this.struct, name);
    return member === undefined ? undefined : typed(member, this.struct.members.fields.get(name));
  }
}

function namesIn(fields: JsonObject, struct: Struct): string[] {
  const names = new Set([...Object.keys(fields), ...Object.keys(NEVER_OMITTED[struct.name] ?? {})]);
  return [...names].filter((name) => memberOf(fields, struct, name) !== undefined);
}

function memberOf(fields: JsonObject, struct: Struct, name: string): Json | undefined {
  // Decoding has copied it into `data`.
  if (name === 'stringData') return undefined;
  const member = Object.hasOwn(fields, name) ? fields[name] : undefined;
  const neverOmitted = NEVER_OMITTED[struct.name];
  if (neverOmitted && Object.hasOwn(neverOmitted, name)) return member ?? neverOmitted[name];
  return Array.isArray(member) && !member.length ? undefined : member;
}
