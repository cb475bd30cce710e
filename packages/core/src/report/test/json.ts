import { toReport } from '../json.js';
import { printableJson } from '../terminal.js';
import { hasPassed, type Test, type TestRun } from './result.js';

export function formatTestJson({ check, tests, untripped }: TestRun): string {
  const { objects, skipped, notices } = toReport({ ...check, outcomes: tests.map(({ outcome }) => outcome) });
  const passed = tests.filter(hasPassed).length;
  return printableJson({
    tests: objects.map(({ status: _, cluster: __, ...object }, index) => {
      const test = tests[index] as Test;
      const { expected, found, problems } = test;
      return { ...object, passed: hasPassed(test), expected, found, problems };
    }),
    untripped,
    summary: { tests: tests.length, passed, failed: tests.length - passed },
    skipped,
    notices,
  });
}
