// Partitionable devices: the counters that a slice shares, and what its devices consume of them.
import { show } from '../../../object/show.js';
import type { resource } from '../../../release/types.js';
import {
  all,
  type Check,
  distinct,
  dnsLabel,
  each,
  eachEntry,
  firstOf,
  ifFeature,
  isSet,
  maxItems,
  required,
  type Site,
  shape,
  uniqueBy,
} from '../checks/index.js';
import { declaredAttributeName } from './names.js';

type Spec = resource.ResourceSliceSpec;

const MAX_COUNTERS = 32;

const counters: Check<Record<string, resource.Counter>> = required(
  all(ifFeature('separatesCounterSets', maxItems(MAX_COUNTERS)), eachEntry({ key: dnsLabel })),
);

export const counterSets: Check<resource.CounterSet[]> = all(
  ifFeature('separatesCounterSets', maxItems(8), (sets, site) => checkTotal(sets, MAX_COUNTERS, site)),
  uniqueBy('name'),
  each(shape({ name: required(dnsLabel), counters })),
);

export const consumptions: Check<resource.DeviceCounterConsumption[]> = all(
  ifFeature('separatesCounterSets', maxItems(2), (sets, site) => checkTotal(sets, MAX_COUNTERS, site)),
  uniqueBy('counterSet'),
  each(
    shape({
      counterSet: required(ifFeature('separatesCounterSets', dnsLabel)),
      counters,
      compatibilityGroups: all(maxItems(2), distinct, each(dnsLabel)),
    }),
  ),
);

function checkTotal(sets: Pick<resource.CounterSet, 'counters'>[], limit: number, site: Site): void {
  const count = sets.reduce((sum, set) => sum + Object.keys(set.counters ?? {}).length, 0);
  if (count > limit) site.invalid(`${show(site.name)} has ${count} counters in all, but at most ${limit} are allowed`);
}

/** Even an empty list counts. */
const countersOrDevices: Check<Spec> = ({ sharedCounters, devices }, site) => {
  if (sharedCounters && devices)
    site
      .at('sharedCounters')
      .invalid('a slice has either "devices" or "sharedCounters"; move the counters to another slice of the pool');
};

const countersOfSameSlice: Check<Spec> = ({ sharedCounters = [], devices = [] }, site) => {
  const shared = new Map(sharedCounters.map((set) => [set.name, set.counters ?? {}]));
  const defined: Check<resource.DeviceCounterConsumption> = ({ counterSet, counters: consumed = {} }, here) => {
    const known = shared.get(counterSet);
    if (!known && counterSet) here.at('counterSet').invalid(`the slice has no counter set ${show(counterSet)}`);
    for (const key of Object.keys(consumed))
      if (known && !Object.hasOwn(known, key))
        here.at('counters', { key }).invalid(`the set ${show(counterSet)} has no counter ${show(key)}`);
  };
  each<resource.Device>(shape({ consumesCounters: each(defined) }))(devices, site.at('devices'));
  checkTotal(
    devices.flatMap((device) => device.consumesCounters ?? []),
    1024,
    site.at('devices'),
  );
};

const typedPartitions: Check<Spec> = ({ partitionTypeAttribute: key, driver, devices = [] }, site) => {
  if (key === undefined) return;
  if (!devices.some((device) => isSet(device.consumesCounters)))
    return site.at('partitionTypeAttribute').invalid('no device of the slice consumes counters; remove this');
  // An attribute with no domain is in that of the driver.
  const bare = key.startsWith(`${driver}/`) ? key.slice(`${driver}/`.length) : key;
  for (const [index, { consumesCounters, attributes = {} }] of devices.entries()) {
    if (!isSet(consumesCounters) || (attributes[key] ?? attributes[bare])?.string !== undefined) continue;
    site
      .at('devices', index, 'attributes', { key })
      .required(
        `the device consumes counters, so it needs a string in ${show(key)}, the slice's partitionTypeAttribute`,
      );
  }
};

export const partitions: Check<Spec> = all(
  ifFeature('separatesCounterSets', countersOrDevices, countersOfSameSlice),
  firstOf(shape({ partitionTypeAttribute: declaredAttributeName }), typedPartitions),
);
