// All the findings that follow from the sums of one quota, worked out once for every object that asks.
import { doubted } from '../../../../object/finding.js';
import { distinctBy, groupBy } from '../../../../object/maps.js';
import type { Witness } from '../../../../object/rule.js';
import { consumersOf } from './consumers.js';
import { excessOf, OF_THE_QUOTA, type Verdict } from './excess.js';
import type { Fact } from './facts.js';
import type { Quota } from './quota.js';
import { shortagesOf } from './surge.js';
import { tallyOf } from './tally.js';

const MAY_NOT_MEET =
  'these objects come from several overlays, which may be for different clusters; name the clusters with "sets" in the config';

/** By the print of the question that each answers. */
export function verdictsOf(quota: Quota, witnesses: readonly Witness<Fact>[]): Map<string, Verdict[]> {
  const { undefined: shared = [], ...rest } = Object.fromEntries(groupBy(witnesses, ({ variant }) => `${variant}`));
  const variants = Object.values(rest);
  const together = ofOneCluster(quota, witnesses);
  if (variants.length < 2) return groupBy(together, ({ print }) => print);

  const apart = variants.flatMap((own) => ofOneCluster(quota, [...shared, ...own]));
  const told = new Set(apart.map(({ resource }) => resource));
  const possible = together
    .filter(({ resource, finding }) => !told.has(resource) && !finding.isUncertain)
    .map((one) => ({ ...one, finding: doubted(one.finding, MAY_NOT_MEET) }));
  return groupBy(
    distinctBy([...apart, ...possible], ({ print, resource }) => `${resource} ${print}`),
    ({ print }) => print,
  );
}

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
