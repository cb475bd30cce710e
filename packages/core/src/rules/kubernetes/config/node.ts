import { parseCidr } from '../../../object/ip.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  all,
  type Check,
  deprecated,
  distinct,
  each,
  evenIfAbsent,
  firstOf,
  frozenWithout,
  ifFeature,
  immutable,
  immutableBecause,
  isSet,
  matching,
  maxItems,
  maxLength,
  positive,
  qualifiedName,
  shape,
} from '../checks/index.js';
import { resourceAmounts } from '../fields/resources.js';
import { cidrSpelling, lenientCidr, unambiguousCidr } from '../network/ip-fields.js';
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
  podCIDRs: all(
    firstOf(each(lenientCidr), onePerFamily, setOnce),
    each(firstOf(unambiguousCidr, ifFeature('warnsOfAllIpSpellings', cidrSpelling))),
  ),
  providerID: setOnce,
  externalID: firstOf(immutable, deprecated('nothing reads it, so remove it')),
  podPreemptionPolicy: shape(
    { disableResizePreemption: all(maxItems(20), each(qualifiedName), distinct) },
    frozenWithout('InPlacePodVerticalScalingSchedulerPreemption'),
  ),
});

const sorted: Check<string[]> = (names, site) => {
  for (const [index, name] of names.entries()) {
    const previous = names[index - 1] ?? '';
    if (name < previous)
      site.at(index).invalid(`the list must be sorted, so ${show(name)} belongs before ${show(previous)}`);
  }
};

const declaredFeatures: Check<string[]> = all(
  each(
    maxLength(253),
    matching(/^[A-Z][a-zA-Z\d]*(?:\/[a-zA-Z][a-zA-Z\d]*)*$/, 'a name such as Feature or Feature/part'),
  ),
  firstOf(distinct, sorted),
);

/** Unlike most kinds, a node is created with its status. */
const status: Check<core.NodeStatus> = shape(
  { nodeInfo: shape({ swap: shape({ capacity: positive }) }), declaredFeatures },
  firstOf(shape({ capacity: resourceAmounts }), shape({ allocatable: resourceAmounts })),
);

export const node: Check<core.Node> = all(nodeAnnotations, shape({ spec, status }));
