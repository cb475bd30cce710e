// What must exist before an installer can get past an object.
import type { FieldPath } from '../../object/field-path.js';
import type { KubeObject } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import { DEFAULT_ACCOUNT } from '../../object/provided.js';
import { configMapUses, secretUses } from '../references/data-uses.js';
import { podSpecOf, volumesOf } from '../references/pod-spec.js';

/** An object of the core group, in the workload's namespace. */
export interface Need {
  kind: string;
  name: string;
  field: FieldPath;
}

const CLAIM_NAME = ['persistentVolumeClaim', 'claimName'];

export function needsOfPods(workload: KubeObject): Need[] {
  const spec = podSpecOf(workload);
  const accountField = stringAt(spec.value, 'serviceAccountName') ? 'serviceAccountName' : 'serviceAccount';
  const account = stringAt(spec.value, accountField);
  const needs = [
    { kind: 'ServiceAccount', name: account === DEFAULT_ACCOUNT ? '' : account, field: [...spec.path, accountField] },
    ...configMapUses(workload).map(({ name, field }) => ({ kind: 'ConfigMap', name, field })),
    ...secretUses(workload).map(({ name, field }) => ({ kind: 'Secret', name, field })),
    ...volumesOf(workload, spec).map(({ value, path }) => ({
      kind: 'PersistentVolumeClaim',
      name: stringAt(value, ...CLAIM_NAME),
      field: [...path, ...CLAIM_NAME],
    })),
  ];
  return distinctBy(needs, ({ kind, name }) => `${kind} ${name}`).filter(({ name }) => name !== '');
}
