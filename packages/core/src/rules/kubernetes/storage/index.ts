import { about, type KindChecks } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { storageClass, volumeAttributesClass } from './classes.js';
import { csiDriver, csiNode, csiStorageCapacity, volumeAttachment } from './csi.js';
import { persistentVolume } from './persistent-volume.js';

export const STORAGE_KINDS: KindChecks = {
  'v1 PersistentVolume': about(subjects.storage, persistentVolume),
  'storage.k8s.io/v1 CSIDriver': about(subjects.storage, csiDriver),
  'storage.k8s.io/v1 CSINode': about(subjects.storage, csiNode),
  'storage.k8s.io/v1 CSIStorageCapacity': about(subjects.storage, csiStorageCapacity),
  'storage.k8s.io/v1 StorageClass': about(subjects.storage, storageClass),
  'storage.k8s.io/v1 VolumeAttachment': about(subjects.storage, volumeAttachment),
  'storage.k8s.io/v1 VolumeAttributesClass': about(subjects.storage, volumeAttributesClass),
};
