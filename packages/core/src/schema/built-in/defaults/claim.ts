// What the server does to a PersistentVolumeClaim. The templates of a StatefulSet get only the plain defaults.

import type { Release } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import { type Defaulter, dropUnless } from './defaulter.js';

type Spec = core.PersistentVolumeClaimSpec;

const dropAttributesClass = dropUnless<Spec>('VolumeAttributesClass', 'volumeAttributesClassName');

/** Whether the server keeps this `dataSource` when there is no `dataSourceRef`. */
export function holdsAlone({ apiGroup, kind }: core.TypedLocalObjectReference): boolean {
  return apiGroup
    ? apiGroup === 'snapshot.storage.k8s.io' && kind === 'VolumeSnapshot'
    : kind === 'PersistentVolumeClaim';
}

function reconcileDataSources(spec: Spec, old: Spec | undefined, release: Release): void {
  if (spec.dataSourceRef?.namespace && !old?.dataSourceRef && !release.has('CrossNamespaceVolumeDataSource'))
    delete spec.dataSourceRef;
  if (spec.dataSource && !spec.dataSourceRef) {
    if (holdsAlone(spec.dataSource) || old?.dataSource || old?.dataSourceRef)
      spec.dataSourceRef = { ...spec.dataSource };
    else delete spec.dataSource;
  } else if (spec.dataSourceRef && !spec.dataSourceRef.namespace) {
    const { namespace: _, ...local } = spec.dataSourceRef;
    spec.dataSource ??= local;
  }
}

export const defaultClaim: Defaulter<core.PersistentVolumeClaim> = (claim, context) => {
  if (context.root !== 'core.v1.PersistentVolumeClaim') {
    claim.status.phase ??= 'Pending';
    return;
  }
  // A claim of its own is given no phase: having one is what tells a live claim from a manifest.
  const old = context.old as core.PersistentVolumeClaim | undefined;
  dropAttributesClass(claim.spec, context);
  reconcileDataSources(claim.spec, old?.spec, context.release);
};
