// A pod's volumes.

import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { isDropped } from '../../../schema/built-in/defaults/pod-drops.js';
import {
  all,
  type Check,
  deprecated,
  dnsLabel,
  dnsSubdomain,
  each,
  nonNegativeQuantity,
  required,
  shape,
  unique,
  when,
} from '../checks/index.js';
import { csiDriverName, drivers } from './drivers.js';
import { ephemeral, ephemeralClaimNames } from './ephemeral.js';
import * as files from './files.js';
import { image } from './image.js';
import { checkInterfaceName, iscsi } from './iscsi.js';
import { relativePath } from './paths.js';
import { oneSource, removed } from './sources.js';

// In the server's order, so that of two sources we blame the one that it does.
const source: Check<core.Volume> = oneSource({
  emptyDir: shape({ sizeLimit: nonNegativeQuantity, mode: files.modeUpTo(0o1777) }),
  hostPath: drivers.hostPath,
  gitRepo: all(
    shape({ repository: required(), directory: relativePath }),
    deprecated('clone into an emptyDir from an init container instead'),
  ),
  gcePersistentDisk: drivers.gcePersistentDisk,
  awsElasticBlockStore: drivers.awsElasticBlockStore,
  secret: files.secret,
  nfs: drivers.nfs,
  iscsi,
  glusterfs: removed('glusterfs', drivers.glusterfs),
  flocker: removed('flocker', drivers.flocker),
  persistentVolumeClaim: shape({ claimName: required() }),
  rbd: removed('rbd', drivers.rbd),
  cinder: drivers.cinder,
  cephfs: removed('cephfs', drivers.cephfs),
  quobyte: removed('quobyte', drivers.quobyte),
  downwardAPI: files.downwardAPI,
  fc: drivers.fc,
  flexVolume: drivers.flexVolume,
  configMap: files.configMap,
  azureFile: drivers.azureFile,
  vsphereVolume: drivers.vsphereVolume,
  photonPersistentDisk: removed('photonPersistentDisk', drivers.photonPersistentDisk),
  portworxVolume: drivers.portworxVolume,
  azureDisk: drivers.azureDisk,
  storageos: removed('storageos', drivers.storageos),
  projected: files.projected,
  scaleIO: removed('scaleIO', drivers.scaleIO),
  csi: shape({ driver: csiDriverName, nodePublishSecretRef: shape({ name: required(dnsSubdomain) }) }),
  ephemeral,
  image,
});

const volume: Check<core.Volume> = shape({ name: required(dnsLabel) }, source, ({ name = '', iscsi: target }, site) => {
  if (target) checkInterfaceName(target, name, site.at('name'));
});

export const volumes: Check<core.Volume[]> = all(
  each(when((item) => !isDropped(item), volume)),
  unique(({ name }) => `the name ${show(name)}`, {
    at: 'name',
    identify: (item) => (isDropped(item) ? undefined : item.name),
  }),
  ephemeralClaimNames,
);
