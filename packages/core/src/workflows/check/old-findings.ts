// Tells the findings that a change brings from those that its base had.

import { anywhereInLists } from '../../object/field-path.js';
import { groupKindOf } from '../../object/identity.js';
import { canonicalJson } from '../../object/json.js';
import { groupBy } from '../../object/maps.js';
import { CONTENT_HASH } from '../../object/names.js';
import type { CheckResult, ObjectFinding } from '../../report/result.js';

/** Each finding of the base excuses one: first in the same file, and then wherever its object has moved. */
export function markOldFindings(result: CheckResult, base: CheckResult): void {
  let excuses = printsOf(base);
  let fresh = printsOf(result);
  for (const keyOf of [({ print, file }: Print): string => `${file}\n${print}`, ({ print }: Print): string => print]) {
    const unused = groupBy(excuses, keyOf);
    for (const print of fresh) print.finding.isOld = unused.get(keyOf(print))?.pop() !== undefined;
    excuses = [...unused.values()].flat();
    fresh = fresh.filter(({ finding }) => !finding.isOld);
  }
  result.isNewOnly = true;
}

interface Print {
  finding: ObjectFinding;
  file: string;
  print: string;
}

/** A print stays the same while lines and the items of lists move. */
function printsOf({ outcomes }: CheckResult): Print[] {
  return outcomes.flatMap(({ heading, file, findings }) =>
    findings.map((finding) => {
      const { rule, severity, field, offences, message } = finding;
      const object = heading
        ? [groupKindOf(heading), heading.namespace ?? '', heading.name?.replace(CONTENT_HASH, '') ?? '']
        : null;
      const place = anywhereInLists(field);
      const fault = offences?.length ? offences : message.replace(/\[\d+\]/g, '[]');
      return { finding, file: file.path, print: canonicalJson([rule, severity, object, place, fault]) };
    }),
  );
}
