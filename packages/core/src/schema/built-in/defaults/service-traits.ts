// What a Service's type and policies imply. Its defaults and its rules both go by these.
import type { core } from '../../../release/types.js';

type Trait = (spec: core.ServiceSpec) => boolean;

export const IP_FAMILIES: readonly string[] = ['IPv4', 'IPv6'];

export const isLoadBalancer: Trait = ({ type }) => type === 'LoadBalancer';

/** True of a headless Service too, whose address is "None". */
export const hasClusterIp: Trait = ({ type }) => type !== 'ExternalName';

export const isHeadless: Trait = ({ clusterIP }) => clusterIP === 'None';

export const hasNodePorts: Trait = ({ type }) => type === 'NodePort' || type === 'LoadBalancer';

export const hasHealthCheck: Trait = (spec) => isLoadBalancer(spec) && spec.externalTrafficPolicy === 'Local';

export const takesOutsideTraffic: Trait = (spec) =>
  hasNodePorts(spec) || (spec.type === 'ClusterIP' && Boolean(spec.externalIPs?.length));

/** Somebody else supplies its endpoints, so it may be of both IP families on any cluster. */
export const isBareName: Trait = (spec) => isHeadless(spec) && !spec.selector;
