// The capacity of a device, and the policy by which several claims consume it.
import { NANOS_PER_UNIT, nanosOf } from '../../../object/quantity.js';
import type { resource } from '../../../release/types.js';
import {
  all,
  atMostOneOf,
  type Check,
  each,
  eachEntry,
  firstOf,
  forbidden,
  ifChanged,
  ifFeature,
  isSet,
  maxItems,
  required,
  shape,
  unique,
  when,
} from '../checks/index.js';
import { inUnits, isAbove, type Shares, within } from './amounts.js';
import { rangeOf } from './capacity-range.js';
import { attributeName } from './names.js';

type Policy = resource.CapacityRequestPolicy;

const distinctAmounts: Check<string[]> = ifFeature(
  'DRAFractionalCapacityRange',
  unique((amount) => `the amount ${amount}`, { identify: nanosOf }),
  unique((amount) => `the amount ${amount}, rounded up to a whole number,`, {
    identify: (amount) => inUnits(amount, NANOS_PER_UNIT),
  }),
);

const ascending: Check<string[]> = (amounts, site) => {
  for (const [index, amount] of amounts.entries()) {
    const previous = amounts[index - 1] ?? amount;
    if (isAbove(previous, amount)) site.at(index).invalid(`${amount} comes after ${previous}; sort from least to most`);
  }
};

function valuesOf({ total, preset }: Shares): Check<string[]> {
  return all(maxItems(10), distinctAmounts, ascending, each(within(total)), (amounts, site) => {
    if (amounts.length > 0 && !amounts.some((amount) => nanosOf(amount) === nanosOf(preset)))
      site.invalid(`the default, ${preset}, is not among the values; add it, or choose one of them`);
  });
}

const completePolicy: Check<Policy> = firstOf(
  atMostOneOf('validValues', 'validRange'),
  when(
    ({ validValues, validRange }) => validRange || isSet(validValues),
    shape({ default: required(undefined, 'it is what a request gets that names no amount') }),
  ),
);

const consumable: Check<resource.DeviceCapacity> = ({ value: total = '0', requestPolicy }, site) => {
  if (!requestPolicy) return;
  const shares = { total, preset: requestPolicy.default ?? '0' };
  const amounts = shape<Policy>({ validValues: valuesOf(shares), validRange: rangeOf(shares) });
  firstOf<Policy>(completePolicy, amounts)(requestPolicy, site.at('requestPolicy'));
};

function eachCapacity(value: Check<resource.DeviceCapacity>): Check<resource.Device> {
  const check = eachEntry<resource.DeviceCapacity>({ key: attributeName, value });
  return shape({ capacity: ifFeature('skipsUnchangedDeviceCapacity', ifChanged(check), check) });
}

export const capacities: Check<resource.Device> = when(
  ({ allowMultipleAllocations }) => allowMultipleAllocations,
  eachCapacity(consumable),
  eachCapacity(shape({ requestPolicy: forbidden('unless "allowMultipleAllocations" is true') })),
);
