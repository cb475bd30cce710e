import type { core } from '../../../release/types.js';
import {
  about,
  atLeastOneOf,
  type Check,
  dnsLabel,
  dnsSubdomain,
  each,
  firstOf,
  ifFeature,
  isSame,
  namedIfSeveral,
  portNumber,
  protocol,
  qualifiedName,
  required,
  shape,
  unambiguousIp,
  when,
  where,
} from '../checks/index.js';
import { subjects } from '../subjects.js';
import { ipSpelling, reachableIp } from './ip-fields.js';

const MANAGED_BY = 'endpoints.kubernetes.io/managed-by';

/** The server does not warn its own controller, which only copies addresses. */
const spelling: Check<string> = where(
  ({ walk }) => (walk.object as core.Endpoints).metadata.labels?.[MANAGED_BY] !== 'endpoint-controller',
  ipSpelling,
);

const ports: Check<core.EndpointPort[]> = about(
  subjects.ports,
  each(shape({ name: dnsLabel, port: required(portNumber), protocol, appProtocol: qualifiedName })),
  namedIfSeveral,
);

function subsetsWith(...ipChecks: Check<string>[]): Check<core.EndpointSubset[]> {
  const ip = required<string>(firstOf(...ipChecks, ifFeature('warnsOfAllIpSpellings', spelling)));
  const addresses: Check<core.EndpointAddress[]> = each(shape({ ip, hostname: dnsLabel, nodeName: dnsSubdomain }));
  return each(
    shape({ addresses, notReadyAddresses: addresses, ports }, atLeastOneOf('addresses', 'notReadyAddresses')),
  );
}

/** Subsets that stay as they are may keep a spelling that has been refused since. */
export const endpoints: Check<core.Endpoints> = shape({
  subsets: when(
    (subsets, _site, old) => isSame(subsets, old),
    subsetsWith(reachableIp),
    subsetsWith(reachableIp, unambiguousIp),
  ),
});
