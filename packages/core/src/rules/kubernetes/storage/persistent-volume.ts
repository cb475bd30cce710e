import { generatedName } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  all,
  annotation,
  type Check,
  deprecatedAnnotation,
  dnsSubdomain,
  each,
  eachEntry,
  ifFeature,
  oneOf,
  positiveQuantity,
  required,
  shape,
  when,
} from '../checks/index.js';
import { currentNodeLabels, nodeSelector } from '../fields/node-selector.js';
import { accessModes, volumeMode } from './access-modes.js';
import { CLASS_ANNOTATION } from './claim-update.js';
import { checkInterfaceName } from './iscsi.js';
import { persistentSource, SOURCE_FIELDS } from './persistent-sources.js';
import { persistentVolumeUpdate } from './persistent-volume-update.js';

type Spec = core.PersistentVolumeSpec;

const MOUNT_OPTIONS = 'volume.beta.kubernetes.io/mount-options';
const TAKE_MOUNT_OPTIONS: (keyof Spec)[] = [
  'awsElasticBlockStore',
  'azureDisk',
  'azureFile',
  'cephfs',
  'cinder',
  'gcePersistentDisk',
  'glusterfs',
  'iscsi',
  'nfs',
  'photonPersistentDisk',
  'quobyte',
  'rbd',
  'vsphereVolume',
];

const capacity: Check<Record<string, string>> = eachEntry({
  key: (name, site) => {
    if (name !== 'storage') site.notSupported(`a volume's capacity takes only "storage", not ${show(name)}`);
  },
  value: positiveQuantity,
});

const hasWhatItNeeds: Check<Spec> = (spec, site) => {
  if (!SOURCE_FIELDS.some((field) => spec[field]))
    site.required('the volume has no source; set one, such as "csi", "nfs", "local" or "hostPath"');
  if (spec.local && !spec.nodeAffinity)
    site.at('nodeAffinity').required('a local volume needs "nodeAffinity", to say which node has it');
};

/** Where its feature is off, the server looks at the field only if the stored volume has it too. */
const attributesClass: Check<Spec> = ({ volumeAttributesClassName: name, csi }, site, old) => {
  if (
    name === undefined ||
    (!site.release.has('VolumeAttributesClass') && old?.volumeAttributesClassName === undefined)
  )
    return;
  dnsSubdomain(name, site.at('volumeAttributesClassName'));
  if (!csi) site.at('csi').required('only a volume whose source is "csi" can have a volumeAttributesClassName');
};

const isRoot = (path: string): boolean =>
  path.startsWith('/') && path.split('/').every((step) => !step || step === '.');

const recycling: Check<Spec> = ({ persistentVolumeReclaimPolicy, hostPath }, site) => {
  if (persistentVolumeReclaimPolicy !== 'Recycle') return;
  const policy = site.at('persistentVolumeReclaimPolicy');
  if (isRoot(hostPath?.path ?? '')) policy.forbidden('"Recycle" would erase the root of the node; use "Retain"');
  else if (site.release.has('warnsOfRecyclePolicy'))
    policy.deprecated('"Recycle" is deprecated; let a StorageClass provision volumes instead');
};

const spec: Check<Spec> = shape(
  {
    accessModes,
    capacity: required(capacity, 'give a size, such as "storage: 1Gi"'),
    persistentVolumeReclaimPolicy: oneOf('Retain', 'Delete', 'Recycle'),
    nodeAffinity: shape({
      required: required(all(nodeSelector, shape({ nodeSelectorTerms: each(currentNodeLabels) }))),
    }),
    storageClassName: dnsSubdomain,
    volumeMode,
  },
  persistentSource,
  hasWhatItNeeds,
  attributesClass,
  recycling,
);

const mountOptionsAnnotation: Check<core.PersistentVolume> = when(
  (volume) => TAKE_MOUNT_OPTIONS.some((field) => volume.spec[field]),
  ifFeature('warnsOfMountOptionsAnnotation', deprecatedAnnotation(MOUNT_OPTIONS, 'use spec.mountOptions')),
  annotation(MOUNT_OPTIONS, (_, site) =>
    site.forbidden('a volume with this source cannot have mount options in an annotation; use spec.mountOptions'),
  ),
);

const interfaceName: Check<core.PersistentVolume> = (
  { metadata: { name, generateName = '' }, spec: { iscsi } },
  site,
) => {
  if (iscsi) checkInterfaceName(iscsi, name ?? generatedName(generateName), site.at('spec', 'iscsi', 'targetPortal'));
};

export const persistentVolume: Check<core.PersistentVolume> = all(
  shape({ spec }),
  interfaceName,
  mountOptionsAnnotation,
  deprecatedAnnotation(CLASS_ANNOTATION, 'use spec.storageClassName'),
  shape({ spec: persistentVolumeUpdate }),
);
