// The objects through which a CSI driver and Kubernetes talk to each other.

import { show } from '../../../object/show.js';
import type { core, storage } from '../../../release/types.js';
import {
  all,
  atLeast,
  type Check,
  distinct,
  dnsSubdomain,
  each,
  eachEntry,
  exactlyOneOf,
  firstOf,
  forbidden,
  immutable,
  isSame,
  isSet,
  maxLength,
  nonNegative,
  nonNegativeQuantity,
  oneOf,
  qualifiedName,
  ratchetedLabelSelector,
  refuseChange,
  required,
  shape,
  unique,
  uniqueBy,
  unlessFeature,
} from '../checks/index.js';
import { currentNodeLabel } from '../fields/node-selector.js';
import { accessModes } from './access-modes.js';
import { csiDriverName } from './drivers.js';
import { tokenLifetime } from './files.js';
import { persistentSource } from './persistent-sources.js';

const tokenDelivery: Check<storage.CSIDriverSpec> = ({ tokenRequests, serviceAccountTokenInSecrets }, site, old) => {
  if (serviceAccountTokenInSecrets !== undefined) {
    if (!isSet(tokenRequests))
      site.at('serviceAccountTokenInSecrets').invalid('the driver has no tokenRequests; add one, or remove this');
  } else if (
    site.release.has('CSIServiceAccountTokenSecrets') &&
    isSet(tokenRequests) &&
    !isSame(tokenRequests, old?.tokenRequests)
  )
    site
      .at('tokenRequests')
      .storedAs(site.at('serviceAccountTokenInSecrets'))
      .dubious(
        'the tokens reach the driver among attributes that may be logged; if it can take them as secrets, set serviceAccountTokenInSecrets',
      );
};

const driverSpec: Check<storage.CSIDriverSpec> = shape(
  {
    attachRequired: immutable,
    podInfoOnMount: unlessFeature('allowsCsiDriverUpdates', immutable),
    fsGroupPolicy: firstOf(
      oneOf('ReadWriteOnceWithFSType', 'File', 'None'),
      unlessFeature('allowsCsiDriverUpdates', immutable),
    ),
    volumeLifecycleModes: firstOf(each(oneOf('Persistent', 'Ephemeral')), immutable),
    tokenRequests: all(
      each(shape({ expirationSeconds: tokenLifetime })),
      unique(({ audience = '' }) => `the audience ${show(audience)}`, {
        at: 'audience',
        identify: ({ audience = '' }) => audience,
      }),
    ),
    nodeAllocatableUpdatePeriodSeconds: atLeast(10),
  },
  tokenDelivery,
);

export const csiDriver: Check<storage.CSIDriver> = shape({ spec: driverSpec });

const nodeDriver: Check<storage.CSINodeDriver> = shape({
  name: csiDriverName,
  nodeID: required(maxLength(256)),
  allocatable: shape({ count: nonNegative }),
  topologyKeys: all(each(qualifiedName), distinct),
});

const listedDriversStay: Check<storage.CSINodeDriver[]> = (drivers, site, old) => {
  const oldDrivers = new Map(old?.map((driver) => [driver.name, driver]));
  const mutable = site.release.has('MutableCSINodeAllocatableCount') ? { allocatable: undefined } : {};
  for (const [index, driver] of drivers.entries()) {
    const oldDriver = oldDrivers.get(driver.name);
    if (oldDriver)
      refuseChange(
        { ...driver, ...mutable },
        { ...oldDriver, ...mutable },
        site.at(index),
        'while the driver is listed',
      );
  }
};

export const csiNode: Check<storage.CSINode> = shape({
  spec: shape({ drivers: all(each(nodeDriver), uniqueBy('name'), listedDriversStay) }),
});

export const csiStorageCapacity: Check<storage.CSIStorageCapacity> = shape({
  nodeTopology: all(
    firstOf(ratchetedLabelSelector, immutable),
    shape({
      matchLabels: eachEntry({ key: currentNodeLabel }),
      matchExpressions: each(shape({ key: currentNodeLabel })),
    }),
  ),
  storageClassName: firstOf(required(dnsSubdomain), immutable),
  capacity: nonNegativeQuantity,
});

const notInline = forbidden('for an inline volume');

const inlineVolume: Check<core.PersistentVolumeSpec> = shape(
  {
    csi: required(),
    accessModes,
    persistentVolumeReclaimPolicy: oneOf('Retain'),
    volumeMode: oneOf('Filesystem'),
    capacity: notInline,
    claimRef: notInline,
    nodeAffinity: notInline,
    storageClassName: notInline,
  },
  persistentSource,
);

const attachmentSpec: Check<storage.VolumeAttachmentSpec> = shape({
  attacher: csiDriverName,
  nodeName: required(dnsSubdomain),
  source: firstOf(
    exactlyOneOf('persistentVolumeName', 'inlineVolumeSpec'),
    shape({ persistentVolumeName: dnsSubdomain, inlineVolumeSpec: inlineVolume }),
  ),
});

export const volumeAttachment: Check<storage.VolumeAttachment> = shape({ spec: firstOf(attachmentSpec, immutable) });
