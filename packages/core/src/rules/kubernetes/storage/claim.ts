// What a claim asks for, as an object of its own or as a template.

import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { holdsAlone } from '../../../schema/built-in/defaults/claim.js';
import {
  about,
  type Check,
  deprecatedAnnotation,
  dnsLabel,
  dnsSubdomain,
  ifFeature,
  positiveQuantity,
  ratcheted,
  ratchetedLabelSelector,
  required,
  shape,
  unlessEmpty,
} from '../checks/index.js';
import { warnOfPartialBytes } from '../fields/resources.js';
import { subjects } from '../subjects.js';
import { accessModes, volumeMode } from './access-modes.js';
import { CLASS_ANNOTATION, claimUpdate } from './claim-update.js';

/** An empty name asks for no class. */
const className: Check<string> = unlessEmpty(dnsSubdomain);

const wholeBytes: Check<Record<string, string>> = ({ storage }, site) => {
  if (storage) warnOfPartialBytes(storage, site.at({ key: 'storage' }));
};

const requestsStorage: Check<core.VolumeResourceRequirements> = ({ requests }, site) => {
  const size = site.at('requests', { key: 'storage' });
  if (requests?.storage === undefined) size.required('the claim requests no storage; give a size, such as 1Gi');
  else positiveQuantity(requests.storage, size);
};

const dataSource: Check<core.TypedObjectReference> = shape(
  {
    name: required(),
    kind: required(),
    apiGroup: unlessEmpty(ratcheted(dnsSubdomain)),
    namespace: unlessEmpty(dnsLabel),
  },
  ({ apiGroup, kind }, site) => {
    if (!apiGroup && kind && kind !== 'PersistentVolumeClaim')
      site.at('kind').invalid(`the kind is ${show(kind)}, but must be "PersistentVolumeClaim" unless apiGroup is set`);
  },
);

const dataSources: Check<core.PersistentVolumeClaimSpec> = ({ dataSource: local, dataSourceRef: reference }, site) => {
  if (local && reference) {
    const differing = (['apiGroup', 'kind', 'name'] as const).find((field) => local[field] !== reference[field]);
    if (reference.namespace)
      site.at('dataSource').invalid('"dataSource" cannot be set when dataSourceRef has a namespace; remove it');
    else if (differing)
      site.at('dataSource', differing).invalid(`dataSource and dataSourceRef differ in ${differing}; keep one of them`);
    // The server copies dataSource and dataSourceRef to each other, so blame the one that was most likely written.
    else return dataSource(reference, site.at(holdsAlone(local) ? 'dataSource' : 'dataSourceRef'));
  }
  if (local) dataSource(local, site.at('dataSource'));
  if (reference) dataSource(reference, site.at('dataSourceRef'));
};

export const claimSpec: Check<core.PersistentVolumeClaimSpec> = about(
  subjects.storage,
  shape(
    {
      accessModes,
      selector: ratchetedLabelSelector,
      resources: shape({ requests: wholeBytes, limits: wholeBytes }, requestsStorage),
      storageClassName: className,
      volumeMode,
      volumeAttributesClassName: ifFeature('VolumeAttributesClass', className),
    },
    dataSources,
  ),
);

export const claim: Check<core.PersistentVolumeClaim> = shape(
  { spec: claimSpec },
  deprecatedAnnotation(CLASS_ANNOTATION, 'use spec.storageClassName'),
  claimUpdate,
);
