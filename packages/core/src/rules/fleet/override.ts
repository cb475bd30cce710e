// The parts of an override that the rules look at, read from an object of any shape.
import type { FieldPath } from '../../object/field-path.js';
import { groupKind, type Identity, type KubeObject } from '../../object/identity.js';
import { type Json, listAt, stringAt, valueAt } from '../../object/json.js';
import type { KindMatch } from '../rule.js';

const GROUP = 'placement.kubernetes-fleet.io';
const CLUSTER_OVERRIDE = 'ClusterResourceOverride';

export const OVERRIDES: readonly KindMatch[] = [
  { group: GROUP, kind: CLUSTER_OVERRIDE, namespaced: false },
  { group: GROUP, kind: 'ResourceOverride', namespaced: true },
];

export interface Part {
  value: Json;
  path: FieldPath;
}

/** Without the version: one resource is served under several. */
type Resource = Omit<Identity, 'namespace'>;

export interface Target {
  path: FieldPath;
  selectsByLabels: boolean;
  /** Undefined unless the target names one resource. */
  resource: Resource | undefined;
}

export function partsAt({ value, path }: Part, ...keys: string[]): Part[] {
  return listAt(value, ...keys).map((item, index) => ({ value: item, path: [...path, ...keys, index] }));
}

export function targetsOf(override: KubeObject): Target[] {
  const isClusterWide = override.kind === CLUSTER_OVERRIDE;
  const list = isClusterWide ? 'clusterResourceSelectors' : 'resourceSelectors';
  return listAt(override, 'spec', list).map((value, index) => {
    const selectsByLabels = isClusterWide && valueAt(value, 'labelSelector') !== undefined;
    const name = selectsByLabels ? '' : stringAt(value, 'name');
    const resource = name ? { group: stringAt(value, 'group'), kind: stringAt(value, 'kind'), name } : undefined;
    return { path: ['spec', list, index], selectsByLabels, resource };
  });
}

export function keyOf({ group, kind, name }: Resource): string {
  return JSON.stringify([group, kind, name]);
}

export function describeResource(resource: Resource): string {
  return `${groupKind(resource)} ${JSON.stringify(resource.name)}`;
}

export function overrideRulesOf(override: KubeObject): Part[] {
  return partsAt({ value: override, path: [] }, 'spec', 'policy', 'overrideRules');
}

/** Those of a Delete rule are left out: that they are there at all is the fault. */
export function patchesOf(override: KubeObject): Part[] {
  return overrideRulesOf(override)
    .filter(({ value }) => stringAt(value, 'overrideType') !== 'Delete')
    .flatMap((rule) => partsAt(rule, 'jsonPatchOverrides'));
}
