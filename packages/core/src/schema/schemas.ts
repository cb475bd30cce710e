// Finds the schema of an object, and does with it what the server does before any rule runs.

import { type Finding, notFound, notSupported, type RuleFinding } from '../object/finding.js';
import { groupKindOf, groupOf, type KubeObject, versionOf } from '../object/identity.js';
import { getOrCreate } from '../object/maps.js';
import type { ResourceFacts } from '../object/rule.js';
import { listed, show } from '../object/show.js';
import { closest } from '../object/suggest.js';
import {
  BUILT_IN_GROUPS,
  BUILT_IN_KINDS,
  isBuiltInKindName,
  isReservedGroup,
  type ServedKind,
} from '../release/kinds.js';
import type { Release } from '../release/release.js';
import { asApply, type KindSchema, type Stored, type Submission, submit } from './apply/requests.js';
import { Catalog, Struct, type Type } from './built-in/catalog.js';
import { metadataDecoder, OBJECT_META } from './built-in/decode.js';
import { apiVersionsOf, describeUnserved } from './built-in/unserved.js';
import type { CatalogueEntry, CatalogueType } from './catalogue/catalogue.js';
import { versionOfEntry } from './catalogue/catalogued.js';
import { suggestType } from './catalogue/suggestions.js';
import { type CustomKind, schemaOf } from './custom/custom-kind.js';
import type { Structural } from './custom/structural.js';
import { faultOf } from './faults/rule-ids.js';

export interface Decoded {
  /** With its defaults. */
  object: KubeObject;
  /** For an update whose `object` is without what the apply keeps of the old version. */
  merged?(): KubeObject;
  /** The findings of decoding. */
  findings: RuleFinding[];
  /** What `validate` in rules/ goes by. Absent if there is no schema. */
  submission?: Submission;
  /** The stored version, if it only serves to excuse faults. */
  excusedBy?: Stored;
  /** False if a built-in kind's field has the wrong type or format, so that its own rules cannot read it. */
  isTyped?: boolean;
  /** Present if it stands in for the CRD. The findings are still those that a CRD would give. */
  entry?: CatalogueEntry;
  /** `unserved` is a kind that the server is known not to have; `unknown`, one that it may have. */
  origin: 'built-in' | 'custom' | 'unserved' | 'unknown';
}

/** The CRDs at hand for one object. */
export interface CrdLookup {
  find(kindAndGroup: string): CustomKind | undefined;
  kindsOf(group: string): string[];
  /** Whether the kind has namespaces, if a live cluster is known to serve it at this version. */
  servedScopeOf(object: KubeObject): boolean | undefined;
  /** From the first catalogue that has the type. Undefined if a CRD defines the kind, or the cluster serves it. */
  entryOf(type: CatalogueType): CatalogueEntry | undefined;
  /** The types of the group, and those of the groups that it may be a slip for. */
  cataloguedNear(group: string): CatalogueType[];
  /** Whether a live cluster has told all that it serves. */
  isOfCluster: boolean;
}

export class Schemas {
  readonly catalog: Catalog;
  readonly #served = new Map<string, Map<string, ServedKind>>();
  readonly #resources = new Map<ServedKind, ResourceFacts>();

  constructor(readonly release: Release) {
    this.catalog = new Catalog(release);
    for (const served of release.kinds)
      getOrCreate(this.#served, served.apiVersion, () => new Map()).set(served.kind, served);
  }

  /** Whether some version of Kubernetes has such a kind, even if not under this apiVersion. */
  knowsKind(group: string | undefined, kind: string): boolean {
    return isBuiltInKindName(kind) && (group === undefined || isReservedGroup(group));
  }

  /** Undefined if no schema tells. */
  isNamespaced(object: KubeObject, crds: CrdLookup): boolean | undefined {
    const known = this.#servedKindOf(object) ?? crds.find(groupKindOf(object));
    const namespaced = known?.namespaced ?? crds.servedScopeOf(object);
    if (namespaced !== undefined) return namespaced;
    if (!this.#refuse(object)) return crds.entryOf(object)?.namespaced;
    return BUILT_IN_KINDS.find(({ kind }) => kind === object.kind)?.namespaced;
  }

  resourceOf(object: KubeObject, crds?: CrdLookup): ResourceFacts | undefined {
    const served = this.#servedKindOf(object);
    if (!served) return crds?.find(groupKindOf(object))?.resource;
    return getOrCreate(this.#resources, served, () => {
      const versions = this.release.kinds.filter((other) => groupKindOf(other) === groupKindOf(served));
      return { plural: served.plural, versions: versions.map(({ apiVersion }) => versionOf(apiVersion)) };
    });
  }

  /** Of a custom kind, only the metadata has a built-in type. */
  typeOf(object: KubeObject): Type {
    const served = this.#servedKindOf(object);
    if (served) return this.catalog.type(served.type);
    const fields = new Map([['metadata', this.catalog.type(OBJECT_META)]]);
    return new Struct(object.kind, false, () => ({ fields, zeros: new Map(), alwaysPresent: [] }));
  }

  /** Undefined for a custom kind. */
  builtInSchemaOf(object: KubeObject): KindSchema | undefined {
    const served = this.#servedKindOf(object);
    return served && { catalog: this.catalog, served };
  }

  decode(object: KubeObject, crds: CrdLookup, stored?: Stored): Decoded {
    const served = this.#servedKindOf(object);
    const custom = served ? undefined : crds.find(groupKindOf(object));
    const version = custom?.versions.get(versionOf(object.apiVersion));
    const { catalog } = this;
    const schema = served ? { catalog, served } : version && { catalog, version };
    // Converting between versions takes the server, or a webhook.
    const old = stored?.object.apiVersion === object.apiVersion ? stored : undefined;
    if (schema) return decodeBy(schema, object, old);

    const refusal = custom ? describeUnservedVersion(object, custom) : this.#refuse(object);
    const entry = refusal ? undefined : crds.entryOf(object);
    if (entry) return { ...decodeBy({ catalog, version: versionOfEntry(entry) }, object, old), entry };

    const metadataFindings = metadataDecoder(catalog)(object.metadata, ['metadata']);
    if (!custom && crds.servedScopeOf(object) !== undefined)
      return { object, findings: metadataFindings, origin: 'unknown' };
    const fault = refusal
      ? faultOf('api-version', refusal)
      : faultOf('unknown-kind', this.#describeUnknown(object, crds));
    return { object, findings: [fault, ...metadataFindings], origin: refusal ? 'unserved' : 'unknown' };
  }

  #servedKindOf({ apiVersion, kind }: KubeObject): ServedKind | undefined {
    // "/v1" is the core group too.
    return this.#served.get(apiVersion.startsWith('/') ? apiVersion.slice(1) : apiVersion)?.get(kind);
  }

  #refuse(object: KubeObject): Finding | undefined {
    const { apiVersion } = object;
    if (isReservedGroup(groupOf(apiVersion))) return describeUnserved(object, this.release);
    if (/^[a-z0-9.-]+\/[a-z0-9-]+$/.test(apiVersion)) return undefined;
    return notSupported(['apiVersion'], `${show(apiVersion)} is not GROUP/VERSION in lower case`);
  }

  #describeUnknown({ apiVersion, kind }: KubeObject, crds: CrdLookup): Finding {
    const group = closest(groupOf(apiVersion), BUILT_IN_GROUPS) ?? groupOf(apiVersion).replace(/\.k8s\.io$/, '');
    const meant = apiVersionsOf(kind, this.release).find((served) => groupOf(served) === group);
    const own = groupOf(apiVersion);
    const slip = meant
      ? `; did you mean ${show(meant)}?`
      : suggestType({ apiVersion, kind }, crds.cataloguedNear(own), crds.kindsOf(own));
    return notFound(['kind'], `no CRD is at hand for ${kind} of ${apiVersion}, so its fields were not checked${slip}`);
  }
}

/** What tells which fields of a custom resource are passwords. */
export function customSchemaOf(object: KubeObject, crds: CrdLookup): Structural | undefined {
  const custom = crds.find(groupKindOf(object));
  if (custom) return schemaOf(object, custom);
  const entry = isReservedGroup(groupOf(object.apiVersion)) ? undefined : crds.entryOf(object);
  return entry && versionOfEntry(entry).schema;
}

function decodeBy(schema: KindSchema, written: KubeObject, stored: Stored | undefined): Decoded {
  const submission = stored && !stored.onlyExcuses ? asApply(written, stored, schema) : submit(written, schema);
  const { object, findings, isTyped } = submission;
  const decoded: Decoded = { object, findings, isTyped, submission, origin: schema.served ? 'built-in' : 'custom' };
  if (!stored?.onlyExcuses) return decoded;
  let merged: KubeObject | undefined;
  return { ...decoded, excusedBy: stored, merged: () => (merged ??= asApply(written, stored, schema).object) };
}

function describeUnservedVersion({ apiVersion }: KubeObject, { group, kind, versions }: CustomKind): Finding {
  const served = [...versions.keys()].map((version) => show(`${group}/${version}`));
  const advice = served.length > 0 ? `use ${listed(served, 'or')}` : 'it serves no version at all';
  return notSupported(['apiVersion'], `the CRD of ${kind} does not serve ${show(apiVersion)}; ${advice}`);
}
