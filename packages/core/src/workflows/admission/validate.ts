// The verdict on one write.

import type { Graded } from '../../engine/grading.js';
import { judge } from '../../engine/judge.js';
import type { RuleClaim } from '../../engine/ledger.js';
import { type Holder, type Ledger, liveHolder, slotOfClaim } from '../../engine/ledger.js';
import { subjectOf } from '../../labels/match.js';
import type { RuleFinding } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import type { KindMatch } from '../../object/rule.js';
import { type Judged, ratchet } from './ratchet.js';
import type { Write } from './review.js';
import { asWarning, finalFindings, isError, type ReviewSettings, type Verdict } from './verdict.js';

/** What the cluster knows of other objects. Each method gives a finding for every claim that is another's. */
export interface Arbiter {
  ledger: Ledger;
  /** Waits until the ledger has every object of these kinds that exists now. */
  catchUp(kinds: readonly KindMatch[]): Promise<void>;
  /** Changes nothing, but does not rest on a ledger that may be behind. */
  contest(holder: Holder, claims: readonly RuleClaim[]): Promise<RuleFinding[]>;
  /** With no finding, every claim is reserved for this write; with any, none is. */
  reserve(write: Write, claims: readonly RuleClaim[]): Promise<RuleFinding[]>;
}

export type InTurn = <Result>(work: () => Result) => Promise<Result>;

interface CheckedVersion extends Judged {
  claims: RuleClaim[];
  /** Those of the claims over which a conflict is an error. */
  binding: RuleClaim[];
  failures: RuleFinding[];
}

/** The rules run during the call itself, and if they must run again, through `inTurn`. */
export async function validate(
  write: Write,
  settings: ReviewSettings,
  arbiter: Arbiter,
  inTurn: InTurn = async (work) => work(),
): Promise<Verdict> {
  const { id, object, old, dryRun, request } = write;
  const { rules, now, warnOnly } = settings;
  const holder = liveHolder(id);
  const grade = (findings: RuleFinding[], version = object): Graded<RuleFinding>[] =>
    findings.length > 0 ? rules.grader.gradeAll(findings, subjectOf(version, id), now) : [];

  const checkVersion = (version: KubeObject): CheckedVersion => {
    const { findings, failures, questions, contribution } = judge(rules, {
      from: 'server',
      object: version,
      id,
      old,
      request,
    });
    const claims = contribution?.claims ?? [];
    const subject = subjectOf(version, id);
    const binding = warnOnly
      ? []
      : claims.filter(({ rule }) => rules.grader.severityOf(rule, subject, now) === 'error');
    const answers = arbiter.ledger.answer(holder, questions);
    failures.push(...answers.failures);
    const found = grade([...findings, ...answers.findings, ...failures], version);
    return { object: version, findings: found, claims, binding, failures };
  };

  const withPrevious = (current: CheckedVersion): { current: CheckedVersion; previous: CheckedVersion | undefined } => {
    const needsOld = current.binding.length > 0 || current.findings.some(isError);
    // A deletion has no new version that could be worse than the old one.
    return { current, previous: old && needsOld && request?.operation !== 'DELETE' ? checkVersion(old) : undefined };
  };

  const first = checkVersion(object);
  const awaited = first.findings.flatMap(({ awaits }) => awaits ?? []);
  const { current, previous } =
    awaited.length > 0
      ? await arbiter.catchUp(awaited).then(() => inTurn(() => withPrevious(checkVersion(object))))
      : withPrevious(first);
  const held = new Set(previous?.binding.map(slotOfClaim));
  const enforced = new Set(
    previous ? current.binding.filter((claim) => !held.has(slotOfClaim(claim))) : current.binding,
  );
  const tolerated = current.claims.filter((claim) => !enforced.has(claim));
  const findings = [
    ...(previous ? ratchet(current, previous) : current.findings),
    ...grade(arbiter.ledger.conflicts(holder, tolerated)).map(asWarning),
    ...grade(await arbiter.contest(holder, [...enforced])),
  ];
  if (!dryRun && !findings.some(isError)) findings.push(...grade(await arbiter.reserve(write, [...enforced])));
  return { findings: finalFindings(findings, write, settings), failedRules: current.failures.map(({ rule }) => rule) };
}
