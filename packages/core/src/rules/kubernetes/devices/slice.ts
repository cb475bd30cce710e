// ResourceSlice.
import { show } from '../../../object/show.js';
import type { resource } from '../../../release/types.js';
import {
  all,
  type Check,
  distinct,
  each,
  firstOf,
  ifFeature,
  immutable,
  isSet,
  maxItems,
  nonNegative,
  oneOf,
  positive,
  required,
  shape,
  uniqueBy,
} from '../checks/index.js';
import { listIn } from './attributes.js';
import { counterSets, partitions } from './counters.js';
import { device } from './device.js';
import { driverName, poolName } from './names.js';
import { placement } from './placement.js';

const MAX_ADVANCED_DEVICES = 64;

const lowerCase: Check<string> = (name, site) => {
  if (name !== name.toLowerCase())
    site.dubious(`${show(name)} has capitals, but a driver's name should be in lower case`);
};

function isAdvanced({ taints, consumesCounters, attributes = {} }: resource.Device): boolean {
  return isSet(taints) || isSet(consumesCounters) || Object.values(attributes).some(listIn);
}

const fewAdvancedDevices: Check<resource.Device[]> = (devices, site) => {
  if (devices.length > MAX_ADVANCED_DEVICES && devices.some(isAdvanced))
    site.tooMany(
      `the slice has ${devices.length} devices, but at most ${MAX_ADVANCED_DEVICES} are allowed if one has taints, counters or a list as an attribute`,
    );
};

/** A device's old version is the one of the same name. */
const eachDevice: Check<resource.Device[]> = (devices, site, old = []) => {
  const byName = new Map(old.map((one) => [one.name, one]));
  for (const [index, one] of devices.entries()) device(one, site.child(index), byName.get(one.name));
};

const noLonePrepare: Check<string[]> = (operations, site) => {
  if (
    operations.includes('NodePrepareResources') &&
    !operations.includes('NodeUnprepareResources') &&
    !operations.includes('*')
  )
    site.invalid('"NodePrepareResources" can only be skipped with "NodeUnprepareResources"; add that');
};

const spec: Check<resource.ResourceSliceSpec> = shape(
  {
    driver: firstOf(required(driverName), immutable, ifFeature('warnsOfDriverNameCase', lowerCase)),
    pool: shape({
      name: firstOf(required(poolName), immutable),
      generation: nonNegative,
      resourceSliceCount: required(positive),
    }),
    devices: all(
      firstOf(maxItems(128), ifFeature('extendsDeviceTaints', fewAdvancedDevices)),
      uniqueBy('name'),
      eachDevice,
    ),
    sharedCounters: counterSets,
    skipNodeOperations: all(
      distinct,
      each(oneOf('NodePrepareResources', 'NodeUnprepareResources', '*')),
      noLonePrepare,
    ),
  },
  placement,
  partitions,
);

export const slice: Check<resource.ResourceSlice> = shape({ spec });
