import { firstVersionWith } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import { hasHealthCheck, hasNodePorts } from '../../../schema/built-in/defaults/service-traits.js';
import {
  about,
  all,
  byField,
  type Check,
  dnsLabel,
  each,
  firstOf,
  forbidden,
  namedIfSeveral,
  onCreate,
  portNumber,
  portNumberOrName,
  protocol,
  qualifiedName,
  required,
  shape,
  unique,
  uniqueBy,
  unlessFeature,
  when,
} from '../checks/index.js';
import { subjects } from '../subjects.js';

type Spec = core.ServiceSpec;

const KUBELET_PORT = 10_250;

const port: Check<core.ServicePort> = shape(
  { name: dnsLabel, port: required(portNumber), protocol, appProtocol: qualifiedName },
  ({ port: number, targetPort }, site) => {
    // By default the targetPort is the port, which has been checked already.
    if (targetPort && targetPort !== number) portNumberOrName(targetPort, site.at('targetPort'));
  },
);

const ports: Check<core.ServicePort[]> = all(
  each(port),
  namedIfSeveral,
  uniqueBy('name'),
  unique((entry) => (entry.port ? `the ${entry.protocol} port ${entry.port}` : undefined), { at: 'port' }),
);

const distinctNodePorts: Check<core.ServicePort[]> = unique(
  (entry) => (entry.nodePort ? `the ${entry.protocol} node port ${entry.nodePort}` : undefined),
  { at: 'nodePort' },
);

/** On creation, entries share a node port only if they are for one port, and the first of them to ask has it. */
const allocatable: Check<core.ServicePort[]> = (entries, site) => {
  const firstOfPort = new Map<number | undefined, number>();
  const allocated = new Set<number>();
  for (const [index, { port: number, nodePort }] of entries.entries()) {
    if (!nodePort || firstOfPort.get(number) === nodePort) continue;
    if (allocated.has(nodePort))
      site.at(index, 'nodePort').invalid(`the node port ${nodePort} is already taken by another entry; choose another`);
    allocated.add(nodePort);
    if (!firstOfPort.has(number)) firstOfPort.set(number, nodePort);
  }
};

const noKubeletPort: Check<number> = (number, site) => {
  if (number === KUBELET_PORT)
    site.invalid(
      `before Kubernetes ${firstVersionWith('allowsKubeletPortOnLoadBalancers')}, a load balancer cannot expose the kubelet's port ${number}; choose another`,
    );
};

/** Which node ports there are is up to the cluster's allocator, which a dry run does not ask. */
const nodePorts: Check<core.ServicePort[]> = all(
  each(shape({ nodePort: about(subjects.nodePort, portNumber) })),
  firstOf(distinctNodePorts, onCreate(allocatable)),
);

const healthCheckPortIsFree: Check<Spec> = ({ ports: entries, healthCheckNodePort }, site) => {
  const index = entries?.findIndex(({ nodePort }) => nodePort === healthCheckNodePort) ?? -1;
  if (healthCheckNodePort && index >= 0)
    site
      .at('healthCheckNodePort')
      .duplicate(`${healthCheckNodePort} is the node port of ports[${index}]; choose another`);
};

export const servicePorts: Check<Spec> = about(
  subjects.ports,
  shape({ ports }),
  when(
    (spec) => spec.type !== 'ExternalName' && spec.clusterIP !== 'None' && spec.clusterIPs?.[0] !== 'None',
    shape({ ports: required(undefined, 'only a headless or ExternalName Service can do without') }),
  ),
  when(hasNodePorts, shape({ ports: nodePorts })),
  byField('type', {
    ClusterIP: shape({ ports: each(shape({ nodePort: forbidden('when the type is "ClusterIP"') })) }),
    ExternalName: shape({ ports: distinctNodePorts }),
    LoadBalancer: unlessFeature(
      'allowsKubeletPortOnLoadBalancers',
      shape({ ports: each(shape({ port: noKubeletPort })) }),
    ),
  }),
  when(hasHealthCheck, shape({ healthCheckNodePort: portNumber }, healthCheckPortIsFree)),
);
