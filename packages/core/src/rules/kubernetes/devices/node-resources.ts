// What a device takes of the resources of its node.
import { show } from '../../../object/show.js';
import type { resource } from '../../../release/types.js';
import { isHugePages } from '../../../schema/built-in/defaults/pod-resources.js';
import {
  atLeastOneOf,
  type Check,
  eachEntry,
  exactlyOneOf,
  firstOf,
  forbidden,
  nonNegativeQuantity,
  positiveQuantity,
  required,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import { isNative } from '../fields/resources.js';

const nativeName: Check<string> = syntax((name) =>
  isNative(name) ? undefined : 'is an extended resource, but must be one of the node, such as cpu or memory',
);

const allocatableName: Check<string> = syntax((name) =>
  name === 'cpu' || name === 'memory' || isHugePages(name) ? undefined : 'is not cpu, memory or hugepages-SIZE',
);

const oneMultiplier: Check<resource.NodeAllocatableMapping> = firstOf(
  exactlyOneOf('capacityKey', 'deviceMultiplier'),
  when(
    ({ capacityKey }) => capacityKey !== undefined,
    shape({ capacityMultiplier: required(positiveQuantity) }),
    shape({ deviceMultiplier: positiveQuantity, capacityMultiplier: forbidden('without a "capacityKey"') }),
  ),
);

const overhead: Check<resource.NodeAllocatableOverhead> = shape(
  { perPod: nonNegativeQuantity, perContainer: nonNegativeQuantity },
  atLeastOneOf('perPod', 'perContainer'),
);

/** No release has both fields. */
export const nodeResources: Check<resource.Device> = (device, site) => {
  if (!device.nodeAllocatableResourceMappings && !device.nodeAllocatableResources) return;
  const capacityKey: Check<string> = (key, here) => {
    if (!Object.hasOwn(device.capacity ?? {}, key)) here.notFound(`the device has no capacity ${show(key)}`);
  };
  shape<resource.Device>({
    nodeAllocatableResourceMappings: eachEntry({
      key: nativeName,
      value: shape({ allocationMultiplier: positiveQuantity, capacityKey }),
    }),
    nodeAllocatableResources: eachEntry({
      key: allocatableName,
      value: shape({ mapping: shape({ capacityKey }, oneMultiplier), overhead }, atLeastOneOf('mapping', 'overhead')),
    }),
  })(device, site);
};
