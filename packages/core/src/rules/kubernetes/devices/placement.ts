// The nodes that can reach the devices of a ResourceSlice.
import type { core, resource } from '../../../release/types.js';
import {
  all,
  type Check,
  dnsSubdomain,
  each,
  exactlyOneOf,
  firstOf,
  forbidden,
  immutable,
  shape,
  when,
} from '../checks/index.js';
import { nodeSelector } from '../fields/node-selector.js';

const WAYS = ['nodeName', 'nodeSelector', 'allNodes'] as const;

const oneTerm: Check<core.NodeSelector> = ({ nodeSelectorTerms = [] }, site) => {
  if (nodeSelectorTerms.length !== 1)
    site.at('nodeSelectorTerms').invalid(`the selector has ${nodeSelectorTerms.length} terms, but must have just one`);
};

const onlyTrue: Check<boolean> = (value, site) => {
  if (!value) site.invalid('the value can only be true; remove the field instead');
};

const ofSlice: Check<resource.ResourceSliceSpec> = firstOf(
  shape({
    nodeName: all(dnsSubdomain, immutable),
    nodeSelector: firstOf(nodeSelector, oneTerm),
    allNodes: onlyTrue,
    perDeviceNodeSelection: onlyTrue,
  }),
  when(
    ({ perDeviceNodeSelection }, { release }) => perDeviceNodeSelection || release.has('DRAPartitionableDevices'),
    exactlyOneOf(...WAYS, 'perDeviceNodeSelection'),
    exactlyOneOf(...WAYS),
  ),
);

/** Unlike that of a slice, a device's selector may have several terms. */
const ofDevice: Check<resource.Device> = firstOf(
  shape({ nodeName: dnsSubdomain, nodeSelector, allNodes: onlyTrue }),
  exactlyOneOf(...WAYS),
);

const leftToSlice = forbidden(`unless the slice's "perDeviceNodeSelection" is true`);

export const placement: Check<resource.ResourceSliceSpec> = all(
  ofSlice,
  when(
    ({ perDeviceNodeSelection }) => perDeviceNodeSelection,
    shape({ devices: each(ofDevice) }),
    shape({ devices: each(shape({ nodeName: leftToSlice, nodeSelector: leftToSlice, allNodes: leftToSlice })) }),
  ),
);
