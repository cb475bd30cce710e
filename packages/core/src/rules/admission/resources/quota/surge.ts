// Whether a quota leaves a Deployment the room to roll out a new version.
import { type Finding, forbidden } from '../../../../object/finding.js';
import type { KubeObject } from '../../../../object/identity.js';
import { counted } from '../../../../object/show.js';
import type { apps } from '../../../../release/types.js';
import type { Verdict } from './excess.js';
import type { Rollout } from './facts.js';
import { describeLimit, formatAmount, type Quota } from './quota.js';
import { eachOf, type Line, larger, type Tally } from './tally.js';

/** A quota that is full has no room for any Deployment, which is one fault. */
const MAX_WARNED = 5;

interface Shortage extends Verdict {
  /** The lower, the worse. */
  rank: number;
}

export function rolloutOf(deployment: KubeObject): Rollout {
  const { maxSurge = 0, maxUnavailable = '100%' } = (deployment as apps.Deployment).spec.strategy.rollingUpdate ?? {};
  return { maxSurge, maxUnavailable };
}

/** One for each Deployment, about the resource that it lacks most. */
export function shortagesOf(quota: Quota, tallies: readonly Tally[]): Verdict[] {
  const all = tallies.flatMap((tally) => tally.lines.flatMap((line) => shortageOf(quota, tally, line) ?? []));
  const worst = new Map<string, Shortage>();
  for (const one of all.sort((a, b) => a.rank - b.rank)) if (!worst.has(one.print)) worst.set(one.print, one);
  const untold = worst.size - MAX_WARNED;
  const rest = untold > 0 ? ` (${counted(untold, 'more Deployment')} also short of room)` : '';
  return [...worst.values()]
    .slice(0, MAX_WARNED)
    .map(({ finding, ...one }) => ({ ...one, finding: { ...finding, message: finding.message + rest } }));
}

function shortageOf(quota: Quota, { resource, hard, total }: Tally, { consumer, holding }: Line): Shortage | undefined {
  const { rollout, before } = consumer;
  if (!rollout || !holding?.isMade || holding.count === 0 || holding.isPassing) return undefined;
  const each = eachOf(holding, resource);
  const amount = (nanos: bigint): string => formatAmount(quota, resource, nanos);
  const told = (rank: number, taken: bigint, text: string): Shortage => {
    const message = `${describeLimit(quota, resource)}, and ${amount(taken)} is taken, ${text}`;
    const finding: Finding = { ...forbidden([], message), isUncertain: true, offences: [`${quota.name} surge`] };
    return { print: rollout.print, resource, rank, finding };
  };
  if (holding.kind === 'ReplicaSet') {
    const text = `so the ReplicaSet of the next version is refused; raise the quota to at least ${amount(total.likely + each)}`;
    return total.likely + each > hard ? told(0, total.likely, text) : undefined;
  }
  if (holding.kind !== 'Pod') return undefined;

  const { count } = holding;
  const surge = Math.min(count, scaled(rollout.maxSurge, count, Math.ceil));
  const unavailable = Math.min(count, scaled(rollout.maxUnavailable, count, Math.floor));
  // The old pods hold their own amounts until they are gone.
  const held = before
    .filter(({ kind }) => kind === 'Pod')
    .reduce((most, one) => larger(most, eachOf(one, resource)), each);
  const taken = total.likely + BigInt(count) * (held - each);
  const needed = taken + BigInt(surge) * each;
  if (surge === 0 || needed <= hard) return undefined;
  const raise = `raise the quota to ${amount(needed)}`;
  const lack = `which leaves no room for a rolling update's surge of ${counted(surge, 'pod')} (${amount(BigInt(surge) * each)})`;
  if (taken + each <= hard)
    return told(2, taken, `${lack}, so an update is slower than it could be; ${raise}, or lower maxSurge`);
  if (taken + each - BigInt(unavailable) * held <= hard)
    return told(
      1,
      taken,
      `${lack}, so an update stops old pods before it can start new ones; ${raise}, or set maxSurge to 0`,
    );
  if (unavailable > 0) return told(0, taken, `${lack}, so an update stops old pods and then gets stuck; ${raise}`);
  const zero = rollout.maxUnavailable === 0 ? 'is 0' : `(${rollout.maxUnavailable} of ${count}) rounds down to 0`;
  return told(
    0,
    taken,
    `${lack}, and maxUnavailable ${zero}, so an update gets stuck; ${raise}, or set maxUnavailable to 1`,
  );
}

function scaled(bound: number | string, replicas: number, round: (value: number) => number): number {
  const value = typeof bound === 'number' ? bound : round((Number.parseInt(bound, 10) * replicas) / 100);
  return Math.max(value || 0, 0);
}
