// All the findings that follow from the sums of one quota, worked out once for every object that asks.
import { doubted } from '../../../../object/finding.js';
import { distinctBy, groupBy } from '../../../../object/maps.js';
import type { Witness } from '../../../../object/rule.js';
import { consumersOf } from './consumers.js';
import { excessOf, OF_THE_QUOTA, type Verdict } from './excess.js';
import type { Fact } from './facts.js';
import type { Quota } from './quota.js';
import { shortagesOf } from './surge.js';
import { eachOf, sum, tallyOf } from './tally.js';

const MAY_NOT_MEET =
  'these objects come from several overlays, which may be for different clusters; name the clusters with "sets" in the config';

/** Of the errors about one resource. Each is of a variant of its own. */
const MAX_ERRORS = 5;
/** For each resource. Each is summed with all that the variants share, so the time would grow with the product. */
const MAX_VARIANTS = 20;

/** By the print of the question that each answers. */
export function verdictsOf(quota: Quota, witnesses: readonly Witness<Fact>[]): Map<string, Verdict[]> {
  const variants = groupBy(witnesses, ({ variant }) => variant);
  const shared = variants.get(undefined) ?? [];
  variants.delete(undefined);
  const together = ofOneCluster(quota, witnesses);
  if (variants.size < 2) return groupBy(together, ({ print }) => print);

  const judged = largestAmong([...variants.values()], quota);
  const apart = judged.flatMap((own) => ofOneCluster(quota, [...shared, ...own]));
  const ofAll = ofOneCluster(quota, shared).filter(isError);
  const possible = together.filter(isError).map((one) => ({ ...one, finding: doubted(one.finding, MAY_NOT_MEET) }));
  const told = Object.keys(quota.hard).flatMap((resource) => {
    const among = (verdicts: readonly Verdict[]): Verdict[] =>
      distinctBy(
        verdicts.filter((one) => one.resource === resource),
        ({ print }) => print,
      );
    const errors = apart.filter((one) => isError(one) && one.resource === resource);
    // What no variant cures is one fault of the objects that they share.
    if (errors.length === judged.length && among(ofAll).length > 0) return among(ofAll);
    return errors.length > 0 ? among(errors).slice(0, MAX_ERRORS) : among([...apart, ...possible]).slice(0, 1);
  });
  return groupBy(told, ({ print }) => print);
}

function largestAmong(variants: readonly Witness<Fact>[][], { hard }: Quota): Witness<Fact>[][] {
  const largest = Object.keys(hard).flatMap((resource) => {
    const amountOf = ({ fact: { share } }: Witness<Fact>): bigint =>
      share ? eachOf(share, resource) * BigInt(share.count) : 0n;
    const sized = variants.map((own) => ({ own, size: sum(own.map(amountOf)) }));
    return sized.sort((a, b) => Number(b.size - a.size)).slice(0, MAX_VARIANTS);
  });
  const chosen = new Set(largest.map(({ own }) => own));
  // An autoscaler has no amount, but may multiply that of a workload which they share.
  const scaling = variants.filter((own) => own.some(({ fact }) => fact.scaler)).slice(0, MAX_VARIANTS);
  return variants.filter((own) => chosen.has(own) || scaling.includes(own));
}

const isError = ({ finding }: Verdict): boolean => !finding.isUncertain;

function ofOneCluster(quota: Quota, witnesses: readonly Witness<Fact>[]): Verdict[] {
  const consumers = consumersOf(witnesses);
  const tallies = Object.keys(quota.hard).map((resource) => tallyOf(quota, resource, consumers));
  const excesses = tallies.flatMap((tally) => excessOf(quota, tally) ?? []);
  // Where the pods themselves do not fit, it is no news that more would not.
  const isOver = tallies.some(
    ({ resource, total, hard }) =>
      total.likely > hard && excesses.some((one) => one.resource === resource && one.print !== OF_THE_QUOTA),
  );
  return isOver ? excesses : [...excesses, ...shortagesOf(quota, tallies)];
}
