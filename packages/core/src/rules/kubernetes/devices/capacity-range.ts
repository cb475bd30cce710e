// The range within which a request can consume a capacity.
import { NANOS_PER_UNIT, nanosOf } from '../../../object/quantity.js';
import { show } from '../../../object/show.js';
import type { resource } from '../../../release/types.js';
import { type Check, firstOf, ifFeature, positiveQuantity, required, shape, when } from '../checks/index.js';
import { inUnits, isAbove, type Shares, within } from './amounts.js';

type Range = resource.CapacityRequestPolicyRange;

const NANOS_PER_MILLI = 1_000_000n;

/** An older server takes a negative step, and fails as it divides by zero. */
const stepSize: Check<string> = ifFeature(
  'validatesCapacitySteps',
  positiveQuantity,
  when((step) => nanosOf(step) === 0n, positiveQuantity),
);

export function rangeOf(shares: Shares): Check<Range> {
  const { total, preset } = shares;
  const holdsDefault: Check<Range> = ({ min = '0', max }, site) => {
    if (isAbove(min, preset)) site.at('min').invalid(`${min} is more than the default, ${preset}`);
    if (max && isAbove(preset, max)) site.at('max').invalid(`${max} is less than the default, ${preset}`);
  };
  return firstOf(
    shape({ min: required(within(total)), max: within(total), step: stepSize }),
    holdsDefault,
    when(
      (range, { release }) =>
        release.has('DRAFractionalCapacityRange') &&
        amountsOf(range, shares).some((amount) => nanosOf(amount) % NANOS_PER_UNIT !== 0n),
      firstOf(inThousandths(shares), evenSteps(shares, NANOS_PER_MILLI)),
      firstOf(ifFeature('validatesCapacitySteps', inWholeUnits(shares)), evenSteps(shares, NANOS_PER_UNIT)),
    ),
  );
}

function amountsOf(range: Range, { preset }: Shares): string[] {
  return [preset, ...Object.values(range)];
}

function inThousandths(shares: Shares): Check<Range> {
  return (range, site) => {
    const unfit = amountsOf(range, shares).find(
      (amount) => nanosOf(amount) % NANOS_PER_MILLI !== 0n || inUnits(amount, NANOS_PER_MILLI) === undefined,
    );
    if (unfit) site.invalid(`a range with fractions is counted in thousandths, and ${unfit} is too fine or too large`);
  };
}

function inWholeUnits(shares: Shares): Check<Range> {
  return (range, site) => {
    const unfit = amountsOf(range, shares).find(
      (amount) => nanosOf(amount) < 0n || inUnits(amount, NANOS_PER_UNIT) === undefined,
    );
    if (unfit && range.step) site.invalid(`a range with a step must lie between 0 and 8Ei, but has ${unfit}`);
  };
}

function evenSteps({ total, preset }: Shares, unit: bigint): Check<Range> {
  return ({ min = '0', max, step }, site) => {
    if (!step) return;
    const here = site.at('step');
    if (nanosOf(min) + nanosOf(step) > nanosOf(total))
      here.invalid(`one step of ${step} from ${min} is more than the capacity, ${total}`);
    const [start, stride] = [inUnits(min, unit), inUnits(step, unit)];
    if (start === undefined || !stride) return;
    for (const [name, amount = min] of Object.entries({ default: preset, max }))
      if (((inUnits(amount, unit) ?? start) - start) % stride !== 0n)
        here.invalid(`steps of ${step} from ${min} do not reach ${show(name)}, which is ${amount}`);
  };
}
