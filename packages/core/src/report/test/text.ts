// A test run for people. Failures come last, where a terminal or a CI log leaves the reader.
import { describeObject } from '../../object/identity.js';
import { counted } from '../../object/show.js';
import { diagnosticsByOutcome } from '../diagnostics.js';
import { FindingLocator } from '../finding-locator.js';
import { type Painter, printable } from '../terminal.js';
import { describeSkipped } from '../text-summary.js';
import { hasPassed, type Test, type TestRun } from './result.js';
import { describeOutcome, describeUntripped, detailsOf } from './wording.js';

export function formatTestText({ tests, untripped, check }: TestRun, paint: Painter): string {
  const locator = new FindingLocator();
  const passed = tests.filter(hasPassed);
  const failed = tests.filter((test) => !hasPassed(test));
  const counts = `${counted(tests.length, 'test')}: ${passed.length} passed, ${failed.length} failed.`;
  const blocks = [
    passed.map((test) => formatTest(test, locator, paint)).join('\n'),
    ...failed.map((test) => formatTest(test, locator, paint)),
    untripped.length > 0
      ? ['No test trips these rules:', ...untripped.map((one) => `  ${printable(describeUntripped(one))}`)].join('\n')
      : '',
    paint(failed.length > 0 ? 'red' : 'green', counts) + describeSkipped(check.skipped),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function formatTest(test: Test, locator: FindingLocator, paint: Painter): string {
  const { outcome } = test;
  const { file, line } = locator.locationOf(outcome);
  const subject = [line === undefined ? file : `${file}:${line}`, outcome.heading && describeObject(outcome.heading)];
  const isPassed = hasPassed(test);
  // A finding that is not certain passes a test too, but may not be the one that its author meant.
  const shown = outcome.findings.filter(({ isUncertain }) => !isPassed || isUncertain);
  const diagnostics = diagnosticsByOutcome([{ ...outcome, findings: shown }], () => ({})).flat();
  return [
    `${isPassed ? paint('green', 'pass') : paint('red', 'FAIL')} ${printable(`${subject.filter(Boolean).join(' ')}: ${describeOutcome(test)}`)}`,
    ...detailsOf(test, diagnostics).map((detail) => `  ${printable(detail)}`),
  ].join('\n');
}
