// The kinds in which a cluster keeps its ranges for Services, and the addresses that it has handed out.
import { parseCidr } from '../../../object/ip.js';
import type { networking } from '../../../release/types.js';
import {
  type Check,
  dnsSubdomain,
  each,
  firstOf,
  immutable,
  maxItems,
  pathSegment,
  required,
  shape,
  unique,
} from '../checks/index.js';
import { strictCidr } from './ip-fields.js';

const parentRef: Check<networking.ParentReference> = shape({
  group: dnsSubdomain,
  resource: required(pathSegment),
  namespace: pathSegment,
  name: required(pathSegment),
});

export const allocatedAddress: Check<networking.IPAddress> = shape({
  spec: shape({ parentRef: firstOf(required(parentRef), immutable) }),
});

/** A range of the other family may be added. */
const keepsRanges: Check<string[]> = (ranges, site, old = []) => immutable(ranges.slice(0, old.length), site, old);

const cidrs: Check<string[]> = firstOf(
  required(maxItems(2)),
  each(strictCidr),
  unique((range) => `an IPv${parseCidr(range)?.address.family} range`),
  keepsRanges,
);

export const serviceCidr: Check<networking.ServiceCIDR> = shape({ spec: shape({ cidrs }) });
