// What a CRD defines. It may be a user's manifest, of any shape.
import { CRD, groupKind, groupKindOf, type KubeObject } from '@keelguard/core/object/identity';
import { listAt, stringAt, valueAt } from '@keelguard/core/object/json';
import type { Resource } from './resource.js';

/** As `Kind.group`. */
export function kindDefinedBy(crd: KubeObject): string {
  return groupKind({ group: stringAt(crd, 'spec', 'group'), kind: stringAt(crd, 'spec', 'names', 'kind') });
}

/** One for each served version. Empty for an object that is no CRD. */
export function resourcesDefinedBy(crd: KubeObject): Resource[] {
  const versions = groupKindOf(crd) === CRD ? listAt(crd, 'spec', 'versions') : [];
  return versions
    .filter((version) => valueAt(version, 'served') === true)
    .map((version) => ({
      apiVersion: `${stringAt(crd, 'spec', 'group')}/${stringAt(version, 'name')}`,
      kind: stringAt(crd, 'spec', 'names', 'kind'),
      plural: stringAt(crd, 'spec', 'names', 'plural'),
      namespaced: stringAt(crd, 'spec', 'scope') !== 'Cluster',
    }));
}
