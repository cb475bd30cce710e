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

/** Of the errors about one resource. Each is of a variant of its own. */
const MAX_ERRORS = 5;

/** By the print of the question that each answers. */
export function verdictsOf(quota: Quota, witnesses: readonly Witness<Fact>[]): Map<string, Verdict[]> {
  const variants = groupBy(witnesses, ({ variant }) => variant);
  const shared = variants.get(undefined) ?? [];
  variants.delete(undefined);
  const together = ofOneCluster(quota, witnesses);
  if (variants.size < 2) return groupBy(together, ({ print }) => print);

  const apart = [...variants.values()].flatMap((own) => ofOneCluster(quota, [...shared, ...own]));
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
    if (errors.length === variants.size && among(ofAll).length > 0) return among(ofAll);
    return errors.length > 0 ? among(errors).slice(0, MAX_ERRORS) : among([...apart, ...possible]).slice(0, 1);
  });
  return groupBy(told, ({ print }) => print);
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
