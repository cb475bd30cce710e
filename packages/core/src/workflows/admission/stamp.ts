// Gives a written object the marks of labels.stamp.
import { applyStamps } from '../../engine/stamping.js';
import { TRACKING_ID } from '../../labels/instance/mark.js';
import { TEMPLATE_MARK } from '../../labels/instance/pod-template.js';
import { destinationOfTrackingId } from '../../labels/instance/tracking-id.js';
import { subjectOf } from '../../labels/match.js';
import { applyEdits } from '../../object/edit.js';
import { type FieldPath, valueIn } from '../../object/field-path.js';
import type { KubeObject } from '../../object/identity.js';
import { stringAt, valueAt } from '../../object/json.js';
import { annotationOn } from '../../object/metadata.js';
import { overwritten } from '../../rules/labels/stamp.js';
import { type Judged, ratchet } from './ratchet.js';
import type { Write } from './review.js';
import { isError, type ReviewSettings } from './verdict.js';

export function stampWrite({ id, object, old }: Write, settings: ReviewSettings): Judged {
  const stamp = (version: KubeObject): Judged & { stamped: KubeObject } => {
    // A cluster-scoped object's tracking id names the namespace that it was deployed with, which only its writer knows.
    const destination = id.namespace || destinationOfTrackingId(annotationOn(version, TRACKING_ID));
    const { object: stamped, findings } = applyStamps(version, id, settings.rules.stamps, destination, old);
    return {
      object: version,
      stamped,
      findings: settings.rules.grader.gradeAll(findings, subjectOf(stamped, id), settings.now),
    };
  };

  const current = stamp(object);
  const stamped = old ? withOldTemplate(current.stamped, object, old) : current.stamped;
  const findings = old && current.findings.some(isError) ? ratchet(current, stamp(old)) : current.findings;
  return {
    object: stamped,
    findings: findings.filter(({ rule, field }) => rule !== overwritten.id || isOverwritten(field, object, stamped)),
  };
}

/** False if the value stays after all, or is the tracking id from before the object's name was generated. */
function isOverwritten(field: FieldPath, written: KubeObject, stamped: KubeObject): boolean {
  const [before, after] = [valueIn(field, written), valueIn(field, stamped)];
  const wasNameless =
    after === annotationOn(stamped, TRACKING_ID) && after === `${before}${stringAt(written, 'metadata', 'name')}`;
  return before !== after && !wasNameless;
}

/** A change to a pod template restarts the pods, and a Job refuses it. So an update keeps the mark that is there. */
function withOldTemplate(stamped: KubeObject, written: KubeObject, old: KubeObject): KubeObject {
  if (stamped.spec === written.spec) return stamped;
  const value = valueAt(old, ...TEMPLATE_MARK);
  return applyEdits({ ...stamped, spec: written.spec }, value === undefined ? [] : [{ path: TEMPLATE_MARK, value }]);
}
