// The settings that only a Service of type LoadBalancer has.
import { parseIp } from '../../../object/ip.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { hasHealthCheck, isLoadBalancer } from '../../../schema/built-in/defaults/service-traits.js';
import {
  all,
  type Check,
  each,
  firstOf,
  forbidden,
  immutable,
  immutableBecause,
  isSet,
  qualifiedName,
  shape,
  unlessFeature,
  unlessStored,
  when,
} from '../checks/index.js';
import { subjects } from '../subjects.js';
import { cidrSpelling, ipSpelling, lenientCidr, unambiguousCidr } from './ip-fields.js';

type Spec = core.ServiceSpec;

const SOURCE_RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const OTHER_TYPE = 'unless the type is "LoadBalancer"';

const sourceRange: Check<string> = all(
  lenientCidr,
  unlessStored(
    ({ spec }: core.Service) => spec.loadBalancerSourceRanges?.map((range) => range.trim()) ?? [],
    unambiguousCidr,
  ),
);

const paddedCidr: Check<string> = (text, site) => sourceRange(text.trim(), site);

const unpadded: Check<string> = (text, site) => {
  if (text !== text.trim()) site.dubious(`${show(text)} has space around it; remove that`);
};

const readableIp: Check<string> = (text, site) => {
  if (!parseIp(text)) site.dubious(`${show(text)} is not an IP address, such as 10.0.0.1 or fd00::1`);
};

const keepsHealthCheckPort: Check<Spec> = ({ healthCheckNodePort }, site, old) => {
  if (!healthCheckNodePort || !old || !hasHealthCheck(old)) return;
  const here = site.at('healthCheckNodePort').about(subjects.immutable);
  if (old.healthCheckNodePort) immutable(healthCheckNodePort, here, old.healthCheckNodePort);
  else
    here.forbidden(
      `the existing Service was allocated this port, which cannot change to ${healthCheckNodePort}; remove it`,
    );
};

const spec: Check<Spec> = shape(
  { loadBalancerIP: all(ipSpelling, unlessFeature('warnsOfAllIpSpellings', readableIp)) },
  when(
    isLoadBalancer,
    shape(
      {
        loadBalancerClass: qualifiedName,
        loadBalancerSourceRanges: each(
          firstOf(paddedCidr, cidrSpelling, unlessFeature('warnsOfAllIpSpellings', unpadded)),
        ),
      },
      when(
        (_spec, _site, old) => old && isLoadBalancer(old),
        shape({ loadBalancerClass: immutableBecause('while the type is "LoadBalancer"') }),
      ),
    ),
    shape({
      allocateLoadBalancerNodePorts: forbidden(OTHER_TYPE),
      loadBalancerClass: forbidden(OTHER_TYPE),
      loadBalancerSourceRanges: forbidden(OTHER_TYPE),
    }),
  ),
  when(
    hasHealthCheck,
    keepsHealthCheckPort,
    shape({ healthCheckNodePort: forbidden(`${OTHER_TYPE} and externalTrafficPolicy is "Local"`) }),
  ),
);

/** The field loadBalancerSourceRanges replaced this annotation, and wins over it. */
const sourceRangesAnnotation: Check<core.Service> = (service, site, old) => {
  const ranges = service.metadata.annotations?.[SOURCE_RANGES];
  if (ranges === undefined || isSet(service.spec.loadBalancerSourceRanges)) return;
  const here = site.at('metadata', 'annotations', { key: SOURCE_RANGES });
  if (!isLoadBalancer(service.spec)) here.forbidden(`this annotation cannot be set ${OTHER_TYPE}; remove it`);
  else if (ranges.trim()) {
    const check =
      ranges === old?.metadata.annotations?.[SOURCE_RANGES] ? lenientCidr : all<string>(lenientCidr, unambiguousCidr);
    for (const range of ranges.split(',')) check(range.trim(), here);
  }
};

export const loadBalancer: Check<core.Service> = shape({ spec }, sourceRangesAnnotation);
