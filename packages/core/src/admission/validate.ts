// The verdict on one write.
import type { Graded } from '../engine/grading.js';
import { type Holder, type Ledger, liveHolder, slotOfClaim } from '../engine/ledger.js';
import type { RuleClaim } from '../engine/pipeline.js';
import { forbidden, type RuleFinding, under } from '../object/finding.js';
import type { KubeObject } from '../object/identity.js';
import { objectAt } from '../object/json.js';
import { type Judged, ratchet } from './ratchet.js';
import type { Write } from './review.js';
import { finalFindings, isError, type Terms, type Verdict } from './verdict.js';

/** What the cluster knows of other objects. Each method gives a finding for every claim that is another's. */
export interface Arbiter {
  ledger: Ledger;
  /** Changes nothing. */
  contest(holder: Holder, claims: readonly RuleClaim[]): Promise<RuleFinding[]>;
  /** With no finding, every claim is reserved for this write; with any, none is. */
  reserve(write: Write, claims: readonly RuleClaim[]): Promise<RuleFinding[]>;
}

interface Examined extends Judged {
  claims: RuleClaim[];
  failures: RuleFinding[];
}

export async function validate(write: Write, terms: Terms, arbiter: Arbiter): Promise<Verdict> {
  const { id, object, old, dryRun } = write;
  const holder = liveHolder(id);
  const grade = <Found extends RuleFinding>(findings: Found[], version = object): Graded<Found>[] =>
    terms.rules.grade(findings, { id, labels: objectAt(version, 'metadata', 'labels') }, terms.now);

  const examine = (version: KubeObject): Examined => {
    const { pipeline } = terms.rules;
    const prepared = pipeline.accept(version, id);
    const failures: RuleFinding[] = [];
    const { findings, questions } = pipeline.inspect(prepared, old, failures);
    const claims = pipeline.contributionOf(prepared, failures)?.claims ?? [];
    const found = grade([...findings, ...arbiter.ledger.answers(holder, questions, failures)], version);
    // A rule that threw has not said that the object is fine, whatever its severity.
    for (const failure of grade(failures, version)) found.push({ ...failure, severity: 'error' });
    return { object: version, findings: found, claims, failures };
  };

  const current = examine(object);
  const previous = old && examine(old);
  const held = new Set(previous?.claims.map(slotOfClaim));
  const newClaims = previous ? current.claims.filter((claim) => !held.has(slotOfClaim(claim))) : current.claims;
  let { findings } = current;
  if (previous) {
    const kept = current.claims.filter((claim) => held.has(slotOfClaim(claim)));
    const conflicts = arbiter.ledger.conflicts(holder, kept);
    const withConflicts = ({ object, findings }: Judged): Judged => ({
      object,
      findings: [...findings, ...grade(conflicts, object)],
    });
    findings = ratchet(withConflicts(current), withConflicts(previous));
  }

  findings = [...findings, ...grade(await arbiter.contest(holder, newClaims))];
  if (!dryRun && !terms.warnOnly && !findings.some(isError)) {
    const isEnforced = ({ rule, field }: RuleClaim): boolean =>
      grade([under({ id: rule }, forbidden(field, ''))]).some(isError);
    findings.push(...grade(await arbiter.reserve(write, newClaims.filter(isEnforced))));
  }
  return { findings: finalFindings(findings, terms), failedRules: current.failures.map(({ rule }) => rule) };
}
