// The kinds that Kubernetes itself serves, or once did.
import { groupOf } from '../object/identity.js';
import type { KindData, SchemaData } from './data-format.js';
import embedded from './kubernetes.json' with { type: 'json' };

const data = embedded as unknown as SchemaData;

export interface ServedKind extends KindData {
  apiVersion: string;
  kind: string;
  /** The minor versions that serve it. */
  first: number;
  last: number;
}

/** Of every supported version. */
export const BUILT_IN_KINDS: readonly ServedKind[] = Object.entries(data.kinds).flatMap(([key, spans]) => {
  const [apiVersion = '', kind = ''] = key.split(' ');
  return spans.map(([first, last, { type, plural, namespaced }]) => ({
    type,
    plural,
    namespaced,
    apiVersion,
    kind,
    first,
    last,
  }));
});

export const BUILT_IN_GROUPS: ReadonlySet<string> = new Set(
  BUILT_IN_KINDS.map(({ apiVersion }) => groupOf(apiVersion)),
);

let fieldNames: Set<string> | undefined;

/** Whether any type of any version has a field of this name. */
export function isBuiltInField(name: string): boolean {
  fieldNames ??= new Set(Object.values(data.types).flatMap(Object.keys));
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

export function isBuiltInKindName(kind: string): boolean {
  return REMOVED_KINDS.has(kind) || BUILT_IN_KINDS.some((known) => known.kind === kind);
}
