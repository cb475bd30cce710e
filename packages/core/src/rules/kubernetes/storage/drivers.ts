// The sources of a volume that a pod and a PersistentVolume have in common.
import { dnsSubdomainProblem } from '../../../object/names.js';
import type { core } from '../../../release/types.js';
import {
  atMostOneOf,
  between,
  type Check,
  dnsLabel,
  eachEntry,
  exactlyOneOf,
  firstOf,
  isSet,
  matching,
  maxLength,
  oneOf,
  required,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import { absolutePath, withoutParentSteps } from './paths.js';

const HOST_AND_PORT = /^(?:\[[^[\]]*\]|[^:[\]]*):[^:[\]]*$/;
const RESERVED_OPTION = /^(?:[^/]*\.)?(?:kubernetes|k8s)\.io(?:\/|$)/i;

const byte = between(0, 255);

/** A DNS subdomain, in which upper-case letters pass. */
export const csiDriverName: Check<string> = required(
  firstOf(
    maxLength(63),
    syntax((name) => dnsSubdomainProblem(name.toLowerCase())),
  ),
);

export const hostPath: Check<core.HostPathVolumeSource> = shape({
  path: required(withoutParentSteps),
  type: when(
    (type) => type !== '',
    oneOf('DirectoryOrCreate', 'Directory', 'FileOrCreate', 'File', 'Socket', 'CharDevice', 'BlockDevice'),
  ),
});

export const nfs: Check<core.NFSVolumeSource> = shape({ server: required(), path: required(absolutePath) });

export const gcePersistentDisk: Check<core.GCEPersistentDiskVolumeSource> = shape({
  pdName: required(),
  partition: byte,
});

export const awsElasticBlockStore: Check<core.AWSElasticBlockStoreVolumeSource> = shape({
  volumeID: required(),
  partition: byte,
});

export const azureFile: Check<core.AzureFileVolumeSource> = shape({ secretName: required(), shareName: required() });

export const azureDisk: Check<core.AzureDiskVolumeSource> = shape(
  {
    diskName: required(),
    cachingMode: oneOf('None', 'ReadOnly', 'ReadWrite'),
    kind: oneOf('Shared', 'Dedicated', 'Managed'),
  },
  when(
    ({ kind }) => kind === 'Managed',
    shape({
      diskURI: required(
        matching(/^\/subscriptions\//, 'the id of a managed disk, which starts with "/subscriptions/"'),
      ),
    }),
    shape({
      diskURI: required(
        matching(/^https:\/\//, 'the https:// URL of a blob; for a managed disk, set kind to "Managed"'),
      ),
    }),
  ),
);

export const fc: Check<core.FCVolumeSource> = firstOf(
  ({ targetWWNs, wwids }, site) => {
    if (!isSet(targetWWNs) && !isSet(wwids))
      site.at('targetWWNs').required('one of "targetWWNs" or "wwids" must be set');
  },
  atMostOneOf('wwids', 'targetWWNs'),
  when(({ targetWWNs }) => isSet(targetWWNs), shape({ lun: required(byte, 'targetWWNs needs it') })),
);

export const flexVolume: Check<core.FlexVolumeSource> = shape({
  driver: required(),
  options: eachEntry({
    key: syntax((key) => (RESERVED_OPTION.test(key) ? 'is in a domain that Kubernetes keeps for itself' : undefined)),
  }),
});

export const flocker: Check<core.FlockerVolumeSource> = shape(
  { datasetName: syntax((name) => (name.includes('/') ? 'must not hold "/"' : undefined)) },
  exactlyOneOf('datasetName', 'datasetUUID'),
);

export const quobyte: Check<core.QuobyteVolumeSource> = shape({
  registry: required(
    syntax((registry) =>
      registry.split(',').every((address) => HOST_AND_PORT.test(address))
        ? undefined
        : 'is not a host:port, or several with commas between them',
    ),
  ),
  tenant: maxLength(64),
  volume: required(),
});

export const cinder: Check<core.CinderVolumeSource> = shape({
  volumeID: required(),
  secretRef: shape({ name: required() }),
});

export const storageos: Check<core.StorageOSVolumeSource> = shape({
  volumeName: required(dnsLabel),
  volumeNamespace: dnsLabel,
  secretRef: shape({ name: required() }),
});

export const scaleIO: Check<core.ScaleIOVolumeSource> = shape({
  gateway: required(),
  system: required(),
  volumeName: required(),
});

export const glusterfs: Check<core.GlusterfsVolumeSource> = shape({ endpoints: required(), path: required() });
export const rbd: Check<core.RBDVolumeSource> = shape({ monitors: required(), image: required() });
export const cephfs: Check<core.CephFSVolumeSource> = shape({ monitors: required() });
export const vsphereVolume: Check<core.VsphereVirtualDiskVolumeSource> = shape({ volumePath: required() });
export const photonPersistentDisk: Check<core.PhotonPersistentDiskVolumeSource> = shape({ pdID: required() });
export const portworxVolume: Check<core.PortworxVolumeSource> = shape({ volumeID: required() });
