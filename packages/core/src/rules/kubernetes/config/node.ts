import { parseCidr } from '../../../object/ip.js';
import type { core } from '../../../release/types.js';
import {
  all,
  type Check,
  deprecated,
  each,
  evenIfAbsent,
  firstOf,
  ifFeature,
  immutable,
  immutableBecause,
  isSet,
  positive,
  shape,
} from '../checks/index.js';
import { resourceAmounts } from '../fields/resources.js';
import { cidr, cidrSpelling } from '../network/ip-fields.js';
import { nodeAnnotations } from './node-annotations.js';
import { taints } from './taints.js';

const fixed = immutableBecause('once it is set');

const setOnce: Check<unknown> = evenIfAbsent((value, site, old) => {
  if (isSet(old)) fixed(value, site, old);
});

const onePerFamily: Check<string[]> = (ranges, site) => {
  if (new Set(ranges.map((range) => parseCidr(range)?.address.family)).size < ranges.length)
    site.invalid('a node has at most one IPv4 and one IPv6 range; remove the others');
};

const spec: Check<core.NodeSpec> = shape({
  taints,
  podCIDRs: all(firstOf(each(cidr), onePerFamily, setOnce), ifFeature('warnsOfAllIpSpellings', each(cidrSpelling))),
  providerID: setOnce,
  externalID: firstOf(immutable, deprecated('nothing reads it, so remove it')),
});

/** Unlike most kinds, a node is created with its status. */
const status: Check<core.NodeStatus> = shape(
  { nodeInfo: shape({ swap: shape({ capacity: positive }) }) },
  firstOf(shape({ capacity: resourceAmounts }), shape({ allocatable: resourceAmounts })),
);

export const node: Check<core.Node> = all(nodeAnnotations, shape({ spec, status }));
