// All that is decided before anything is written.

import type { Blank } from '@keelguard/core/manifest/blank';
import { describeObject, type Identity } from '@keelguard/core/object/identity';
import { annotationOn, isTerminating, labelOn } from '@keelguard/core/object/metadata';
import { show } from '@keelguard/core/object/show';
import type { Client } from '../client/client.js';
import { type Discovery, discover } from '../client/discovery.js';
import { ClusterError, isForbidden } from '../client/errors.js';
import { uidOf } from '../client/objects.js';
import type { LiveObject } from '../client/resource.js';
import { type ApplySet, PART_OF, TRACKING_ID } from './apply-set.js';
import { type Addition, type Declared, declare } from './declared.js';
import { objectionsToSize } from './deletion-limits.js';
import { NAMESPACE } from './kinds.js';
import { findLeftovers, judgeLeftovers, type Leftover, toDelete } from './leftovers.js';
import { LostFiles } from './lost-files.js';
import type { StoreOptions } from './options.js';
import { KINDS, NAMESPACES, Parent, type SourceRecord } from './parent.js';
import { Retention } from './retention.js';
import { type Scopes, spans, widen } from './scopes.js';
import { type Survey, takeSurvey } from './survey.js';

/** What a source declares now, and what is known of the files behind it. */
export interface Desired {
  additions: readonly Addition[];
  blanks?: readonly Blank[];
  /** The names that have values. */
  variables?: readonly string[];
}

export interface Planned extends Declared {
  live?: LiveObject;
  /** The one that makes it a member under another group, if two groups serve it. */
  otherTrackingId?: string;
  /** Why it cannot be applied. */
  obstacle?: string;
}

export interface Plan {
  discovery: Discovery;
  parent: Parent;
  /** The old and the new together. */
  record: SourceRecord;
  declared: Planned[];
  leftovers: Leftover[];
  retention: Retention;
  /** A message for each list that failed. With any, there is no sweep. */
  failedLists: string[];
  refusals: string[];
  warnings: string[];
}

/**
 * @param known a discovery that was just read
 * @throws ClusterError
 */
export async function makePlan(
  client: Client,
  set: ApplySet,
  { additions, blanks = [], variables = [] }: Desired,
  options: StoreOptions,
  known?: Discovery,
): Promise<Plan> {
  const [first, parent] = await Promise.all([known ?? discover(client), Parent.read(client, set)]);
  // Another sync may have brought a kind since, and members that are not listed drop out of the record.
  const isStale = known && [...parent.recorded.scopes.kinds].some((kind) => known.versionsOf(kind).length === 0);
  const discovery = isStale ? await discover(client) : first;
  const { declared: written, refusals } = declare(additions, set, discovery);
  const isInputSound = refusals.length === 0;
  const { scopes: recorded, origins: lastOrigins } = parent.recorded;
  const servable = written.filter(({ resource }) => resource);
  const survey = await takeSurvey(
    client,
    set,
    discovery,
    widen(
      recorded,
      servable.map(({ id }) => id),
    ),
    servable,
  );

  const members = new Map(
    [...survey.labelled.values()].filter(({ live }) => set.owns(live)).map(({ live }) => [uidOf(live), live]),
  );
  const declared = written.map((one) => toPlanned(one, survey, members, discovery));
  const applicable = declared.filter(({ obstacle }) => !obstacle);
  const leftovers = findLeftovers(survey.labelled.values(), declared, set);
  const lostFiles = new LostFiles(lastOrigins, declared, blanks);
  const keep = (id: Identity): string | undefined => options.keep?.(id) ?? lostFiles.reasonToKeep(id);
  const retention = new Retention(set, { ...options, keep }, declared, leftovers);
  const warnings: string[] = [];
  const reader = { client, discovery, warn: (text: string): void => void warnings.push(text) };
  const unsurveyed = describeFailedLists(survey, recorded, parent);
  const unjudged = await judgeLeftovers(reader, retention, leftovers);
  // What failed in the survey would fail there again, and is said once.
  const failedLists = unsurveyed.length > 0 ? unsurveyed : unjudged;
  // Where members are on record, a list that fails must go on stopping the sweep.
  const unlisted = [...survey.failedLists.keys()].filter((pair) => !mayHoldMembers(recorded, pair));
  const scopes = widen(
    recorded,
    applicable.map(({ id }) => id),
    unlisted,
  );

  if (parent.objection) refusals.push(parent.objection);
  for (const one of declared) {
    const objection = options.adopt ? undefined : objectionToOwner(one, one.live, set);
    if (objection) refusals.push(`${one.place}: ${describeObject(one.id)} ${objection}`);
  }
  const memberCount = [...members.values()].filter((live) => !isTerminating(live)).length;
  const isEmpty = additions.length === 0;
  const deletions = toDelete(leftovers).map(({ id }) => id);
  const undeclared = leftovers.filter(({ live }) => set.owns(live)).map(({ id }) => id);
  const declaresMember = declared.some(({ live }) => members.has(uidOf(live))) || undeclared.some(keep);
  if (isInputSound) {
    const losses = isEmpty && !options.allowEmpty ? [] : lostFiles.objectionsTo(deletions, isEmpty);
    refusals.push(
      ...(losses.length > 0 ? losses : objectionsToSize({ isEmpty, declaresMember, deletions, memberCount }, options)),
    );
  }
  // The parent's own Namespace is created before the parent.
  const hasLostRecord = recorded.kinds.size === 0 && [...members.values()].some(({ kind }) => kind !== NAMESPACE);
  if (hasLostRecord)
    warnings.push(
      `${parent.description} is gone, so members of other kinds or namespaces than the input's cannot be found`,
    );
  const record = { scopes, origins: lostFiles.originsAfter(undeclared, failedLists.length === 0), variables };
  return { discovery, parent, record, declared, leftovers, retention, failedLists, refusals, warnings };
}

/** Undefined if the object is absent or ours. */
export function objectionToOwner(
  { otherTrackingId }: Planned,
  live: LiveObject | undefined,
  set: ApplySet,
): string | undefined {
  if (!live || set.owns(live)) return undefined;
  if (labelOn(live, PART_OF) === set.id && annotationOn(live, TRACKING_ID) === otherTrackingId) return undefined;
  return `exists and ${set.describeOwner(live)}; --adopt takes it over`;
}

function toPlanned(
  one: Declared,
  survey: Survey,
  members: ReadonlyMap<string, LiveObject>,
  discovery: Discovery,
): Planned {
  if (!one.resource) {
    const { apiVersion, kind } = one.manifest;
    const obstacle = discovery.brokenGroups.has(one.id.group)
      ? `discovery of the API group ${one.id.group} fails`
      : `the cluster does not serve ${kind} at ${show(apiVersion)}, and no CRD in the input defines it`;
    return { ...one, obstacle };
  }
  const live = survey.liveVersions.get(one);
  if (live instanceof ClusterError)
    return { ...one, obstacle: `it was not applied, since it cannot be read: ${live.message}` };
  return { ...one, live, otherTrackingId: annotationOn(members.get(uidOf(live)), TRACKING_ID) || undefined };
}

function mayHoldMembers(recorded: Scopes, pair: string): boolean {
  return spans(recorded, pair) && !recorded.unlisted.has(pair);
}

function describeFailedLists({ failedLists }: Survey, recorded: Scopes, parent: Parent): string[] {
  const remedy = `; grant the right, or, if no member is left there, take the kind out of ${KINDS} or the namespace out of ${NAMESPACES} on ${parent.description}`;
  const messages = [...failedLists]
    .filter(([pair, error]) => mayHoldMembers(recorded, pair) || !isForbidden(error))
    .map(([pair, error]) => `cannot list ${pair.split('/')[0]}: ${error.message}${isForbidden(error) ? remedy : ''}`);
  return [...new Set(messages)].sort();
}
