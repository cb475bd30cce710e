// The sources of a PersistentVolume.

import type { core } from '../../../release/types.js';
import { all, type Check, dnsLabel, dnsSubdomain, type Fields, required, shape, when } from '../checks/index.js';
import { csiDriverName, drivers } from './drivers.js';
import { iscsi } from './iscsi.js';
import { withoutParentSteps } from './paths.js';
import { oneSource, removed } from './sources.js';

type Spec = core.PersistentVolumeSpec;

const secretReference: Check<core.SecretReference> = shape({
  name: required(dnsSubdomain),
  namespace: required(dnsLabel),
});

const secretHasNamespace: Check<{ secretRef?: core.SecretReference }> = shape({
  secretRef: shape({ namespace: required() }),
});

// In the server's order, so that of two sources we blame the one that it does.
const EARLIER: Fields<Spec> = {
  hostPath: drivers.hostPath,
  gcePersistentDisk: drivers.gcePersistentDisk,
  awsElasticBlockStore: drivers.awsElasticBlockStore,
  glusterfs: removed('glusterfs', all(drivers.glusterfs, shape({ endpointsNamespace: dnsLabel }))),
  flocker: drivers.flocker,
  nfs: drivers.nfs,
  rbd: removed('rbd', drivers.rbd),
  quobyte: drivers.quobyte,
  cephfs: removed('cephfs', drivers.cephfs),
  iscsi: all(iscsi, shape({ secretRef: shape({ name: required() }) })),
  cinder: all(drivers.cinder, secretHasNamespace),
  fc: drivers.fc,
};

const LATER: Fields<Spec> = {
  azureFile: all(
    drivers.azureFile,
    shape({ secretNamespace: when((namespace) => namespace === '', required(undefined, 'fill it in, or remove it')) }),
  ),
  vsphereVolume: drivers.vsphereVolume,
  photonPersistentDisk: removed('photonPersistentDisk', drivers.photonPersistentDisk),
  portworxVolume: drivers.portworxVolume,
  azureDisk: drivers.azureDisk,
  scaleIO: removed('scaleIO', drivers.scaleIO),
  local: shape({ path: required(withoutParentSteps) }),
  storageos: removed('storageos', all(drivers.storageos, secretHasNamespace)),
  csi: shape({
    driver: csiDriverName,
    volumeHandle: required(),
    controllerPublishSecretRef: secretReference,
    controllerExpandSecretRef: secretReference,
    nodePublishSecretRef: secretReference,
    nodeExpandSecretRef: secretReference,
  }),
};

const SOURCES: Fields<Spec> = { ...EARLIER, flexVolume: drivers.flexVolume, ...LATER };
const EARLIER_FIELDS = Object.keys(EARLIER) as (keyof Spec)[];

export const SOURCE_FIELDS = Object.keys(SOURCES) as (keyof Spec)[];

/** The server lets a flexVolume pass beside one of the sources that it looks at earlier. */
export const persistentSource: Check<Spec> = when(
  (spec) => spec.flexVolume && EARLIER_FIELDS.some((field) => spec[field]),
  shape({ flexVolume: drivers.flexVolume }, oneSource({ ...EARLIER, ...LATER })),
  oneSource(SOURCES),
);
