// A pod's volumes.

import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  about,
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
import * as subjects from '../subjects.js';
import * as drivers from './drivers.js';
import { ephemeral, ephemeralClaimNames } from './ephemeral.js';
import * as files from './files.js';
import { checkInterfaceName, iscsi } from './iscsi.js';
import { relativePath } from './paths.js';
import { oneSource, removedIn } from './sources.js';

// In the server's order, so that of two sources we blame the one that it does.
const source: Check<core.Volume> = oneSource({
  emptyDir: shape({ sizeLimit: nonNegativeQuantity }),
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
  glusterfs: removedIn(26, drivers.glusterfs),
  flocker: removedIn(25, drivers.flocker),
  persistentVolumeClaim: shape({ claimName: required() }),
  rbd: removedIn(31, drivers.rbd),
  cinder: drivers.cinder,
  cephfs: removedIn(31, drivers.cephfs),
  quobyte: removedIn(25, drivers.quobyte),
  downwardAPI: files.downwardAPI,
  fc: drivers.fc,
  flexVolume: drivers.flexVolume,
  configMap: files.configMap,
  azureFile: drivers.azureFile,
  vsphereVolume: drivers.vsphereVolume,
  photonPersistentDisk: removedIn(16, drivers.photonPersistentDisk),
  portworxVolume: drivers.portworxVolume,
  azureDisk: drivers.azureDisk,
  storageos: removedIn(25, drivers.storageos),
  projected: files.projected,
  scaleIO: removedIn(22, drivers.scaleIO),
  csi: shape({ driver: drivers.csiDriverName, nodePublishSecretRef: shape({ name: required(dnsSubdomain) }) }),
  ephemeral,
});

const volume: Check<core.Volume> = shape({ name: required(dnsLabel) }, source, ({ name = '', iscsi: target }, site) => {
  if (target) checkInterfaceName(target, name, site.at('name'));
});

/** By default the server drops a volume with an image, unchecked. */
const isKept = ({ image }: core.Volume): boolean => image === undefined;

export const volumes: Check<core.Volume[]> = about(
  subjects.volumes,
  each(when(isKept, volume)),
  unique(({ name }) => `the name ${show(name)}`, {
    at: 'name',
    identify: (item) => (isKept(item) ? item.name : undefined),
  }),
  ephemeralClaimNames,
);
