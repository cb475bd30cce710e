import type { apps } from '../../../release/types.js';
import { fromClaimTemplates } from './claims.js';
import { findLongName, HASH, label, type Made, NAME, named, nameOf, OWNER_UID, type Workshop } from './made.js';
import { POD_PLACES, podFrom, whenScaled } from './pod.js';

export const REVISION_LABEL = 'controller-revision-hash';
const POD_NAME = 'statefulset.kubernetes.io/pod-name';
const POD_INDEX = 'apps.kubernetes.io/pod-index';
const MAX_LABEL = 63;
const HOST_NAME = ['spec', 'hostname'];

const PLACES: Made['places'] = [
  ...named(label(REVISION_LABEL), label(POD_NAME), HOST_NAME),
  [label(POD_INDEX), ['spec', 'ordinals'], 'derived'],
  [
    ['spec', 'subdomain'],
    ['spec', 'serviceName'],
  ],
  ...POD_PLACES,
];

/** The first pod stands for all, so what its ordinal decides is unknown if there are others. */
export function fromStatefulSet(set: apps.StatefulSet, workshop: Workshop): Made[] {
  const { template, serviceName, ordinals, replicas = 1 } = set.spec;
  const setName = nameOf(set);
  const ordinal = Math.max(0, ordinals?.start ?? 0);
  const name = `${setName}-${ordinal}`;
  const { volumes, places, claimNames, claims } = fromClaimTemplates(set, name, workshop);
  // A set from a cluster has been given its hash.
  const revision = set.metadata.uid ? set.status.updateRevision : undefined;
  const labels = { [REVISION_LABEL]: revision ?? `${setName}-${HASH}`, [POD_NAME]: name, [POD_INDEX]: `${ordinal}` };
  const spec = { hostname: name, subdomain: serviceName, volumes };
  const { object, isCovered } = podFrom(set, template, { name, labels, spec }, workshop);
  const byOrdinal = replicas === 1 ? [] : [NAME, label(POD_NAME), label(POD_INDEX), HOST_NAME, ...claimNames];
  const condition = whenScaled(replicas);
  const use = `the label ${REVISION_LABEL} of each pod`;
  const pod: Made = {
    object,
    places: places.length > 0 ? [...places, ...PLACES] : PLACES,
    count: replicas,
    unknownFields: [OWNER_UID, label(REVISION_LABEL), ...byOrdinal],
    isCovered: isCovered && !revision && workshop.release.has('validatesStatefulSetTemplates'),
    faults: revision ? undefined : findLongName(setName, MAX_LABEL, label(REVISION_LABEL), use),
    condition,
  };
  return [pod, ...claims.map((claim) => ({ ...claim, count: replicas, condition }))];
}
