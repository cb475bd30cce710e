// Finds the schema of an object, and does with it what the server does before any rule runs.

import { type Finding, notFound, notSupported, type RuleFinding, under } from '../object/finding.js';
import { groupKindOf, groupOf, type KubeObject, versionOf } from '../object/identity.js';
import { getOrCreate } from '../object/maps.js';
import type { ResourceFacts } from '../object/rule.js';
import { listed, show } from '../object/show.js';
import { closest, didYouMean } from '../object/suggest.js';
import {
  BUILT_IN_GROUPS,
  BUILT_IN_KINDS,
  isBuiltInKindName,
  isReservedGroup,
  type ServedKind,
} from '../release/kinds.js';
import { minorOf } from '../release/version.js';
import { validateBuiltIn } from '../rules/kubernetes/built-in.js';
import * as rules from '../rules/kubernetes/decoding.js';
import { builtInLayout, customLayout } from './apply/layout.js';
import { withoutMalformedMetadata } from './apply/metadata.js';
import { findStrayNulls } from './apply/nulls.js';
import { withSilentPruning } from './apply/pruning.js';
import { asCreate, asUpdate, findingsOf, type KindSchema, type Stored } from './apply/requests.js';
import { Catalog } from './built-in/catalog.js';
import { decodeBuiltIn } from './built-in/decode.js';
import { apiVersionsOf, describeUnserved } from './built-in/unserved.js';
import type { CustomKind } from './custom/custom-kind.js';
import type { CustomVersion } from './custom/custom-version.js';
import type { MetadataDecoder } from './custom/unknown-fields.js';

const OBJECT_META = 'meta.v1.ObjectMeta';

export interface Decoded {
  /** With its defaults. */
  object: KubeObject;
  /** For an update whose `object` is without what the apply keeps of the old version. */
  merged?(): KubeObject;
  /** Those of decoding. */
  findings: RuleFinding[];
  /** Those of decoding, and of the validation that follows it. Only an object that is checked pays for this. */
  validate?(): RuleFinding[];
  /** False if a built-in kind's field has the wrong type or format, so that its own rules cannot read it. */
  isTyped?: boolean;
  /** `unserved` is a kind that the server is known not to have; `unknown`, one that it may have. */
  origin: 'built-in' | 'custom' | 'unserved' | 'unknown';
}

/** The CRDs at hand for one object. */
export interface CrdLookup {
  find(kindAndGroup: string): CustomKind | undefined;
  kindsOf(group: string): string[];
  /** Whether the kind has namespaces, if a live cluster is known to serve it at this version. */
  servedScopeOf(object: KubeObject): boolean | undefined;
}

export class Schemas {
  readonly #catalog: Catalog;
  readonly #served = new Map<string, Map<string, ServedKind>>();
  readonly #resources = new Map<ServedKind, ResourceFacts>();

  constructor(kubernetesVersion: string) {
    this.#catalog = new Catalog(minorOf(kubernetesVersion));
    for (const served of this.#catalog.kinds)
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
    if (namespaced !== undefined || !this.#refuse(object)) return namespaced;
    return BUILT_IN_KINDS.find(({ kind }) => kind === object.kind)?.namespaced;
  }

  resourceOf(object: KubeObject, crds?: CrdLookup): ResourceFacts | undefined {
    const served = this.#servedKindOf(object);
    if (!served) return crds?.find(groupKindOf(object))?.resource;
    return getOrCreate(this.#resources, served, () => {
      const versions = this.#catalog.kinds.filter((other) => groupKindOf(other) === groupKindOf(served));
      return { plural: served.plural, versions: versions.map(({ apiVersion }) => versionOf(apiVersion)) };
    });
  }

  decode(object: KubeObject, crds: CrdLookup, stored?: Stored): Decoded {
    const served = this.#servedKindOf(object);
    const custom = served ? undefined : crds.find(groupKindOf(object));
    const version = custom?.versions.get(versionOf(object.apiVersion));
    const schema = served ? this.#builtIn(served) : version && this.#custom(version);
    // Converting between versions takes the server, or a webhook.
    if (schema && stored?.object.apiVersion === object.apiVersion) return asUpdate(object, stored, schema);
    if (schema) return asCreate(object, schema);

    const metadataFindings = this.#decodeMetadata(object.metadata, ['metadata']);
    if (!custom && crds.servedScopeOf(object) !== undefined)
      return { object, findings: metadataFindings, origin: 'unknown' };
    const refusal = custom ? describeUnservedVersion(object, custom) : this.#refuse(object);
    if (!refusal) {
      return {
        object,
        findings: [under(rules.unknownKind, this.#describeUnknown(object, crds)), ...metadataFindings],
        origin: 'unknown',
      };
    }
    return { object, findings: [under(rules.apiVersion, refusal), ...metadataFindings], origin: 'unserved' };
  }

  #builtIn(served: ServedKind): KindSchema {
    const catalog = this.#catalog;
    return {
      layout: () => builtInLayout(catalog.type(served.type)),
      decode(written, old) {
        const { value, findings, isTyped } = decodeBuiltIn(written, served.type, catalog, { old });
        const object = value as KubeObject;
        const validate = (): RuleFinding[] => validateBuiltIn({ object, old, served, minor: catalog.minor }, findings);
        return { object, findings, validate: isTyped ? validate : undefined, isTyped, origin: 'built-in' };
      },
    };
  }

  #custom(version: CustomVersion): KindSchema {
    const { minor } = this.#catalog;
    return {
      layout: () => customLayout(version.schema, builtInLayout(this.#catalog.type(OBJECT_META))),
      decode: (written, old, given) => {
        const decoded = version.decode(written, { decodeMetadata: this.#decodeMetadata, minor, old, given });
        return old ? { ...decoded, validate: () => withSilentPruning(findingsOf(decoded), version.schema) } : decoded;
      },
      asApplied: withoutMalformedMetadata,
      findUnappliable: (object) => findStrayNulls(object, version.schema),
    };
  }

  #servedKindOf({ apiVersion, kind }: KubeObject): ServedKind | undefined {
    // "/v1" is the core group too.
    return this.#served.get(apiVersion.startsWith('/') ? apiVersion.slice(1) : apiVersion)?.get(kind);
  }

  readonly #decodeMetadata: MetadataDecoder = (metadata, path) =>
    decodeBuiltIn(metadata, OBJECT_META, this.#catalog, { path }).findings;

  #refuse(object: KubeObject): Finding | undefined {
    const { apiVersion } = object;
    if (isReservedGroup(groupOf(apiVersion))) return describeUnserved(object, this.#catalog);
    if (/^[a-z0-9.-]+\/[a-z0-9-]+$/.test(apiVersion)) return undefined;
    return notSupported(['apiVersion'], `${show(apiVersion)} is not GROUP/VERSION in lower case`);
  }

  #describeUnknown({ apiVersion, kind }: KubeObject, crds: CrdLookup): Finding {
    const group = closest(groupOf(apiVersion), BUILT_IN_GROUPS) ?? groupOf(apiVersion).replace(/\.k8s\.io$/, '');
    const meant = apiVersionsOf(kind, this.#catalog).find((served) => groupOf(served) === group);
    const groupSlip = meant ? `; did you mean ${show(meant)}?` : '';
    const kindSlip = didYouMean(kind, crds.kindsOf(groupOf(apiVersion)));
    return notFound(
      ['kind'],
      `no CRD is at hand for ${kind} of ${apiVersion}, so its fields were not checked${groupSlip}${kindSlip}`,
    );
  }
}

function describeUnservedVersion({ apiVersion }: KubeObject, { group, kind, versions }: CustomKind): Finding {
  const served = [...versions.keys()].map((version) => show(`${group}/${version}`));
  const advice = served.length > 0 ? `use ${listed(served, 'or')}` : 'it serves no version at all';
  return notSupported(['apiVersion'], `the CRD of ${kind} does not serve ${show(apiVersion)}; ${advice}`);
}
