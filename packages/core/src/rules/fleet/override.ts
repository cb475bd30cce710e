// The parts of an override that the rules look at, read from an object of any shape.
import type { FieldPath } from '../../object/field-path.js';
import { groupKind, type KubeObject } from '../../object/identity.js';
import { type Json, listAt, stringAt, valueAt } from '../../object/json.js';
import type { KindMatch } from '../../object/rule.js';

const GROUP = 'placement.kubernetes-fleet.io';
const CLUSTER_OVERRIDE = 'ClusterResourceOverride';
const DEFAULT_SCOPE = 'NamespaceWithResources';

/** Fleet's limit on a cluster's ClusterResourceOverrides, and on a namespace's ResourceOverrides. */
export const MAX_OVERRIDES = 100;

export const OVERRIDES: readonly KindMatch[] = [
  { group: GROUP, kind: CLUSTER_OVERRIDE, namespaced: false },
  { group: GROUP, kind: 'ResourceOverride', namespaced: true },
];

export interface OverridePart {
  value: Json;
  path: FieldPath;
}

export type SelectedResource = { group: string; kind: string; name: string; version: string; scope: string };

export interface OverrideTarget {
  path: FieldPath;
  selectsByLabels: boolean;
  /** Undefined unless the target names one resource. */
  resource: SelectedResource | undefined;
}

export function partsAt({ value, path }: OverridePart, ...keys: string[]): OverridePart[] {
  return listAt(value, ...keys).map((item, index) => ({ value: item, path: [...path, ...keys, index] }));
}

export function targetsOf(override: KubeObject): OverrideTarget[] {
  const isClusterWide = override.kind === CLUSTER_OVERRIDE;
  const list = isClusterWide ? 'clusterResourceSelectors' : 'resourceSelectors';
  return listAt(override, 'spec', list).map((value, index) => {
    const selectsByLabels = isClusterWide && valueAt(value, 'labelSelector') !== undefined;
    const name = selectsByLabels ? '' : stringAt(value, 'name');
    const [group, kind, version] = [stringAt(value, 'group'), stringAt(value, 'kind'), stringAt(value, 'version')];
    const scope = (isClusterWide && stringAt(value, 'selectionScope')) || DEFAULT_SCOPE;
    const resource = name ? { group, kind, name, version, scope } : undefined;
    return { path: ['spec', list, index], selectsByLabels, resource };
  });
}

/** The key that Fleet uses, by which one resource under two versions or scopes counts as two. */
export function keyOf({ group, kind, name, version, scope }: SelectedResource): string {
  return JSON.stringify([group, kind, name, version, scope === DEFAULT_SCOPE ? '' : scope]);
}

export function describeResource(resource: SelectedResource): string {
  return `${groupKind(resource)} ${JSON.stringify(resource.name)}`;
}

export function overrideRulesOf(override: KubeObject): OverridePart[] {
  return partsAt({ value: override, path: [] }, 'spec', 'policy', 'overrideRules');
}

/** Leaves out the patches of a Delete rule, which are a fault whatever they hold. */
export function patchesOf(override: KubeObject): OverridePart[] {
  return overrideRulesOf(override)
    .filter(({ value }) => stringAt(value, 'overrideType') !== 'Delete')
    .flatMap((rule) => partsAt(rule, 'jsonPatchOverrides'));
}
