// The patch that gives a written object the marks of labels.stamp.
import { createPatch } from 'rfc6902';
import { applyStamps, type Stamped } from '../engine/stamping.js';
import { TRACKING_ID } from '../labels/instance/mark.js';
import { TEMPLATE_MARK } from '../labels/instance/pod-template.js';
import { destinationOfTrackingId } from '../labels/instance/tracking-id.js';
import { applyEdits } from '../object/edit.js';
import type { KubeObject } from '../object/identity.js';
import { type Json, listAt, objectAt, stringAt, valueAt } from '../object/json.js';
import { isProvided } from '../object/provided.js';
import { type Judged, ratchet } from './ratchet.js';
import type { Write } from './review.js';
import { finalFindings, isError, type Terms, type Verdict } from './verdict.js';

export function mutate(write: Write, terms: Terms): Verdict {
  const { id, object, old } = write;
  if (isLeftAlone(write)) return { findings: [] };
  const stamp = (version: KubeObject): Stamped & { judged: Judged } => {
    // A cluster-scoped object's tracking id names the namespace that it was deployed with, which only its writer knows.
    const destination =
      id.namespace || destinationOfTrackingId(stringAt(version, 'metadata', 'annotations', TRACKING_ID));
    const stamped = applyStamps(version, id, terms.rules.pipeline.stamps, destination);
    const subject = { id, labels: objectAt(stamped.object, 'metadata', 'labels') };
    return {
      ...stamped,
      judged: { object: version, findings: terms.rules.grade(stamped.findings, subject, terms.now) },
    };
  };

  const { object: stamped, judged } = stamp(object);
  const findings = old && judged.findings.some(isError) ? ratchet(judged, stamp(old).judged) : judged.findings;
  const patch = createPatch(object, old ? withOldTemplate(stamped, object, old) : stamped);
  return { findings: finalFindings(findings, terms), patch: patch as unknown as Json[] };
}

/** A controller that finds its child changed may make another, without end. */
function isLeftAlone({ id, object }: Write): boolean {
  return (
    listAt(object, 'metadata', 'ownerReferences').some((owner) => valueAt(owner, 'controller') === true) ||
    valueAt(object, 'metadata', 'deletionTimestamp') !== undefined ||
    isProvided(id, objectAt(object, 'metadata', 'labels'))
  );
}

/** A change to a pod template restarts the pods, and a Job refuses it. So an update keeps the mark that is there. */
function withOldTemplate(stamped: KubeObject, written: KubeObject, old: KubeObject): KubeObject {
  if (stamped.spec === written.spec) return stamped;
  const value = valueAt(old, ...TEMPLATE_MARK);
  return applyEdits({ ...stamped, spec: written.spec }, value === undefined ? [] : [{ path: TEMPLATE_MARK, value }]);
}
