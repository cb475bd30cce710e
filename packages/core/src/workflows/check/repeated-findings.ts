// One line that many clusters or applications get is one fault, so it is reported once.
import { anywhereInLists } from '../../object/field-path.js';
import { FindingLocator } from '../../report/finding-locator.js';
import type { CheckResult, ObjectFinding, ObjectResult } from '../../report/result.js';
import { unknownKind } from '../../rules/kubernetes/decoding.js';

export function dropRepeatedFindings({ outcomes }: CheckResult): void {
  const locator = new FindingLocator();
  const firsts = new Map<string, { outcome: ObjectResult; finding: ObjectFinding; sets: Set<string | undefined> }>();
  // What is delivered tells more than the same line in a folder that nothing delivers.
  for (const outcome of [...outcomes.filter(({ file }) => file.via), ...outcomes.filter(({ file }) => !file.via)]) {
    outcome.findings = outcome.findings.filter((finding) => {
      // Reports give these once for each kind, with the count of its objects.
      if (finding.rule === unknownKind.id) return true;
      const key = keyOf(outcome, finding, locator);
      const first = firsts.get(key);
      if (!first) firsts.set(key, { outcome, finding, sets: new Set([outcome.set]) });
      if (!first || first.outcome === outcome) return true;
      if (outcome.file.via) first.sets.add(outcome.set);
      if (finding.severity === 'error') outcome.hasRepeatedError = true;
      return false;
    });
  }
  for (const { finding, sets } of firsts.values())
    if (sets.size > 1) finding.clusters = [...sets].filter((set) => set !== undefined);
}

function keyOf(outcome: ObjectResult, finding: ObjectFinding, locator: FindingLocator): string {
  const { rule, severity, field, message, isOld } = finding;
  const { file, line, column } = locator.locationOf(outcome, finding);
  const { kind, name } = outcome.heading ?? {};
  const place = line === undefined ? [kind, name, field] : [line, column, kind, anywhereInLists(field)];
  return JSON.stringify([rule, severity, message, isOld, file, place]);
}
