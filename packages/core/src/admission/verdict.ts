import { capped, type Graded } from '../engine/grading.js';
import type { ServerRules } from '../engine/server-rules.js';
import type { RuleFinding } from '../object/finding.js';
import type { Json } from '../object/json.js';
import { concealed } from '../secrets/conceal.js';
import { secretsIn } from '../secrets/find.js';
import type { Write } from './review.js';

/** What a write is judged by. */
export interface Terms {
  rules: ServerRules;
  now: Date;
  /** Nothing is refused. */
  warnOnly: boolean;
}

export interface Verdict {
  findings: Graded<RuleFinding>[];
  /** A JSON patch. */
  patch?: Json[];
  /** The rules that threw. Each also has a finding. */
  failedRules?: string[];
}

export function isError({ severity }: Graded<RuleFinding>): boolean {
  return severity === 'error';
}

export function asWarning(finding: Graded<RuleFinding>): Graded<RuleFinding> {
  return { ...finding, severity: 'warning' };
}

/** Every finding of a review leaves through here. */
export function finalFindings(
  findings: Graded<RuleFinding>[],
  { object, old }: Write,
  { warnOnly }: Terms,
): Graded<RuleFinding>[] {
  return concealed(capped(warnOnly ? findings.map(asWarning) : findings), () => [secretsIn([object, old])]);
}
