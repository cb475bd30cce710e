// What every format says of a test.
import { describeFinding } from '../../object/finding.js';
import { type Diagnostic, describeLocation } from '../diagnostics.js';
import { hasPassed, type Test, type Untripped } from './result.js';

export function describeOutcome(test: Test): string {
  const { expected, found, outcome } = test;
  const idsOf = (ids: readonly string[]): string => ids.join(', ') || 'nothing';
  if (!outcome.heading) return `found ${idsOf(found)}`;
  return hasPassed(test) ? `found ${idsOf(found)}, as expected` : `expected ${idsOf(expected)}; found ${idsOf(found)}`;
}

/** A line for each problem, and then for each finding. */
export function detailsOf({ problems }: Test, diagnostics: readonly Diagnostic[]): string[] {
  const findings = diagnostics.map((diagnostic) => {
    const { finding } = diagnostic;
    return `${describeLocation(diagnostic)}: ${finding.severity} ${finding.rule}: ${describeFinding(finding)}`;
  });
  return [...problems, ...findings];
}

export function describeUntripped({ rule, selector }: Untripped): string {
  return selector === undefined ? rule : `${rule} (${selector})`;
}
