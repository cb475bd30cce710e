// A test run: check the fixtures, and hold each object's findings against those that it expects.
import type { Ruleset } from '../../engine/ruleset.js';
import { subjectOf } from '../../labels/match.js';
import type { Document } from '../../manifest/document.js';
import { withoutExpectation } from '../../object/expectation.js';
import { getOrCreate } from '../../object/maps.js';
import { show } from '../../object/show.js';
import type { CheckResult, ObjectResult } from '../../report/result.js';
import { hasPassed, type Test, type TestRun } from '../../report/test/result.js';
import { suggestRule } from '../../rules/index.js';
import { checkInputs } from '../check/check-files.js';
import type { CheckSettings } from '../check/settings.js';
import type { Input } from '../load/load.js';
import type { LoadedObject } from '../load/loaded-file.js';
import { type Expectation, expectationOf } from './expected.js';
import type { Fixtures } from './fixtures.js';
import { type Tried, untrippedRules } from './untripped.js';

type Expecting = Expectation & { loaded: LoadedObject };

/**
 * @param inputs the fixtures' `files`, loaded for each release
 * @param loadTogether loads their `together` likewise
 */
export function runTests(
  inputs: readonly Input[],
  loadTogether: () => readonly Input[],
  { ofPolicies }: Fixtures,
  { now }: CheckSettings,
): TestRun {
  const { check, tried: alone } = tryAll(inputs, now);
  // A test may rest on an object of another test's file, as the second Ingress with one host does.
  const isSettled = [...alone.values()].every(passesSurely) || new Set(check.outcomes.map(({ set }) => set)).size < 2;
  const together = isSettled ? undefined : tryAll(loadTogether(), now).tried;
  const tried = [...alone].map(([place, first]) => {
    const second = together?.get(place);
    return !passesSurely(first) && second && passesSurely(second) ? second : first;
  });
  const tests = tried
    .filter(({ test }, index) => !hasPassed(test) || !ofPolicies.has(check.outcomes[index]?.set ?? ''))
    .map(({ test }) => test);
  return { check, tests, untripped: untrippedRules((inputs[0] as Input).rules, check.rules, tried) };
}

/** Each object is under its file and its number there, in the order of the check's outcomes. */
function tryAll(inputs: readonly Input[], now: Date): { check: CheckResult; tried: Map<string, Tried> } {
  const expectations = takeExpectations(inputs);
  const check = checkInputs(inputs, { now });
  const { rules } = inputs[0] as Input;
  const counts = new Map<string, number>();
  const tried = new Map<string, Tried>();
  for (const outcome of check.outcomes) {
    const { file } = outcome.file.source;
    const number = counts.get(file) ?? 0;
    counts.set(file, number + 1);
    const expecting = expectations.get(outcome.document)?.get(outcome.path.join());
    tried.set(`${file}#${number}`, {
      test: testOf(outcome, expecting, { check, rules, now }),
      loaded: expecting?.loaded,
    });
  }
  return { check, tried };
}

function passesSurely({ test }: Tried): boolean {
  return hasPassed(test) && !test.outcome.findings.some(({ isUncertain }) => isUncertain);
}

/** Takes the annotation off each object, so that no rule sees what is there only for the test. */
function takeExpectations(inputs: readonly Input[]): Map<Document, Map<string, Expecting>> {
  const expectations = new Map<Document, Map<string, Expecting>>();
  for (const { rules, files, surroundings } of inputs) {
    for (const placed of surroundings) placed.object = withoutExpectation(placed.object);
    for (const loaded of files.flatMap((file) => file.objects())) {
      const ofDocument = getOrCreate(expectations, loaded.entry.document, () => new Map());
      getOrCreate(ofDocument, loaded.entry.path.join(), () => ({ ...expectationOf(loaded.written), loaded }));
      loaded.written = withoutExpectation(loaded.written);
      loaded.stamped = rules.stamp(loaded.written, loaded.id);
    }
  }
  return expectations;
}

interface Run {
  check: CheckResult;
  rules: Ruleset;
  now: Date;
}

function testOf(outcome: ObjectResult, expecting: Expecting | undefined, run: Run): Test {
  const { findings, heading } = outcome;
  const found = [...new Set(findings.map(({ rule }) => rule))].sort();
  const isUnrendered = findings.some(({ isNotRendered }) => isNotRendered);
  if (!expecting || !heading || isUnrendered) {
    const problem = `nothing was tested, since it could not be ${isUnrendered ? 'rendered' : 'read'}`;
    return { outcome, expected: [], found, problems: [problem] };
  }
  const { expected, problems, loaded } = expecting;
  const failed = new Set(findings.filter(({ isFailure }) => isFailure).map(({ rule }) => rule));
  return {
    outcome,
    expected,
    found,
    problems: [
      ...problems,
      ...[...failed].map((rule) => `${rule} threw an error, which no test can expect`),
      ...expected.filter((id) => !found.includes(id)).flatMap((id) => whyNeverFound(id, loaded, run) ?? []),
    ],
  };
}

function whyNeverFound(rule: string, { id, stamped }: LoadedObject, { check, rules, now }: Run): string | undefined {
  const known = check.rules.find((one) => one.id === rule);
  if (!known) return `there is no rule ${show(rule)}; ${suggestRule(rule, check.rules)}`;
  const severity = rules.grader.severityOf(rule, subjectOf(stamped.object, id), now);
  if (severity === 'ignored') return `${rule} is turned off`;
  return severity === 'excepted' ? `the config excepts this object from ${rule}` : undefined;
}
