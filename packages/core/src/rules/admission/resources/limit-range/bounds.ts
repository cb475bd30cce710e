// A LimitRange's min, max and maxLimitRequestRatio, for containers, pods and claims.
import { type FieldPath, formatPath } from '../../../../object/field-path.js';
import { allDoubted, type Finding, forbidden, required } from '../../../../object/finding.js';
import { distinctBy } from '../../../../object/maps.js';
import { formatQuantity, NANOS_PER_UNIT, nanosOf, parseQuantity } from '../../../../object/quantity.js';
import type { core } from '../../../../release/types.js';
import { COMPUTE } from '../../../../schema/built-in/defaults/pod-resources.js';
import {
  type Amounts,
  amountIn,
  containersIn,
  fieldOfAmount,
  knownAmounts,
  NOUNS,
  podAmounts,
  type Side,
} from '../amounts/pod.js';
import { describeRange, giverOf, itemsOf, type Range } from './defaults.js';

/** What a LimitRange bounds. */
interface Bounded extends Partial<Record<Side, Amounts>> {
  noun: 'container' | 'pod' | 'claim';
  fieldOf(side: Side, name: string): FieldPath;
  /** The LimitRange that gave it that amount, or some of it. */
  giverOf?(side: Side, name: string): Range | undefined;
}

const NANOS_PER_MILLI = NANOS_PER_UNIT / 1000n;

export function outOfBounds(
  { spec }: core.Pod,
  ranges: readonly Range[],
  isUnknown: (name: string) => boolean,
): Finding[] {
  const containers = containersIn(spec).map(
    ({ container: { resources }, path }): Bounded => ({
      ...resources,
      noun: 'container',
      fieldOf: (side, name) => [...path, side, { key: name }],
      giverOf: (side, name) => giverOf(resources, side, name),
    }),
  );
  const pod = (): Bounded => ({
    requests: podAmounts(spec, 'requests', (name) => COMPUTE.includes(name)),
    limits: podAmounts(spec, 'limits', (name) => COMPUTE.includes(name)),
    noun: 'pod',
    fieldOf: (side, name) => fieldOfAmount(spec, side, name),
    giverOf: (side, name) =>
      amountIn(spec.resources?.[side], name)
        ? undefined
        : containers.flatMap((one) => one.giverOf?.(side, name) ?? [])[0],
  });
  // A request above its limit is refused before any bound is looked at, and is a finding already.
  const isMoot = (name: string): boolean => containers.some((one) => isAboveLimit(one, name));
  const findings = ranges.flatMap((range) => [
    ...itemsOf(range, 'Container').flatMap((item) =>
      containers.flatMap((one) => breaches(one, item, range, (name) => isAboveLimit(one, name))),
    ),
    ...itemsOf(range, 'Pod').flatMap((item) => breaches(pod(), item, range, (name) => isUnknown(name) || isMoot(name))),
  ]);
  return distinctBy(findings, ({ field }) => formatPath(field));
}

function isAboveLimit({ requests, limits }: Bounded, name: string): boolean {
  const limit = amountIn(limits, name);
  return limit !== undefined && nanosOf(amountIn(requests, name)) > nanosOf(limit);
}

export function claimOutOfBounds({ spec }: core.PersistentVolumeClaim, ranges: readonly Range[]): Finding[] {
  const claim: Bounded = {
    requests: spec.resources.requests,
    noun: 'claim',
    fieldOf: (side, name) => ['spec', 'resources', side, { key: name }],
  };
  return ranges.flatMap((range) =>
    allDoubted(
      itemsOf(range, 'PersistentVolumeClaim').flatMap(({ min, max }) => breaches(claim, { min, max }, range)),
      range.doubt,
    ),
  );
}

function breaches(
  bounded: Bounded,
  { min, max, maxLimitRequestRatio }: core.LimitRangeItem,
  range: Range,
  isSkipped?: (name: string) => boolean,
): Finding[] {
  const known = (bounds?: Amounts): [string, string][] => knownAmounts(bounds).filter(([name]) => !isSkipped?.(name));
  return [
    ...known(min).map(([name, bound]) => beyond(bounded, name, 'at least', bound, range)),
    ...known(max).map(([name, bound]) => beyond(bounded, name, 'at most', bound, range)),
    ...known(maxLimitRequestRatio).map(([name, bound]) => beyondRatio(bounded, name, bound, range)),
  ].filter((finding) => finding !== undefined);
}

function beyond(
  bounded: Bounded,
  name: string,
  way: 'at least' | 'at most',
  bound: string,
  range: Range,
): Finding | undefined {
  const isMax = way === 'at most';
  const rule = `${describeRange(range)} ${isMax ? 'allows' : 'demands'} ${way} ${bound} for a ${bounded.noun}`;
  const sides: Side[] = isMax && bounded.noun !== 'claim' ? ['limits', 'requests'] : ['requests', 'limits'];
  for (const [rank, side] of sides.entries()) {
    const amount = amountIn(bounded[side], name);
    const field = bounded.fieldOf(side, name);
    if (amount === undefined) {
      if (rank === 0)
        return required(field, `there is no ${name} ${NOUNS[side]}, but ${rule}; set one of ${way} ${bound}`);
    } else if (isMax ? nanosOf(amount) > nanosOf(bound) : nanosOf(amount) < nanosOf(bound)) {
      const fix = `${isMax ? 'lower' : 'raise'} it, or change the LimitRange`;
      return forbidden(field, `${describeAmount(bounded, side, name)}, but ${rule}; ${fix}`);
    }
  }
  return undefined;
}

function beyondRatio(bounded: Bounded, name: string, ratio: string, range: Range): Finding | undefined {
  const times = Number(nanosOf(ratio) / NANOS_PER_MILLI) / 1000;
  const rule = `${describeRange(range)} allows a ${bounded.noun} a limit of at most ${times} times its request`;
  const millisOf = (side: Side): bigint => nanosOf(amountIn(bounded[side], name)) / NANOS_PER_MILLI;
  for (const side of ['requests', 'limits'] as const)
    if (millisOf(side) === 0n)
      return required(bounded.fieldOf(side, name), `${rule}, so it needs a ${name} ${NOUNS[side]} above 0; set one`);
  // The server compares in floating point, and so refuses some ratios that are exactly the largest.
  const allowed = nanosOf(ratio) / NANOS_PER_MILLI;
  if ((Number(millisOf('limits')) / Number(millisOf('requests'))) * 1000 <= Number(allowed)) return undefined;
  const notation = parseQuantity(amountIn(bounded.requests, name) ?? '')?.notation ?? 'decimal';
  const most = (millisOf('requests') * allowed) / 1000n;
  const way = most >= millisOf('limits') ? 'below' : 'to';
  const fix = `lower the limit ${way} ${formatQuantity({ nanos: most * NANOS_PER_MILLI, notation })}, or raise the request`;
  const amounts = `${describeAmount(bounded, 'limits', name)} and ${describeAmount(bounded, 'requests', name)}`;
  const isDefault = bounded.giverOf?.('limits', name) && !bounded.giverOf('requests', name);
  return forbidden(bounded.fieldOf(isDefault ? 'requests' : 'limits', name), `${amounts}, but ${rule}; ${fix}`);
}

function describeAmount(bounded: Bounded, side: Side, name: string): string {
  const giver = bounded.giverOf?.(side, name);
  const amount = amountIn(bounded[side], name);
  if (bounded.noun === 'pod')
    return `the pod's ${name} ${side} come to ${amount}${giver ? ` (with the default of ${describeRange(giver)})` : ''}`;
  return `the ${name} ${NOUNS[side]} is ${amount}${giver ? ` (the default of ${describeRange(giver)})` : ''}`;
}
