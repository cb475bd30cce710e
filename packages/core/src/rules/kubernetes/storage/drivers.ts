// The sources of a volume that a pod and a PersistentVolume have in common.

import { dnsSubdomainProblem } from '../../../object/names.js';
import type { core } from '../../../release/types.js';
import {
  absolutePath,
  atMostOneOf,
  between,
  type Check,
  dnsLabel,
  eachEntry,
  exactlyOneOf,
  type Fields,
  firstOf,
  isSet,
  matching,
  maxLength,
  oneOf,
  required,
  run,
  shape,
  syntax,
  unlessEmpty,
  when,
} from '../checks/index.js';
import { withoutParentSteps } from './paths.js';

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

const managedDisk = required<string>(
  matching(/^\/subscriptions\//, 'the id of a managed disk, which starts with "/subscriptions/"'),
);
const blob = required<string>(
  matching(/^https:\/\//, 'the https:// URL of a blob; for a managed disk, set kind to "Managed"'),
);

export const drivers = {
  hostPath: shape({
    path: required(withoutParentSteps),
    type: unlessEmpty(
      oneOf('DirectoryOrCreate', 'Directory', 'FileOrCreate', 'File', 'Socket', 'CharDevice', 'BlockDevice'),
    ),
  }),
  nfs: shape({ server: required(), path: required(absolutePath) }),
  gcePersistentDisk: shape({
    pdName: required(),
    partition: byte,
  }),
  awsElasticBlockStore: shape({
    volumeID: required(),
    partition: byte,
  }),
  azureFile: shape({ secretName: required(), shareName: required() }),
  azureDisk: shape(
    {
      diskName: required(),
      cachingMode: oneOf('None', 'ReadOnly', 'ReadWrite'),
      kind: oneOf('Shared', 'Dedicated', 'Managed'),
    },
    ({ kind, diskURI }, site) => run(kind === 'Managed' ? managedDisk : blob, diskURI, site.at('diskURI')),
  ),
  fc: firstOf(
    ({ targetWWNs, wwids }, site) => {
      if (!isSet(targetWWNs) && !isSet(wwids))
        site.at('targetWWNs').required('one of "targetWWNs" or "wwids" must be set');
    },
    atMostOneOf('wwids', 'targetWWNs'),
    when(({ targetWWNs }) => isSet(targetWWNs), shape({ lun: required(byte, 'targetWWNs needs it') })),
  ),
  flexVolume: shape({
    driver: required(),
    options: eachEntry({
      key: syntax((key) => (RESERVED_OPTION.test(key) ? 'is in a domain that Kubernetes keeps for itself' : undefined)),
    }),
  }),
  flocker: shape(
    { datasetName: syntax((name) => (name.includes('/') ? 'must not hold "/"' : undefined)) },
    exactlyOneOf('datasetName', 'datasetUUID'),
  ),
  quobyte: shape({
    registry: required(
      syntax((registry) =>
        registry.split(',').every((address) => HOST_AND_PORT.test(address))
          ? undefined
          : 'is not a host:port, or several with commas between them',
      ),
    ),
    tenant: maxLength(64),
    volume: required(),
  }),
  cinder: shape({
    volumeID: required(),
    secretRef: shape({ name: required() }),
  }),
  storageos: shape({
    volumeName: required(dnsLabel),
    volumeNamespace: dnsLabel,
    secretRef: shape({ name: required() }),
  }),
  scaleIO: shape({
    gateway: required(),
    system: required(),
    volumeName: required(),
  }),
  glusterfs: shape({ endpoints: required(), path: required() }),
  rbd: shape({ monitors: required(), image: required() }),
  cephfs: shape({ monitors: required() }),
  vsphereVolume: shape({ volumePath: required() }),
  photonPersistentDisk: shape({ pdID: required() }),
  portworxVolume: shape({ volumeID: required() }),
} satisfies Fields<core.Volume>;
