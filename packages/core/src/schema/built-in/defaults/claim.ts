// What the server does to a PersistentVolumeClaim. The templates of a StatefulSet get only the plain defaults.

import type { core } from '../../../release/types.js';
import { type Defaulter, dropUnless } from './defaulter.js';

type Spec = core.PersistentVolumeClaimSpec;

const CLAIM = 'core.v1.PersistentVolumeClaim';

export const dropAttributesClass = dropUnless<Pick<Spec, 'volumeAttributesClassName'>>(
  'VolumeAttributesClass',
  'volumeAttributesClassName',
);
const dropForeignSource = dropUnless<Spec>('CrossNamespaceVolumeDataSource', 'dataSourceRef');

/** Whether the server keeps this `dataSource` when there is no `dataSourceRef`. */
export function holdsAlone({ apiGroup, kind }: core.TypedLocalObjectReference): boolean {
  return apiGroup
    ? apiGroup === 'snapshot.storage.k8s.io' && kind === 'VolumeSnapshot'
    : kind === 'PersistentVolumeClaim';
}

function reconcileDataSources(spec: Spec, old: Spec | undefined): void {
  if (spec.dataSource && !spec.dataSourceRef) {
    if (holdsAlone(spec.dataSource) || old?.dataSource || old?.dataSourceRef)
      spec.dataSourceRef = { ...spec.dataSource };
    else delete spec.dataSource;
  } else if (spec.dataSourceRef && !spec.dataSourceRef.namespace) {
    const { namespace: _, ...local } = spec.dataSourceRef;
    spec.dataSource ??= local;
  }
}

export const defaultClaimSpec: Defaulter<Spec> = (spec, context) => {
  spec.volumeMode ??= 'Filesystem';
  if (context.root !== CLAIM) return;
  const old = (context.old as core.PersistentVolumeClaim | undefined)?.spec;
  dropAttributesClass(spec, context);
  if (spec.dataSourceRef?.namespace && !old?.dataSourceRef) dropForeignSource(spec, context);
  reconcileDataSources(spec, old);
};

export const defaultClaim: Defaulter<core.PersistentVolumeClaim> = ({ status }, { root }) => {
  // A claim of its own is given no phase: having one is what tells a live claim from a manifest.
  if (root !== CLAIM) status.phase ??= 'Pending';
};
