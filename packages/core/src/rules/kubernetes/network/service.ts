import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { hasClusterIp, isHeadless, takesOutsideTraffic } from '../../../schema/built-in/defaults/service-traits.js';
import {
  about,
  between,
  type Check,
  deprecated,
  each,
  firstOf,
  forbidden,
  ifFeature,
  isSet,
  labels,
  oneOf,
  required,
  shape,
  unambiguousIp,
  unlessStored,
  when,
} from '../checks/index.js';
import { needsGate } from '../needs-gate.js';
import { subjects } from '../subjects.js';
import { clusterIps, noClusterIps } from './cluster-ips.js';
import { subdomainWithOptionalDot } from './domain-names.js';
import { ipSpelling, reachableIp } from './ip-fields.js';
import { loadBalancer } from './load-balancer.js';
import { servicePorts } from './service-ports.js';

type Spec = core.ServiceSpec;

const TOPOLOGY_HINTS = 'service.kubernetes.io/topology-aware-hints';
const TOPOLOGY_MODE = 'service.kubernetes.io/topology-mode';
const ONE_DAY = 86_400;

const trafficPolicy = oneOf('Cluster', 'Local');

const topologyAnnotations: Check<Record<string, string>> = (
  { [TOPOLOGY_HINTS]: hints, [TOPOLOGY_MODE]: mode },
  site,
) => {
  if (hints === undefined) return;
  site.at({ key: TOPOLOGY_HINTS }).deprecated(`this annotation is deprecated; use ${TOPOLOGY_MODE}`);
  if (mode !== undefined && mode !== hints)
    site
      .at({ key: TOPOLOGY_MODE })
      .invalid(`the value is ${show(mode)}, but ${TOPOLOGY_HINTS} is ${show(hints)}; remove that older annotation`);
};

const alias: Check<Spec> = shape(
  {
    externalName: required(subdomainWithOptionalDot, 'a Service of type "ExternalName" is an alias for that host name'),
    externalIPs: ignored('when the type is "ExternalName"'),
  },
  noClusterIps,
);

const headless: Check<Spec> = shape({
  externalIPs: ignored('for a headless Service'),
  loadBalancerIP: ignored('for a headless Service'),
  sessionAffinity: when((affinity) => affinity === 'ClientIP', ignored('for a headless Service')),
});

const externalIp: Check<string> = firstOf(
  reachableIp,
  unlessStored(({ spec }: core.Service) => spec.externalIPs ?? [], unambiguousIp),
  ipSpelling,
);

const NEWER_DISTRIBUTIONS = ['PreferSameZone', 'PreferSameNode'];

const trafficDistribution: Check<string> = (value, site) => {
  const { release } = site;
  if (value === 'PreferClose') {
    if (release.has('warnsOfPreferClose'))
      site.deprecated('"PreferClose" is deprecated; use "PreferSameZone", which means the same');
  } else if (release.has('PreferSameTrafficDistribution')) oneOf('PreferClose', ...NEWER_DISTRIBUTIONS)(value, site);
  else if (NEWER_DISTRIBUTIONS.includes(value))
    site.notSupported(`${show(value)} ${needsGate('PreferSameTrafficDistribution', release)}`);
  else oneOf('PreferClose')(value, site);
};

const spec: Check<Spec> = shape(
  {
    selector: about(subjects.selector, labels),
    sessionAffinity: oneOf('ClientIP', 'None'),
    sessionAffinityConfig: shape({ clientIP: shape({ timeoutSeconds: between(1, ONE_DAY) }) }),
    externalIPs: each(externalIp),
    internalTrafficPolicy: trafficPolicy,
    trafficDistribution,
  },
  servicePorts,
  when(hasClusterIp, shape({ externalName: ignored('unless the type is "ExternalName"') }, clusterIps), alias),
  when(
    isHeadless,
    ifFeature('warnsOfHeadlessServiceFields', headless),
    when(
      hasClusterIp,
      ifFeature('warnsOfExternalIps', shape({ externalIPs: deprecated('use a load balancer or a Gateway') })),
    ),
  ),
  when(
    takesOutsideTraffic,
    shape({ externalTrafficPolicy: trafficPolicy }),
    shape({
      externalTrafficPolicy: forbidden(
        'unless the type is "NodePort" or "LoadBalancer", or "ClusterIP" with externalIPs',
      ),
    }),
  ),
);

/** The type decides what the other fields may be. */
export const service: Check<core.Service> = firstOf(
  shape({ spec: shape({ type: oneOf('ClusterIP', 'NodePort', 'LoadBalancer', 'ExternalName') }) }),
  shape({ metadata: shape({ annotations: topologyAnnotations }), spec }, loadBalancer),
);

function ignored(circumstance: string): Check<unknown> {
  return (value, site) => {
    if (isSet(value)) site.dubious(`${show(site.name)} has no effect ${circumstance}; remove it`);
  };
}
