// A claim or an Ingress that names no class gets the cluster's default one.
import { stringAt } from '../../../object/json.js';
import { annotationOn } from '../../../object/metadata.js';
import type { KindMatch } from '../../../object/rule.js';
import type { AtHand, Surroundings } from '../../../object/surroundings.js';
import type { core, networking } from '../../../release/types.js';
import { CLASS_ANNOTATION } from '../../kubernetes/storage/claim-update.js';
import { INGRESS, INGRESS_CLASS, STORAGE_CLASS, VOLUME_CLAIM } from '../../references/kinds.js';
import { onCreation } from './creation.js';

const STORAGE_MARKS = [
  'storageclass.kubernetes.io/is-default-class',
  'storageclass.beta.kubernetes.io/is-default-class',
];
const INGRESS_MARKS = ['ingressclass.kubernetes.io/is-default-class'];
const INGRESS_CLASS_ANNOTATION = 'kubernetes.io/ingress.class';

export const defaultStorageClass = onCreation<core.PersistentVolumeClaim>([VOLUME_CLAIM], (claim, surroundings) => {
  const { metadata, spec } = claim;
  if ((spec.storageClassName ?? metadata.annotations?.[CLASS_ANNOTATION]) !== undefined) return undefined;
  const storageClassName = defaultAmong(surroundings, STORAGE_CLASS, STORAGE_MARKS);
  return storageClassName ? { object: { ...claim, spec: { ...spec, storageClassName } } } : undefined;
});

export const defaultIngressClass = onCreation<networking.Ingress>([INGRESS], (ingress, surroundings) => {
  const { metadata, spec } = ingress;
  if ((spec.ingressClassName ?? metadata.annotations?.[INGRESS_CLASS_ANNOTATION]) !== undefined) return undefined;
  const ingressClassName = defaultAmong(surroundings, INGRESS_CLASS, INGRESS_MARKS);
  return ingressClassName ? { object: { ...ingress, spec: { ...spec, ingressClassName } } } : undefined;
});

/** Of several, the server takes the newest, and then the first by name. */
function defaultAmong(surroundings: Surroundings, type: KindMatch, marks: readonly string[]): string | undefined {
  const [newest] = surroundings
    .list(type, '')
    .filter(({ object }) => marks.some((mark) => annotationOn(object, mark) === 'true'))
    .sort((a, b) => createdAt(b) - createdAt(a));
  return newest?.id.name;
}

/** One that is not stored yet will be the newest. */
function createdAt({ object }: AtHand): number {
  return Date.parse(stringAt(object, 'metadata', 'creationTimestamp')) || Number.MAX_SAFE_INTEGER;
}
