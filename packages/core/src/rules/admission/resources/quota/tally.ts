// The sum of one resource of a quota, once the input has been applied.
import { NANOS_PER_UNIT, nanosOf } from '../../../../object/quantity.js';
import { amountIn } from '../amounts/pod.js';
import type { Consumer, Holding } from './consumers.js';
import type { Share } from './facts.js';
import { limitOf, type Quota } from './quota.js';

/** What is certain, and what is held if nothing finishes or is scaled down. */
export type Level = 'sure' | 'likely';

export interface Line extends Record<Level, bigint> {
  consumer: Consumer;
  /** The one that has most of the resource. */
  holding: Holding | undefined;
  before: bigint;
  /** What it wants for a while, as a Job does. */
  passing: bigint;
}

export interface Tally {
  resource: string;
  hard: bigint;
  lines: Line[];
  /** The part of the objects that are not at hand. */
  unseen: Record<Level, bigint>;
  total: Record<Level, bigint>;
  /** Why `unseen` may be less than is likely. */
  doubt: string | undefined;
}

const ROOT_CA = { name: 'kube-root-ca.crt', kind: 'ConfigMap' };
/** What the cluster puts into every namespace, by the names that count it. */
const PROVIDED = new Map([
  ['configmaps', ROOT_CA],
  ['count/configmaps', ROOT_CA],
  ['count/serviceaccounts', { name: 'default', kind: 'ServiceAccount' }],
]);

export const sum = (amounts: readonly bigint[]): bigint => amounts.reduce((total, one) => total + one, 0n);
export const smaller = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const larger = (a: bigint, b: bigint): bigint => (a > b ? a : b);

export function eachOf({ each }: Share, resource: string): bigint {
  return BigInt(amountIn(each, resource) ?? 0);
}

export function tallyOf(quota: Quota, resource: string, consumers: readonly Consumer[]): Tally {
  const lines = consumers.map((one) => lineOf(one, resource)).filter(({ holding, before }) => holding || before > 0n);
  const { doubt, ...unseen } = unseenOf(quota, resource, lines, consumers);
  const totalOf = (level: Level): bigint => unseen[level] + sum(lines.map((line) => line[level]));
  const total = { sure: totalOf('sure'), likely: totalOf('likely') };
  return { resource, hard: limitOf(quota, resource), lines, unseen, total, doubt };
}

function amountOf<One extends Share>(
  shares: readonly One[],
  resource: string,
  countOf: (share: One) => number,
): bigint {
  return sum(shares.map((share) => eachOf(share, resource) * BigInt(countOf(share))));
}

const lasting = ({ isPassing, count }: Share): number => (isPassing ? 0 : count);

function lineOf(consumer: Consumer, resource: string): Line {
  const holdings = consumer.holdings.filter((one) => eachOf(one, resource) > 0n);
  return {
    consumer,
    holding: holdings.sort((a, b) => Number(eachOf(b, resource) - eachOf(a, resource)))[0],
    sure: amountOf(holdings, resource, ({ sure }) => sure),
    likely: amountOf(holdings, resource, lasting),
    passing: amountOf(holdings, resource, ({ isPassing, count }) => (isPassing ? count : 0)),
    before: amountOf(consumer.before, resource, ({ count }) => count),
  };
}

/** What the quota's status holds beyond the old versions that are at hand. */
function unseenOf(
  quota: Quota,
  resource: string,
  lines: readonly Line[],
  consumers: readonly Consumer[],
): Tally['unseen'] & Pick<Tally, 'doubt'> {
  const counted = amountIn(quota.used, resource);
  if (counted === undefined) {
    const provided = PROVIDED.get(resource);
    if (!provided || lines.some(({ consumer }) => consumer.id.name === provided.name))
      return { sure: 0n, likely: 0n, doubt: undefined };
    return {
      sure: 0n,
      likely: NANOS_PER_UNIT,
      doubt: `the cluster adds the ${provided.kind} ${provided.name} to each namespace`,
    };
  }
  const used = nanosOf(counted);
  const likely = larger(0n, used - sum(lines.map(({ consumer }) => amountOf(consumer.before, resource, lasting))));
  if (lines.some(({ consumer }) => consumer.isRemoved))
    return { sure: 0n, likely, doubt: "the objects that the change removes may hold more of the quota's status" };
  if (!quota.isLive && mayBeCounted(lines, consumers)) {
    const doubt =
      "the quota's status may count these objects already; supply their stored versions with --existing, or use --cluster";
    return { sure: 0n, likely, doubt };
  }
  // A StatefulSet's claims outlive it, and it takes them up again.
  const retained = lines.filter(({ consumer, holding }) => consumer.id.kind === 'StatefulSet' && holding?.claim);
  const reusable = sum(retained.map(({ sure, before }) => larger(0n, sure - before)));
  const sure = larger(0n, used - sum(lines.map(({ before }) => before)) - reusable);
  const doubt =
    reusable > 0n
      ? 'a StatefulSet may find its claims in the cluster'
      : "the quota's status may count pods that will finish";
  return { sure, likely, doubt };
}

/** An object with no old version is surely new only if others of its kind, or pods, are known to exist. */
function mayBeCounted(lines: readonly Line[], consumers: readonly Consumer[]): boolean {
  const known = new Set(consumers.flatMap(({ id, before }) => (before.length > 0 ? id.kind : [])));
  return lines.some(
    ({ consumer: { id, before }, holding }) =>
      id.name !== '' && before.length === 0 && !known.has(id.kind) && !known.has(holding?.kind ?? ''),
  );
}
