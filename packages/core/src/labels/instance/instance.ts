// Sets, reads and removes an application's instance mark, interchangeably with Argo CD.
import { CRD, groupKindOf, isKubeObject, type KubeObject } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { Change } from './change.js';
import { INSTALLATION_ID, LEGACY_KEY, labelOf, type Mark, partsOf, TRACKING_ID, type Tracking } from './mark.js';
import { markTemplate, unmarkTemplate } from './pod-template.js';
import { appOfTrackingId, formatTrackingId } from './tracking-id.js';

const LABELS = ['metadata', 'labels'];
const ANNOTATIONS = ['metadata', 'annotations'];

/** @throws UserError for a bad mark, and InstanceError for an object that cannot take it */
export function planMarking(object: KubeObject, mark: Mark): Change {
  const label = labelOf(mark);
  const change = new Change(object);
  if (groupKindOf(object) === CRD) return change;

  if (partsOf(mark).annotates) {
    change.put(ANNOTATIONS, TRACKING_ID, formatTrackingId(mark.app, object, mark.namespace ?? ''));
    const oldInstallation = stringAt(object, ...ANNOTATIONS, INSTALLATION_ID);
    if (mark.installationId) change.put(ANNOTATIONS, INSTALLATION_ID, mark.installationId);
    else change.drop(ANNOTATIONS, INSTALLATION_ID);
    if (oldInstallation && !mark.installationId)
      change.warn(
        ANNOTATIONS,
        INSTALLATION_ID,
        `${show(oldInstallation)} is removed, since no installation id is given`,
      );
  }
  if (label) change.put(LABELS, label.key, label.value);
  if (label?.key === LEGACY_KEY) markTemplate(change, label.value);
  return change;
}

/** @throws UserError for a bad method or key, and InstanceError for a malformed map that holds the mark */
export function planUnmarking(object: KubeObject, tracking: Tracking): Change {
  const { key, annotates } = partsOf(tracking);
  const change = new Change(object);
  if (annotates) for (const name of [TRACKING_ID, INSTALLATION_ID]) change.drop(ANNOTATIONS, name);
  if (key !== undefined) change.drop(LABELS, key);
  if (key === LEGACY_KEY) unmarkTemplate(change);
  return change;
}

/**
 * Gives the marked object, and leaves the original as it is. A CRD is never marked.
 * @throws UserError
 */
export function setInstance<Manifest extends object>(object: Manifest, mark: Mark): Manifest {
  return planMarking(asKubeObject(object), { ...mark }).object as Manifest;
}

/**
 * Gives the object without the mark, whichever application that names, and leaves the original as it is.
 * @throws UserError
 */
export function removeInstance<Manifest extends object>(object: Manifest, tracking: Tracking = {}): Manifest {
  return planUnmarking(asKubeObject(object), tracking).object as Manifest;
}

/**
 * The application's name. Undefined if there is no mark, or it is another object's or another installation's.
 * @throws UserError for a bad method or key
 */
export function getInstance(manifest: object, tracking: Tracking = {}): string | undefined {
  const object = asKubeObject(manifest);
  const { key = '', annotates } = partsOf(tracking);
  if (!annotates) return stringAt(object, ...LABELS, key) || undefined;
  const { installationId } = tracking;
  if (installationId && stringAt(object, ...ANNOTATIONS, INSTALLATION_ID) !== installationId) return undefined;
  return appOfTrackingId(stringAt(object, ...ANNOTATIONS, TRACKING_ID), object);
}

function asKubeObject(given: unknown): KubeObject {
  if (isKubeObject(given) && given.kind !== 'List') return given;
  throw new UserError('expected one Kubernetes object, with an apiVersion and a kind');
}
