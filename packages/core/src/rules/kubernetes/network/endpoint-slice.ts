import { parseIp } from '../../../object/ip.js';
import { show } from '../../../object/show.js';
import type { discovery } from '../../../release/types.js';
import {
  about,
  all,
  byField,
  type Check,
  dnsLabel,
  dnsSubdomain,
  each,
  firstOf,
  immutable,
  isSame,
  labelValue,
  maxItems,
  onCreate,
  oneOf,
  protocol,
  qualifiedName,
  required,
  shape,
  syntax,
  unambiguousIp,
  unique,
  uniqueBy,
  unlessEmpty,
  when,
  where,
} from '../checks/index.js';
import { subjects } from '../subjects.js';
import { domainName } from './domain-names.js';
import { ipSpelling, reachableIp, strictIp } from './ip-fields.js';

type Slice = discovery.EndpointSlice;

const MANAGED_BY = 'endpointslice.kubernetes.io/managed-by';
/** The server gives no warning to these controllers, which only copy addresses. */
const CONTROLLERS = ['endpointslice-controller.k8s.io', 'endpointslicemirroring-controller.k8s.io'];

const spelling: Check<string> = where(
  ({ release, walk }) =>
    release.has('warnsOfAllIpSpellings') &&
    !CONTROLLERS.includes((walk.object as Slice).metadata.labels?.[MANAGED_BY] ?? ''),
  ipSpelling,
);

const hints: Check<discovery.EndpointHints> = shape({
  forZones: all(
    maxItems(8),
    each(shape({ name: labelValue })),
    unique(({ name = '' }) => `the zone ${show(name)}`, { at: 'name' }),
  ),
  forNodes: all(maxItems(8), each(shape({ name: required(dnsSubdomain) })), uniqueBy('name')),
});

const endpoint: Check<discovery.Endpoint> = shape({
  addresses: required(maxItems(100)),
  hostname: dnsLabel,
  nodeName: dnsSubdomain,
  hints,
});

/** Any number passes as a port. */
const ports: Check<discovery.EndpointPort[]> = about(
  subjects.ports,
  maxItems(20_000),
  each(shape({ name: unlessEmpty(dnsLabel), protocol, appProtocol: qualifiedName })),
  unique(({ name }) => (name ? `the name ${show(name)}` : 'a port with no name'), {
    at: 'name',
    identify: ({ name }) => name,
  }),
);

export const endpointSlice: Check<Slice> = all(
  shape({
    addressType: firstOf(required(oneOf('IPv4', 'IPv6', 'FQDN')), immutable),
    endpoints: all(maxItems(1000), each(endpoint)),
    ports,
  }),
  byField('addressType', {
    IPv4: when(
      (slice, _site, old) => !keepsEndpoints(slice, old),
      eachAddress(reachableIp, ofFamily(4), unambiguousIp, spelling),
      eachAddress(reachableIp, ofFamily(4), spelling),
    ),
    IPv6: when(
      (slice, site, old) => site.release.has('validatesEndpointSliceIpv6Spelling') && !keepsEndpoints(slice, old),
      eachAddress(reachableIp, ofFamily(6), strictIp),
      eachAddress(reachableIp, ofFamily(6), spelling),
    ),
    FQDN: shape(
      { addressType: onCreate((_type, site) => site.deprecated('the type "FQDN" is deprecated; list IP addresses')) },
      eachAddress(domainName),
    ),
  }),
);

/** Such a slice may keep a spelling that has been refused since. */
function keepsEndpoints(slice: Slice, old: Slice | undefined): boolean {
  return old !== undefined && isSame(slice.endpoints, old.endpoints);
}

function eachAddress(...checks: Check<string>[]): Check<Slice> {
  return shape({ endpoints: each(shape({ addresses: each(firstOf(...checks)) })) });
}

function ofFamily(family: 4 | 6): Check<string> {
  return syntax((text) =>
    parseIp(text)?.family === family ? undefined : `is not an IPv${family} address, as addressType demands`,
  );
}
