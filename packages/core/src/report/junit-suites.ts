// The frame of a JUnit report: a suite for each file, and a test for each object.

import { describeObject } from '../object/identity.js';
import { groupBy } from '../object/maps.js';
import type { LocateFile } from './diagnostics.js';
import { declarationOf } from './finding-locator.js';
import type { ObjectResult } from './result.js';
import { element, textElement, XML_DECLARATION } from './xml.js';

interface Names {
  suite: string;
  /** Jenkins takes what is before a dot for a package, so a file's name would not do. */
  classname: string;
  name: string;
  file?: string;
}

export interface TestCase extends Names {
  /** A test has only one, with every finding in its lines: that is all that GitLab shows. */
  failure?: { type: string; message: string; lines: string[] };
  whySkipped?: string;
  output?: string[];
}

export function namesOf(outcomes: readonly ObjectResult[], locate: LocateFile): Names[] {
  const uses = new Map<string, number>();
  return outcomes.map((outcome) => {
    const { heading, document } = outcome;
    const own = declarationOf(outcome)?.file ?? document.source.file;
    const { path } = locate(own);
    const suite = path ?? own;
    const name = `${heading ? describeObject(heading) : 'document'} in ${suite}`;
    // GitLab keeps one test of each name. A line would be unique too, but would cut the test's history at each edit.
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return { suite, classname: heading?.kind ?? 'unreadable', name: use > 1 ? `${name} (${use})` : name, file: path };
  });
}

/** @param remarks are about the whole run. They are the output of the last suite, since the root can have none. */
export function formatSuites(cases: readonly TestCase[], remarks: readonly string[] = []): string {
  const suites = [...groupBy(cases, ({ suite }) => suite)].map(([name, tests], index, { length }) =>
    element('testsuite', { name, ...countsOf(tests) }, [
      ...tests.map(formatCase),
      ...(index === length - 1 && remarks.length > 0 ? [textElement('system-out', {}, remarks)] : []),
    ]),
  );
  return `${XML_DECLARATION}\n${element('testsuites', { name: 'keelguard', ...countsOf(cases) }, suites)}\n`;
}

function countsOf(tests: readonly TestCase[]): Record<string, number> {
  return {
    tests: tests.length,
    failures: tests.filter(({ failure }) => failure).length,
    errors: 0,
    skipped: tests.filter(({ whySkipped }) => whySkipped).length,
  };
}

function formatCase({ classname, name, file, failure, whySkipped, output = [] }: TestCase): string {
  const children: string[] = [];
  if (failure) children.push(textElement('failure', { type: failure.type, message: failure.message }, failure.lines));
  if (whySkipped) children.push(textElement('skipped', { message: whySkipped }, [whySkipped]));
  if (output.length > 0) children.push(textElement('system-out', {}, output));
  return element('testcase', { classname, name, file }, children);
}
