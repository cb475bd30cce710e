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
  namedIfSeveral,
  portNumber,
  protocol,
  qualifiedName,
  required,
  shape,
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

const addresses: Check<core.EndpointAddress[]> = each(
  shape({
    ip: required(firstOf(reachableIp, ifFeature('warnsOfAllIpSpellings', spelling))),
    hostname: dnsLabel,
    nodeName: dnsSubdomain,
  }),
);

const ports: Check<core.EndpointPort[]> = about(
  subjects.ports,
  each(shape({ name: dnsLabel, port: required(portNumber), protocol, appProtocol: qualifiedName })),
  namedIfSeveral,
);

const subset: Check<core.EndpointSubset> = shape(
  { addresses, notReadyAddresses: addresses, ports },
  atLeastOneOf('addresses', 'notReadyAddresses'),
);

export const endpoints: Check<core.Endpoints> = shape({ subsets: each(subset) });
