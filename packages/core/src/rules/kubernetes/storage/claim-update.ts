// What may change in a claim. One that is known only from a manifest is given the freedom of a bound one.

import { nanosOf } from '../../../object/quantity.js';
import type { Release } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import { type Check, frozenWithout, refuseChange, type Site } from '../checks/index.js';
import { subjects } from '../subjects.js';

type Claim = core.PersistentVolumeClaim;

export const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';
const ONCE_CREATED = 'once the claim exists';
const UNTIL_BOUND = 'until the claim is bound';

const annotatedClassOf = (claim: Claim): string | undefined => claim.metadata.annotations?.[CLASS_ANNOTATION];
const mayBeBound = ({ status }: Claim): boolean => (status.phase ?? 'Bound') === 'Bound';

/** A claim with no class may be given one, and one with the annotation may move it to the field. */
function checkClass(claim: Claim, old: Claim, site: Site): void {
  const [annotated, oldAnnotated] = [annotatedClassOf(claim), annotatedClassOf(old)];
  const named = claim.spec.storageClassName;
  const isFirstNamed = old.spec.storageClassName === undefined && named !== undefined;
  const isMoved = isFirstNamed && named === oldAnnotated;
  if (!(isMoved && annotated === undefined)) {
    const annotation = site.at('metadata', 'annotations', { key: CLASS_ANNOTATION });
    refuseChange(annotated || undefined, oldAnnotated || undefined, annotation, ONCE_CREATED);
  }
  if (!isMoved && !(isFirstNamed && oldAnnotated === undefined))
    refuseChange(named, old.spec.storageClassName, site.at('spec', 'storageClassName'), ONCE_CREATED);
}

function resizeObstacle(size: bigint, old: Claim, release: Release): string | undefined {
  const { spec, status } = old;
  if (!mayBeBound(old)) return `it cannot change ${UNTIL_BOUND}`;
  if (size > nanosOf(spec.resources.requests?.storage)) {
    const className = annotatedClassOf(old) ?? spec.storageClassName;
    // The cluster may have given its default class to a manifest that names none.
    const hasNoClass = status.phase ? !className : className === '';
    return hasNoClass ? 'a claim with no storage class cannot grow' : undefined;
  }
  // An expansion that has failed may be taken back in part.
  const canRecover =
    status.phase &&
    (release.has('RecoverVolumeExpansionFailure') || status.allocatedResources || status.allocatedResourceStatuses);
  if (!canRecover) return 'a claim cannot shrink';
  const capacity = status.capacity?.storage;
  return size > nanosOf(capacity)
    ? undefined
    : `a smaller request must stay above the volume's capacity of ${capacity}`;
}

function checkSize(claim: Claim, old: Claim, site: Site): void {
  const [size, oldSize] = [claim, old].map(({ spec }) => spec.resources.requests?.storage);
  if (size === undefined || nanosOf(size) === nanosOf(oldSize)) return;
  const obstacle = resizeObstacle(nanosOf(size), old, site.release);
  if (obstacle)
    site
      .at('spec', 'resources', 'requests', { key: 'storage' })
      .about(subjects.immutable)
      .forbidden(`the size was ${oldSize} and is now ${size}, but ${obstacle}; restore it, or make a new claim`);
}

function checkAttributesClass({ spec }: Claim, old: Claim, site: Site): void {
  const [name, oldName] = [spec.volumeAttributesClassName, old.spec.volumeAttributesClassName];
  const here = site.at('spec', 'volumeAttributesClassName');
  if (!site.release.has('VolumeAttributesClass')) frozenWithout('VolumeAttributesClass')(name, here, oldName);
  else if (!mayBeBound(old)) refuseChange(name, oldName, here, UNTIL_BOUND);
  else if (!name && name !== oldName && old.status.currentVolumeAttributesClassName !== undefined)
    here
      .about(subjects.immutable)
      .forbidden('the volume has taken on a class of attributes, so the claim must name one');
}

/** The spec without the fields whose changes have rules of their own. */
function fixedPartOf({ spec }: Claim, old: Claim): object {
  return {
    ...spec,
    storageClassName: undefined,
    volumeAttributesClassName: undefined,
    volumeName: old.spec.volumeName && spec.volumeName,
    resources: { ...spec.resources, requests: { ...spec.resources.requests, storage: undefined } },
  };
}

export const claimUpdate: Check<Claim> = (claim, site, old) => {
  if (!old) return;
  checkClass(claim, old, site);
  checkSize(claim, old, site);
  checkAttributesClass(claim, old, site);
  refuseChange(fixedPartOf(claim, old), fixedPartOf(old, old), site.at('spec'), ONCE_CREATED);
};
