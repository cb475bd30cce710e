// A test run as JUnit XML, with the suites and names of a check's report.
import { diagnosticsByOutcome, type LocateFile } from '../diagnostics.js';
import { formatSuites, namesOf, type TestCase } from '../junit-suites.js';
import { hasPassed, type Test, type TestRun } from './result.js';
import { describeOutcome, describeUntripped, detailsOf } from './wording.js';

export function formatTestJunit({ tests, untripped }: TestRun, locate: LocateFile): string {
  const outcomes = tests.map(({ outcome }) => outcome);
  const diagnostics = diagnosticsByOutcome(outcomes, locate);
  const cases = namesOf(outcomes, locate).map((names, index): TestCase => {
    const test = tests[index] as Test;
    const message = describeOutcome(test);
    const lines = [message, ...detailsOf(test, diagnostics[index] ?? [])];
    return hasPassed(test)
      ? { ...names, output: lines }
      : { ...names, failure: { type: 'expectation', message, lines } };
  });
  const gaps = untripped.map((one) => `no test trips ${describeUntripped(one)}`);
  return formatSuites(cases, gaps);
}
