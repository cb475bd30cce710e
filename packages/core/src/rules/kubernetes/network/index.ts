import type { KindChecks } from '../checks/index.js';
import { allocatedAddress, serviceCidr } from './allocation.js';
import { endpointSlice } from './endpoint-slice.js';
import { endpoints } from './endpoints.js';
import { ingress } from './ingress.js';
import { ingressClass } from './ingress-class.js';
import { networkPolicy } from './network-policy.js';
import { service } from './service.js';

export const NETWORK_KINDS: KindChecks = {
  'v1 Service': service,
  'v1 Endpoints': endpoints,
  'discovery.k8s.io/v1 EndpointSlice': endpointSlice,
  'networking.k8s.io/v1 Ingress': ingress,
  'networking.k8s.io/v1 IngressClass': ingressClass,
  'networking.k8s.io/v1 NetworkPolicy': networkPolicy,
  'networking.k8s.io/v1 IPAddress': allocatedAddress,
  'networking.k8s.io/v1 ServiceCIDR': serviceCidr,
};
