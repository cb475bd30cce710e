import type { CheckResult, ObjectResult } from '../result.js';

export interface Test {
  outcome: ObjectResult;
  /** Rule ids, sorted and each once, like `found`. */
  expected: string[];
  found: string[];
  /** Why it fails whatever was found. */
  problems: string[];
}

export interface Untripped {
  rule: string;
  /** Tells one of the config's label requirements from the others. */
  selector?: string;
}

export interface TestRun {
  check: CheckResult;
  tests: Test[];
  untripped: Untripped[];
}

export function hasPassed({ expected, found, problems }: Test): boolean {
  return problems.length === 0 && expected.join() === found.join();
}
