import { about, type KindChecks } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { allocatedAddress, serviceCidr } from './allocation.js';
import { endpointSlice } from './endpoint-slice.js';
import { endpoints } from './endpoints.js';
import { ingress } from './ingress.js';
import { ingressClass } from './ingress-class.js';
import { networkPolicy } from './network-policy.js';
import { service } from './service.js';

export const NETWORK_KINDS: KindChecks = {
  'v1 Service': about(subjects.service, service),
  'v1 Endpoints': about(subjects.endpoints, endpoints),
  'discovery.k8s.io/v1 EndpointSlice': about(subjects.endpoints, endpointSlice),
  'networking.k8s.io/v1 Ingress': about(subjects.ingress, ingress),
  'networking.k8s.io/v1 IngressClass': about(subjects.ingress, ingressClass),
  'networking.k8s.io/v1 NetworkPolicy': about(subjects.network, networkPolicy),
  'networking.k8s.io/v1 IPAddress': about(subjects.network, allocatedAddress),
  'networking.k8s.io/v1 ServiceCIDR': about(subjects.network, serviceCidr),
};
