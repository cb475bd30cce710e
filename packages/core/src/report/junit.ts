// A result as JUnit XML: a suite for each file, and a test for each object.

import { describeObject } from '../object/identity.js';
import { getOrCreate } from '../object/maps.js';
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
import { declarationOf } from './finding-locator.js';
import type { CheckResult, ObjectResult } from './result.js';
import { statusOf } from './summary.js';
import { element, textElement, XML_DECLARATION } from './xml.js';

export interface JunitOptions {
  locate: LocateFile;
  failOn: Severity;
}

interface TestCase {
  /** Jenkins takes what is before a dot for a package, so a file's name would not do. */
  classname: string;
  name: string;
  file?: string;
  failing: Diagnostic[];
  passing: Diagnostic[];
  whySkipped?: string;
}

/** Jenkins fails a build whose report has no test. */
const NO_OBJECT: TestCase = {
  classname: 'keelguard',
  name: 'check',
  failing: [],
  passing: [],
  whySkipped: 'no object was checked',
};

export function formatJunit(result: CheckResult, options: JunitOptions): string {
  const remedies = new Map(result.rules.map(({ id, remedy }) => [id, remedy]));
  const suites =
    result.outcomes.length > 0 ? suitesOf(result.outcomes, options) : new Map([['keelguard', [NO_OBJECT]]]);
  const written = [...suites].map(([name, tests]) =>
    element(
      'testsuite',
      { name, ...countsOf(tests) },
      tests.map((test) => formatTest(test, remedies)),
    ),
  );
  const counts = countsOf([...suites.values()].flat());
  return `${XML_DECLARATION}\n${element('testsuites', { name: 'keelguard', ...counts }, written)}\n`;
}

function suitesOf(outcomes: readonly ObjectResult[], { locate, failOn }: JunitOptions): Map<string, TestCase[]> {
  const fails = ({ finding }: Diagnostic): boolean =>
    !finding.isOld && (finding.severity === 'error' || failOn === 'warning');
  const diagnostics = diagnosticsByOutcome(outcomes, locate);
  const suites = new Map<string, TestCase[]>();
  const uses = new Map<string, number>();
  for (const [index, outcome] of outcomes.entries()) {
    const { heading, document } = outcome;
    const own = declarationOf(outcome)?.file ?? document.source.file;
    const { path } = locate(own);
    const file = path ?? own;
    const name = `${heading ? describeObject(heading) : 'document'} in ${file}`;
    // GitLab keeps one test of each name. A line would be unique too, but would cut the test's history at each edit.
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    const found = diagnostics[index] ?? [];
    const failing = found.filter(fails);
    getOrCreate(suites, file, () => []).push({
      classname: heading?.kind ?? 'unreadable',
      name: use > 1 ? `${name} (${use})` : name,
      file: path,
      failing,
      passing: found.filter((diagnostic) => !fails(diagnostic)),
      whySkipped:
        failing.length === 0 && statusOf(outcome) === 'unchecked' ? 'its kind has no schema at hand' : undefined,
    });
  }
  return suites;
}

function countsOf(tests: readonly TestCase[]): Record<string, number> {
  return {
    tests: tests.length,
    failures: tests.filter(({ failing }) => failing.length > 0).length,
    errors: 0,
    skipped: tests.filter(({ whySkipped }) => whySkipped).length,
  };
}

/** A test has one `failure`, with every finding in its text: that is all that GitLab shows. */
function formatTest({ failing, passing, whySkipped, ...attributes }: TestCase, remedies: Map<string, string>): string {
  const linesOf = (diagnostics: Diagnostic[]): string[] =>
    diagnostics.flatMap((diagnostic) => {
      const { rule } = diagnostic.finding;
      const remedy = remedies.get(rule);
      return [
        `${describeLocation(diagnostic)}: ${describeSeverity(diagnostic)} ${rule}`,
        `  ${describeDiagnostic(diagnostic)}`,
        ...(remedy ? [`  ${remedy}`] : []),
      ];
    });
  const [first] = failing;
  const children: string[] = [];
  if (first) {
    const more = failing.length > 1 ? ` (and ${counted(failing.length - 1, 'more finding')})` : '';
    children.push(
      textElement('failure', { type: first.finding.rule, message: describeDiagnostic(first) + more }, linesOf(failing)),
    );
  }
  if (whySkipped) children.push(textElement('skipped', { message: whySkipped }, [whySkipped]));
  if (passing.length > 0) children.push(textElement('system-out', {}, linesOf(passing)));
  return element('testcase', attributes, children);
}
