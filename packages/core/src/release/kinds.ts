// The kinds that Kubernetes itself serves, or once did.
import { groupOf, versionOf } from '../object/identity.js';
import { GATED_APIS, PRERELEASE_ENDS } from './changes.js';
import type { KindData, SchemaData } from './data-format.js';
import type { FeatureGate, GateSettings } from './feature-gates.js';
import embedded from './kubernetes.json' with { type: 'json' };

export const SCHEMA_DATA = embedded as unknown as SchemaData;

export interface ServedKind extends KindData {
  apiVersion: string;
  kind: string;
  /** The minor versions that serve it. */
  first: number;
  last: number;
}

/** The kinds of every supported version. */
export const BUILT_IN_KINDS: readonly ServedKind[] = Object.entries(SCHEMA_DATA.kinds).flatMap(([key, spans]) => {
  const [apiVersion = '', kind = ''] = key.split(' ');
  return spans.map(([first, last, data]) => ({ apiVersion, kind, first, last, ...data }));
});

export function kindsServedIn(minor: number): ServedKind[] {
  return BUILT_IN_KINDS.filter(({ first, last }) => first <= minor && minor <= last);
}

export function kindsTurnedOnIn(minor: number, gates: GateSettings): ServedKind[] {
  return GATED_APIS.flatMap(([gate, apiVersion, first, kinds]) =>
    (gates[gate] ? kinds : []).flatMap((kind) => {
      const stable = BUILT_IN_KINDS.find((one) => one.kind === kind && one.apiVersion === `${groupOf(apiVersion)}/v1`);
      const last = (prereleaseEndOf({ apiVersion, kind }) ?? Number.POSITIVE_INFINITY) - 1;
      return stable && first <= minor && minor <= last ? { ...stable, apiVersion, first, last } : [];
    }),
  );
}

/** The gate that brings a prerelease, if the release has that at all. */
export function gateOfApi(
  { apiVersion, kind }: Pick<ServedKind, 'apiVersion' | 'kind'>,
  minor = Infinity,
): FeatureGate | undefined {
  return GATED_APIS.find(
    ([, version, first, kinds]) => version === apiVersion && first <= minor && kinds.includes(kind),
  )?.[0];
}

export function isPrerelease(apiVersion: string): boolean {
  return BUILT_IN_GROUPS.has(groupOf(apiVersion)) && /alpha|beta/.test(versionOf(apiVersion));
}

/** For an alpha or beta API that is off by default: the first minor version that cannot serve it. */
export function prereleaseEndOf({ apiVersion, kind }: Pick<ServedKind, 'apiVersion' | 'kind'>): number | undefined {
  return PRERELEASE_ENDS.find(([version, , kinds]) => version === apiVersion && kinds.includes(kind))?.[1];
}

export const BUILT_IN_GROUPS: ReadonlySet<string> = new Set(
  BUILT_IN_KINDS.map(({ apiVersion }) => groupOf(apiVersion)),
);

/** The structs that server-side apply replaces whole. */
export const ATOMIC_STRUCTS: ReadonlySet<string> = new Set(SCHEMA_DATA.atomic);

let fieldNames: Set<string> | undefined;

/** Whether any type of any version has a field of this name. */
export function isBuiltInField(name: string): boolean {
  fieldNames ??= new Set(Object.values(SCHEMA_DATA.types).flatMap(Object.keys));
  return fieldNames.has(name);
}

/** Kinds that left Kubernetes before the oldest supported version, and what took their place. */
export const REMOVED_KINDS = new Map([
  ['PodSecurityPolicy', 'use Pod Security Admission, by the pod-security.kubernetes.io labels of a Namespace'],
  ['PodPreset', 'use a mutating admission webhook'],
  ['InitializerConfiguration', 'use a MutatingWebhookConfiguration'],
  ['ThirdPartyResource', 'use a CustomResourceDefinition'],
  ['PetSet', 'use a StatefulSet'],
  ['ScheduledJob', 'use a CronJob'],
]);

/** True if no CRD or aggregated API is to be expected in this group. A CRD's group always has a dot. */
export function isReservedGroup(group: string): boolean {
  return !group.includes('.') || BUILT_IN_GROUPS.has(group) || group === 'settings.k8s.io';
}

/** A later release may bring a new group. */
export function mayBeBuiltIn(group: string): boolean {
  return isReservedGroup(group) || group.endsWith('.k8s.io');
}

const KIND_NAMES = new Set([...REMOVED_KINDS.keys(), ...BUILT_IN_KINDS.map(({ kind }) => kind)]);

export function isBuiltInKindName(kind: string): boolean {
  return KIND_NAMES.has(kind);
}
