// Decides what becomes of the objects that have the source's label and are no longer declared.
import { describeObject, identityKey } from '@keelguard/core/object/identity';
import { isTerminating } from '@keelguard/core/object/metadata';
import { attempt, ClusterError } from '../client/errors.js';
import { uidOf } from '../client/objects.js';
import type { ApplySet } from './apply-set.js';
import { inStages, isContainer } from './kinds.js';
import type { Reader, Retention, Staying } from './retention.js';
import type { Found } from './survey.js';

export interface Leftover extends Found {
  /** Undefined if it is to be deleted. */
  keptBecause?: string;
}

/** In the order of deleting. One object that two groups serve is there once, under the group that it was applied in. */
export function findLeftovers(labelled: Iterable<Found>, declared: readonly Staying[], set: ApplySet): Leftover[] {
  const declaredKeys = new Set(declared.flatMap(({ id, live }) => [identityKey(id), uidOf(live)]));
  const byUid = new Map<string, Leftover>();
  for (const found of labelled) {
    const uid = uidOf(found.live);
    const isDeclared = declaredKeys.has(identityKey(found.id)) || declaredKeys.has(uid);
    if (isDeclared || isTerminating(found.live)) continue;
    if (!byUid.has(uid) || set.owns(found.live)) byUid.set(uid, { ...found });
  }
  const sorted = [...byUid.values()].sort((a, b) => (identityKey(a.id) < identityKey(b.id) ? -1 : 1));
  return inStages(sorted).reverse().flat();
}

/** Sets `keptBecause`, and gives the lists that failed. */
export async function judgeLeftovers(reader: Reader, retention: Retention, leftovers: Leftover[]): Promise<string[]> {
  const keep = (leftover: Leftover, reason: string | undefined): boolean => {
    leftover.keptBecause = reason;
    if (reason) retention.addKept(leftover);
    return reason !== undefined;
  };
  // An object that is kept keeps its owners and containers, and they keep theirs.
  const spread = (): void => {
    const judged = toDelete(leftovers).map((one) => ({ one, reason: retention.reasonToKeep(one) }));
    if (judged.filter(({ one, reason }) => keep(one, reason)).length > 0) spread();
  };

  spread();
  const failures: string[] = [];
  for (const container of toDelete(leftovers).filter(({ id }) => isContainer(id))) {
    const goingUids = new Set(toDelete(leftovers).map(({ live }) => uidOf(live)));
    const reason = await attempt(retention.reasonInContents(reader, container, goingUids));
    if (reason instanceof ClusterError)
      failures.push(`cannot tell what ${describeObject(container.id)} holds: ${reason.message}`);
    else if (reason) keep(container, reason);
  }
  const failure = await attempt(retention.findDependents(reader, toDelete(leftovers)));
  if (failure) failures.push(failure.message);
  spread();
  return failures;
}

export function toDelete(leftovers: readonly Leftover[]): Leftover[] {
  return leftovers.filter(({ keptBecause }) => keptBecause === undefined);
}
