// The pipeline's step between reading and decoding: the instance marks that the config asks for.
import type { Stamp } from '../config/config.js';
import { matchesObject, subjectOf } from '../config/match.js';
import { InstanceError } from '../labels/instance/change.js';
import { planMarking } from '../labels/instance/instance.js';
import { type RuleFinding, under } from '../object/finding.js';
import type { Identity, KubeObject } from '../object/identity.js';
import * as rules from '../rules/labels/stamp.js';

export interface Stamped {
  object: KubeObject;
  findings: RuleFinding[];
}

/** Every stamp that matches the object as it is written, in order. One that fails leaves the object as it was. */
export function applyStamps(
  written: KubeObject,
  id: Identity,
  stamps: readonly Stamp[],
  destination: string | undefined,
): Stamped {
  const subject = subjectOf(written, id);
  const stamped: Stamped = { object: written, findings: [] };
  for (const { match, ...mark } of stamps) {
    if (!matchesObject(match, subject)) continue;
    try {
      const { object, warnings } = planMarking(stamped.object, { ...mark, namespace: destination });
      stamped.object = object;
      stamped.findings.push(...warnings.map((warning) => under(rules.overwritten, warning)));
    } catch (error) {
      if (!(error instanceof InstanceError)) throw error;
      const message = `the mark of ${mark.app} cannot be set: ${error.finding.message}`;
      stamped.findings.push(under(rules.stamp, { ...error.finding, message }));
    }
  }
  return stamped;
}
