// The parts of an override that the rules look at, read from an object of any shape.
import type { FieldPath } from '../../object/field-path.js';
import { groupKind, type KubeObject } from '../../object/identity.js';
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

export interface Target extends Part {
  selectsByLabels: boolean;
  /** Undefined unless the target names one resource. Without the version: one resource is served under several. */
  resource?: { key: string; description: string };
}

export function partsAt({ value, path }: Part, ...keys: string[]): Part[] {
  return listAt(value, ...keys).map((item, index) => ({ value: item, path: [...path, ...keys, index] }));
}

export function targetsOf(override: KubeObject): Target[] {
  const isClusterWide = override.kind === CLUSTER_OVERRIDE;
  return partsAt(
    { value: override, path: [] },
    'spec',
    isClusterWide ? 'clusterResourceSelectors' : 'resourceSelectors',
  ).map((part) => {
    const [group = '', kind = '', name = ''] = ['group', 'kind', 'name'].map((field) => stringAt(part.value, field));
    const selectsByLabels = isClusterWide && valueAt(part.value, 'labelSelector') !== undefined;
    if (selectsByLabels || !name) return { ...part, selectsByLabels };
    const description = `${groupKind({ group, kind })} ${JSON.stringify(name)}`;
    return { ...part, selectsByLabels, resource: { key: JSON.stringify([group, kind, name]), description } };
  });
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
