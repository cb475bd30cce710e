// Finds the faults that the live versions of a source's objects have already.
import { anywhereInLists } from '@keelguard/core/object/field-path';
import type { KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson } from '@keelguard/core/object/json';
import { groupBy } from '@keelguard/core/object/maps';
import type { CheckResult, ObjectFinding } from '@keelguard/core/report/result';
import { asManifest } from './declared.js';
import type { Plan, Planned } from './plan.js';

/** Checks these objects in place of the input. */
export type Recheck = (objects: readonly KubeObject[]) => Promise<CheckResult>;

/** The live versions are judged among the source's other objects, and so by what admission consults after the sync. */
export async function findStandingFaults(
  { declared }: Plan,
  faults: ReadonlyMap<Planned, readonly ObjectFinding[]>,
  recheck: Recheck,
): Promise<Set<ObjectFinding>> {
  const standing = new Set<ObjectFinding>();
  if (![...faults.keys()].some(({ live }) => live)) return standing;
  const { outcomes } = await recheck(
    declared.map((one) => (one.live && faults.has(one) ? asManifest(one.live) : one.manifest)),
  );
  const byHeading = groupBy(outcomes, ({ heading }) =>
    canonicalJson([heading?.kind ?? '', heading?.namespace ?? '', heading?.name ?? '']),
  );
  for (const [{ id, live }, findings] of faults) {
    const before = live ? (byHeading.get(canonicalJson([id.kind, id.namespace, id.name])) ?? []) : [];
    const excuses = groupBy(
      before.flatMap((outcome) => outcome.findings),
      printOf,
    );
    for (const finding of findings) if (excuses.get(printOf(finding))?.pop()) standing.add(finding);
  }
  return standing;
}

/** It stays the same while the items of lists move, and while a sum that is too large changes. */
function printOf({ rule, made, field, offences, message }: ObjectFinding): string {
  const fault = rule === 'admission/quota' ? '' : offences?.length ? offences : message.replace(/\[\d+\]/g, '[]');
  return canonicalJson([rule, made?.kind ?? '', anywhereInLists(field), fault]);
}
