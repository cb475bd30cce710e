// The result of a check as JUnit XML.

import type { Severity } from '../object/rule.js';
import { counted } from '../object/show.js';
import {
  type Diagnostic,
  describeDiagnostic,
  describeLocation,
  describeSeverity,
  diagnosticsByOutcome,
  type LocateFile,
} from './diagnostics.js';
import { formatSuites, namesOf, type TestCase } from './junit-suites.js';
import type { CheckResult, ObjectResult } from './result.js';
import { statusOf } from './summary.js';

export interface JunitOptions {
  locate: LocateFile;
  failOn: Severity;
}

/** Jenkins fails a build whose report has no test. */
const NO_OBJECT: TestCase = {
  suite: 'keelguard',
  classname: 'keelguard',
  name: 'check',
  whySkipped: 'no object was checked',
};

export function formatJunit({ outcomes, rules }: CheckResult, { locate, failOn }: JunitOptions): string {
  const remedies = new Map(rules.map(({ id, remedy }) => [id, remedy]));
  const fails = ({ finding }: Diagnostic): boolean =>
    !finding.isOld && (finding.severity === 'error' || failOn === 'warning');
  const diagnostics = diagnosticsByOutcome(outcomes, locate);
  const cases = namesOf(outcomes, locate).map((names, index): TestCase => {
    const found = diagnostics[index] ?? [];
    const failure = failureOf(found.filter(fails), remedies);
    const isSkipped = !failure && statusOf(outcomes[index] as ObjectResult) === 'unchecked';
    const passing = found.filter((diagnostic) => !fails(diagnostic));
    return {
      ...names,
      failure,
      whySkipped: isSkipped ? 'its kind has no schema at hand' : undefined,
      output: linesOf(passing, remedies),
    };
  });
  return formatSuites(cases.length > 0 ? cases : [NO_OBJECT]);
}

function failureOf(failing: readonly Diagnostic[], remedies: Map<string, string>): TestCase['failure'] {
  const [first] = failing;
  if (!first) return undefined;
  const more = failing.length > 1 ? ` (and ${counted(failing.length - 1, 'more finding')})` : '';
  return { type: first.finding.rule, message: describeDiagnostic(first) + more, lines: linesOf(failing, remedies) };
}

function linesOf(diagnostics: readonly Diagnostic[], remedies: Map<string, string>): string[] {
  return diagnostics.flatMap((diagnostic) => {
    const { rule } = diagnostic.finding;
    const remedy = remedies.get(rule);
    return [
      `${describeLocation(diagnostic)}: ${describeSeverity(diagnostic)} ${rule}`,
      `  ${describeDiagnostic(diagnostic)}`,
      ...(remedy ? [`  ${remedy}`] : []),
    ];
  });
}
