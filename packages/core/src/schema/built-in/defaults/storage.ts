import type { core } from '../../../release/types.js';
import { defaultClaim, defaultClaimSpec, dropAttributesClass } from './claim.js';
import { type Defaults, dropUnless, fill, inTurn, roundResources } from './defaulter.js';
import { pullPolicyOf } from './image-tag.js';

const files = inTurn<core.ProjectedVolumeSource>(
  fill({ defaultMode: 0o644 }),
  dropUnless('AtomicWriteVolumeUserFields', 'defaultUser'),
);
const dropOwner = dropUnless<core.KeyToPath>('AtomicWriteVolumeUserFields', 'user');
const iscsi = fill<{ iscsiInterface?: string; lun?: number }>({ iscsiInterface: 'default', lun: 0 });
const rbd = fill<core.RBDVolumeSource>({ pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring' });
const scaleIO = fill<core.ScaleIOVolumeSource>({ storageMode: 'ThinProvisioned', fsType: 'xfs' });
const defaultVolumeSpec = inTurn<core.PersistentVolumeSpec>(
  fill({ persistentVolumeReclaimPolicy: 'Retain', volumeMode: 'Filesystem' }),
  (spec, context) => {
    if (context.release.has('dropsDisabledVolumeFields')) dropAttributesClass(spec, context);
  },
);

export const STORAGE_DEFAULTS: Defaults = {
  'core.v1.Volume': (volume) => {
    // An unknown field counts too, as it is most likely a source that is misspelt.
    for (const field in volume) if (field !== 'name') return;
    volume.emptyDir = {};
  },
  'core.v1.EmptyDirVolumeSource': dropUnless('EmptyDirVolumeMode', 'mode'),
  'core.v1.ImageVolumeSource': (image, { release }) => {
    if (release.has('ImageVolume')) image.pullPolicy ??= pullPolicyOf(image.reference);
  },
  'core.v1.SecretVolumeSource': files,
  'core.v1.ConfigMapVolumeSource': files,
  'core.v1.DownwardAPIVolumeSource': files,
  'core.v1.ProjectedVolumeSource': files,
  'core.v1.KeyToPath': dropOwner,
  'core.v1.DownwardAPIVolumeFile': dropOwner,
  'core.v1.ClusterTrustBundleProjection': dropOwner,
  'core.v1.PodCertificateProjection': dropOwner,
  'core.v1.VolumeProjection': inTurn(
    dropUnless('ClusterTrustBundleProjection', 'clusterTrustBundle'),
    dropUnless('PodCertificateRequest', 'podCertificate'),
  ),
  'core.v1.ServiceAccountTokenProjection': inTurn(fill({ expirationSeconds: 3600 }), dropOwner),
  'core.v1.HostPathVolumeSource': fill({ type: '' }),
  'core.v1.ISCSIVolumeSource': iscsi,
  'core.v1.ISCSIPersistentVolumeSource': iscsi,
  'core.v1.RBDVolumeSource': rbd,
  'core.v1.RBDPersistentVolumeSource': rbd,
  'core.v1.ScaleIOVolumeSource': scaleIO,
  'core.v1.ScaleIOPersistentVolumeSource': scaleIO,
  'core.v1.AzureDiskVolumeSource': fill({ cachingMode: 'ReadWrite', fsType: 'ext4', readOnly: false, kind: 'Shared' }),

  'core.v1.VolumeResourceRequirements': ({ limits, requests }) => {
    roundResources(limits);
    roundResources(requests);
  },
  'core.v1.PersistentVolumeClaimSpec': defaultClaimSpec,
  'core.v1.PersistentVolumeClaim': defaultClaim,
  'core.v1.PersistentVolumeSpec': (spec, context) => {
    roundResources(spec.capacity);
    // The spec that a VolumeAttachment holds gets none of these.
    if (context.root === 'core.v1.PersistentVolume') defaultVolumeSpec(spec, context);
  },

  'storage.v1.StorageClass': fill({ reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' }),
  'storage.v1.CSIDriverSpec': inTurn(
    fill({
      attachRequired: true,
      podInfoOnMount: false,
      storageCapacity: false,
      fsGroupPolicy: 'ReadWriteOnceWithFSType',
      requiresRepublish: false,
      seLinuxMount: false,
    }),
    (spec, { release }) => {
      if (!spec.volumeLifecycleModes?.length) spec.volumeLifecycleModes = ['Persistent'];
      if (release.has('VolumeLimitScaling') && release.has('letsDriversPreventScheduling'))
        spec.preventPodSchedulingIfMissing ??= false;
    },
    dropUnless('MutableCSINodeAllocatableCount', 'nodeAllocatableUpdatePeriodSeconds'),
    dropUnless('CSIServiceAccountTokenSecrets', 'serviceAccountTokenInSecrets'),
    dropUnless('VolumeLimitScaling', 'preventPodSchedulingIfMissing'),
  ),
};
