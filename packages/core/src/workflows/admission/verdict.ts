import { capped, type Graded } from '../../engine/grading.js';
import type { ServerRules } from '../../engine/server-rules.js';
import { secretsIn } from '../../manifest/secrets.js';
import { concealed } from '../../object/conceal.js';
import type { RuleFinding } from '../../object/finding.js';
import type { Json } from '../../object/json.js';
import type { Write } from './review.js';

/** What a write is judged by. */
export interface ReviewSettings {
  rules: ServerRules;
  now: Date;
  /** Nothing is refused. */
  warnOnly: boolean;
}

export interface ReviewFinding extends Graded<RuleFinding> {
  /** A warning that stands for an error. */
  wasError?: boolean;
}

export interface Verdict {
  findings: ReviewFinding[];
  /** A JSON patch. */
  patch?: Json[];
  /** The mutating policies that have a part in it. */
  changedBy?: string[];
  /** The rules that threw. Each also has a finding. */
  failedRules?: string[];
}

export function isError({ severity }: Graded<RuleFinding>): boolean {
  return severity === 'error';
}

export function asWarning(finding: Graded<RuleFinding>): ReviewFinding {
  return isError(finding) ? { ...finding, severity: 'warning', wasError: true } : finding;
}

/** Every finding of a review leaves through here. */
export function finalFindings(
  findings: Graded<RuleFinding>[],
  { object, old }: Write,
  { warnOnly }: ReviewSettings,
): ReviewFinding[] {
  const kept = concealed(capped(findings), () => [secretsIn([object, old])]);
  // What would have been refused comes first.
  return warnOnly ? kept.toSorted((a, b) => Number(isError(b)) - Number(isError(a))).map(asWarning) : kept;
}
