import { formatPath } from '../../../object/field-path.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  all,
  type Check,
  each,
  ifFeature,
  portName,
  portNumber,
  protocol,
  required,
  type Site,
  shape,
  uniqueBy,
  when,
} from '../checks/index.js';
import { eachContainer } from './each-container.js';

const port: Check<core.ContainerPort> = shape(
  { name: portName, containerPort: required(portNumber), protocol },
  ({ containerPort, hostPort, hostIP }, site) => {
    // On the host's network a Pod's hostPort is a copy, and would repeat the fault.
    if (hostPort && hostPort !== containerPort) portNumber(hostPort, site.at('hostPort'));
    if (hostIP && !hostPort)
      site.at('hostIP').dubious('"hostIP" has no effect without "hostPort"; add one, or remove it');
  },
);

export const ports: Check<core.ContainerPort[]> = all(each(port), uniqueBy('name'));

function claimHostPorts({ ports }: core.Container, site: Site, taken: Map<string, Site>): void {
  ports?.forEach(({ hostPort, hostIP = '', protocol }, index) => {
    if (!hostPort) return;
    const key = `${protocol}/${hostIP}/${hostPort}`;
    const here = site.at('ports', index);
    const holder = taken.get(key);
    if (!holder) taken.set(key, here);
    else here.at('hostPort').duplicate(`${placeOf(holder)} already takes the host's port ${hostPort}; choose another`);
  });
}

const hostPortsAreFree: Check<core.PodSpec> = ({ containers, initContainers }, site) => {
  const taken = new Map<string, Site>();
  containers?.forEach((container, index) => {
    claimHostPorts(container, site.at('containers', index), taken);
  });
  // The server takes init containers, even sidecars, to run one at a time.
  initContainers?.forEach((container, index) => {
    claimHostPorts(container, site.at('initContainers', index), new Map());
  });
};

const hostPortsMatch: Check<core.PodSpec> = ({ containers = [] }, site) => {
  for (const [containerIndex, { ports = [] }] of containers.entries())
    for (const [index, { hostPort, containerPort }] of ports.entries()) {
      if (!hostPort || !containerPort || hostPort === containerPort) continue;
      site
        .at('containers', containerIndex, 'ports', index, 'hostPort')
        .invalid(`the port is ${hostPort}, but with "hostNetwork" it must equal the containerPort, ${containerPort}`);
    }
};

interface Overlap {
  /** Keys for what a port occupies. */
  marks(port: core.ContainerPort): string[];
  /** The marks of other ports that it gets in the way of. */
  clashes(port: core.ContainerPort): string[];
  describe(port: core.ContainerPort, other: string): string;
}

/** Repeats within one container are errors, or left to the rule on keys of lists. */
function acrossContainers({ marks, clashes, describe }: Overlap): Check<core.PodSpec> {
  return (spec, podSite) => {
    const marked = new Map<string, Site>();
    eachContainer(spec, podSite, ({ ports = [] }, site) => {
      for (const [index, port] of ports.entries()) {
        const other = clashes(port).find((mark) => marked.has(mark));
        if (other) site.at('ports', index).dubious(describe(port, placeOf(marked.get(other) as Site)));
      }
      for (const [index, port] of ports.entries())
        for (const mark of marks(port)) if (!marked.has(mark)) marked.set(mark, site.at('ports', index));
    });
  };
}

const numbersDiffer = acrossContainers({
  marks({ containerPort, protocol, hostPort = 0, hostIP = '' }) {
    const inPod = `${containerPort}/${protocol}`;
    return [inPod, `${inPod}/${hostPort}`, `${inPod}/${hostPort}/${hostIP}`];
  },
  clashes({ containerPort, protocol, hostPort, hostIP }) {
    if (!containerPort) return [];
    const inPod = `${containerPort}/${protocol}`;
    if (!hostPort) return [inPod];
    const onHost = `${inPod}/${hostPort}`;
    return hostIP ? [`${inPod}/0`, `${onHost}/`, `${onHost}/${hostIP}`] : [`${inPod}/0`, onHost];
  },
  describe: ({ containerPort }, other) =>
    `${other} also has the port ${containerPort}, and a pod's containers share one network; choose another`,
});

const nameOf = ({ name }: core.ContainerPort): string[] => (name ? [name] : []);

const namesDiffer = acrossContainers({
  marks: nameOf,
  clashes: nameOf,
  describe: ({ name }, other) => `${other} is also named ${show(name)}, and Services will use that one; rename this`,
});

function placeOf(port: Site): string {
  return formatPath(port.path.slice(-4));
}

function countWithPorts(containers: core.Container[] = []): number {
  return containers.reduce((count, { ports }) => count + (ports ? 1 : 0), 0);
}

const haveSeveralPorts = (spec: core.PodSpec): boolean =>
  countWithPorts(spec.containers) + countWithPorts(spec.initContainers) > 1;

export const podPorts: Check<core.PodSpec> = all(
  hostPortsAreFree,
  when((spec) => spec.hostNetwork, hostPortsMatch),
  when(haveSeveralPorts, numbersDiffer),
  ifFeature('warnsOfRepeatedPortNames', when(haveSeveralPorts, namesDiffer)),
);
