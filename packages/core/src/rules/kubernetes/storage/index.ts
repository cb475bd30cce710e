import type { KindChecks } from '../checks/index.js';
import { claim } from './claim.js';
import { storageClass, volumeAttributesClass } from './classes.js';
import { csiDriver, csiNode, csiStorageCapacity, volumeAttachment } from './csi.js';
import { persistentVolume } from './persistent-volume.js';

export const STORAGE_KINDS: KindChecks = {
  'v1 PersistentVolume': persistentVolume,
  'v1 PersistentVolumeClaim': claim,
  'storage.k8s.io/v1 CSIDriver': csiDriver,
  'storage.k8s.io/v1 CSINode': csiNode,
  'storage.k8s.io/v1 CSIStorageCapacity': csiStorageCapacity,
  'storage.k8s.io/v1 StorageClass': storageClass,
  'storage.k8s.io/v1 VolumeAttachment': volumeAttachment,
  'storage.k8s.io/v1 VolumeAttributesClass': volumeAttributesClass,
};
