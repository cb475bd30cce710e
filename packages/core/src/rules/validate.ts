// The API server's verdict on an object that has been decoded. Only an object that is checked pays for it.
import { type FieldPath, formatPath, valueIn } from '../object/field-path.js';
import { type RuleFinding, under } from '../object/finding.js';
import type { KubeObject } from '../object/identity.js';
import { retraced } from '../object/mutation-trace.js';
import type { Merge } from '../schema/apply/merge.js';
import { asApply, type Submission } from '../schema/apply/requests.js';
import type { Decoded } from '../schema/schemas.js';
import { validateBuiltIn } from './built-in.js';
import { findFixedMetadata, findManagedFields } from './kubernetes/apply/metadata.js';
import { findStrayNulls } from './kubernetes/apply/nulls.js';
import { withSilentPruning } from './kubernetes/apply/pruning.js';
import { validateCustom } from './kubernetes/custom/resource.js';
import { isRefusal, subjects } from './kubernetes/subjects.js';

/** The findings of decoding, and of the validation that follows it. */
export function validate(
  { findings, submission, excusedBy }: Decoded,
  unknownFields?: readonly FieldPath[],
): RuleFinding[] {
  if (!submission) return findings;
  const found = likeliestFindings(unknownFields ? { ...submission, unknownFields } : submission);
  if (!excusedBy || found.length === 0) return found;
  const keyOf = ({ rule, field }: RuleFinding): string => `${rule} ${formatPath(field)}`;
  const confirmed = new Set(likeliestFindings(asApply(submission.written, excusedBy, submission.schema)).map(keyOf));
  return found.filter((finding) => confirmed.has(keyOf(finding)));
}

/** Where no record tells what becomes of an emptied map, an update is refused only if both outcomes are. */
function likeliestFindings(submission: Submission): RuleFinding[] {
  const { written, schema, update, unknownFields } = submission;
  const findings = findingsOfRequest(submission);
  if (!update?.merge.isGuessed || submission.mutation || !findings.some(isRefusal)) return findings;
  const otherwise = findingsOfRequest({ ...asApply(written, update.stored, schema, true), unknownFields });
  return otherwise.some(isRefusal) ? findings : otherwise;
}

function findingsOfRequest(submission: Submission): RuleFinding[] {
  const { written, schema, update } = submission;
  const sent = update ? (update.merge.result as KubeObject) : written;
  const unappliable = findManagedFields(written).concat(
    schema.version ? findStrayNulls(sent, schema.version.schema) : [],
  );
  const findings = findingsAsSent(submission).concat(unappliable.map((finding) => under(subjects.createOnly, finding)));
  if (!update) return withoutEchoes(findings);
  const fixed = findFixedMetadata(sent, update.stored.object).map((finding) => under(subjects.immutable, finding));
  return withoutEchoes([...findings, ...fixed]).map((finding) => inManifest(finding, written, update.merge));
}

/** Decoding comes before any mutation, so its findings are on the object as it was sent already. */
function findingsAsSent(submission: Submission): RuleFinding[] {
  const findings = findingsOfKind(submission);
  if (!submission.mutation || findings.length === 0) return findings;
  const { unmutated, trace } = submission.mutation;
  const keyOf = ({ rule, type, field }: RuleFinding): string => `${rule} ${type} ${formatPath(field)}`;
  const own = new Set(findingsOfKind({ ...submission, object: unmutated }).map(keyOf));
  return findings.map((finding) =>
    submission.findings.includes(finding)
      ? finding
      : retraced(finding, trace, !own.has(keyOf(retraced(finding, trace)))),
  );
}

function findingsOfKind(submission: Submission): RuleFinding[] {
  const { served, version } = submission.schema;
  if (served) return submission.isTyped ? validateBuiltIn(submission, served) : submission.findings;
  const findings = validateCustom(submission, version);
  return submission.update ? withSilentPruning(findings, version.schema) : findings;
}

/** Turns a finding on the merged object into one on the manifest that was applied. */
function inManifest(finding: RuleFinding, written: KubeObject, merge: Merge): RuleFinding {
  const { rule, field, writtenAt } = finding;
  const path = writtenAt ?? field;
  const isKept =
    rule !== subjects.immutable.id &&
    valueIn(path, merge.result) !== undefined &&
    valueIn(merge.inManifest(path), written) === undefined;
  return {
    ...finding,
    rule: rule === subjects.createOnly.id ? subjects.apply.id : rule,
    field: merge.inManifest(field),
    message: isKept ? `${finding.message} (server-side apply keeps this from the existing object)` : finding.message,
  };
}

/** Where create refuses a value, it is no news that apply does too. */
function withoutEchoes(findings: RuleFinding[]): RuleFinding[] {
  const isEcho = ({ rule }: RuleFinding): boolean => rule === subjects.createOnly.id;
  if (!findings.some(isEcho)) return findings;
  const refused = new Set(
    findings.filter(isRefusal).flatMap(({ field }) => [formatPath(field), formatPath(field.slice(0, -1))]),
  );
  return findings.filter((finding) => !isEcho(finding) || !refused.has(formatPath(finding.field)));
}
