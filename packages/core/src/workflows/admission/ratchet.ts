// An error that the old version already had does not block an update, so an old offender can be mended or deleted.
import type { Graded } from '../../engine/grading.js';
import { anywhereInLists, valueIn } from '../../object/field-path.js';
import type { RuleFinding } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { canonicalJson } from '../../object/json.js';
import { isTerminating } from '../../object/metadata.js';
import { asWarning, isError } from './verdict.js';

export interface Judged {
  object: KubeObject;
  findings: Graded<RuleFinding>[];
}

/** Each old error excuses one new one, so a second copy of a bad value is still an error. */
export function ratchet({ object, findings }: Judged, old: Judged): Graded<RuleFinding>[] {
  const excuses = new Map<string, number>();
  for (const finding of old.findings.filter(isError)) {
    for (const print of fingerprintsOf(finding, old.object)) excuses.set(print, (excuses.get(print) ?? 0) + 1);
  }
  return findings.map((finding) => {
    if (!isError(finding) || (finding.blocksOldOffenders && !isTerminating(old.object))) return finding;
    const prints = fingerprintsOf(finding, object);
    if (!prints.every((print) => excuses.get(print))) return finding;
    for (const print of prints) excuses.set(print, (excuses.get(print) ?? 0) - 1);
    return { ...asWarning(finding), message: `${finding.message} (allowed, since the old version had it)` };
  });
}

function fingerprintsOf({ rule, field, offences }: RuleFinding, object: KubeObject): string[] {
  const place = anywhereInLists(field);
  const values = offences?.length ? offences : [valueIn(field, object) ?? null];
  return [...new Set(values.map((value) => canonicalJson([rule, place, value])))];
}
