import { type Defaults, drop, dropUnless, fill, inTurn } from './defaulter.js';
import { defaultServicePort, defaultServiceSpec } from './service.js';

export const NETWORK_DEFAULTS: Defaults = {
  'core.v1.ServicePort': defaultServicePort,
  'core.v1.ServiceSpec': inTurn(dropUnless('ServiceTrafficDistribution', 'trafficDistribution'), defaultServiceSpec),
  'core.v1.EndpointPort': fill({ protocol: 'TCP' }),
  // Only the beta version of the API could write it.
  'discovery.v1.Endpoint': drop('deprecatedTopology'),
  'discovery.v1.EndpointHints': dropUnless('PreferSameTrafficDistribution', 'forNodes'),
  'discovery.v1.EndpointPort': fill({ name: '', protocol: 'TCP' }),
  'networking.v1.IngressClassParametersReference': fill({ scope: 'Cluster' }),
  'networking.v1.NetworkPolicyPort': fill({ protocol: 'TCP' }),
  'networking.v1.NetworkPolicySpec': (spec) => {
    if (!spec.policyTypes?.length) spec.policyTypes = spec.egress?.length ? ['Ingress', 'Egress'] : ['Ingress'];
  },
};
