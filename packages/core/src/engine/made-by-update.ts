// An update's pods come of the merged object, which has other indexes than the manifest, and may be a guess.
import type { RuleFinding } from '../object/finding.js';
import type { KubeObject } from '../object/identity.js';
import { madePod } from '../rules/admission/pod/index.js';
import { asApply, type Submission } from '../schema/apply/requests.js';

const isInvalid = ({ rule }: RuleFinding): boolean => rule === madePod.id;

/** Where no record tells what becomes of an emptied map, the pods are invalid only if they are in both outcomes. */
export function unlessGuessed(
  findings: RuleFinding[],
  { written, schema, update }: Submission,
  findingsOn: (merged: KubeObject) => RuleFinding[],
): RuleFinding[] {
  if (!update?.merge.isGuessed || !findings.some(isInvalid)) return findings;
  const { object, isTyped } = asApply(written, update.stored, schema, true);
  return !isTyped || findingsOn(object).some(isInvalid) ? findings : findings.filter((one) => !isInvalid(one));
}

export function inManifest(finding: RuleFinding, { update }: Pick<Submission, 'update'>): RuleFinding {
  if (!update) return finding;
  const { field, writtenAt } = finding;
  const { merge } = update;
  return { ...finding, field: merge.inManifest(field), writtenAt: writtenAt && merge.inManifest(writtenAt) };
}
