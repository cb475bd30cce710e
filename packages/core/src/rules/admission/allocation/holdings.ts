// What an object takes for itself in the whole cluster.
import { formatIp, parseIp } from '../../../object/ip.js';
import type { core, scheduling } from '../../../release/types.js';
import { hasClusterIp, hasHealthCheck, hasNodePorts } from '../../../schema/built-in/defaults/service-traits.js';
import type { Path } from '../../references/reference.js';

export interface Holding {
  /** As a message names it. Equal for holdings that exclude each other. */
  subject: string;
  field: Path;
}

/** The allocator knows no protocols, so a port is taken for all of them. */
export function holdingsOfService({ spec }: core.Service): Holding[] {
  const holdings: Holding[] = [];
  const holdPort = (port: number | undefined, ...field: Path): void => {
    if (port) holdings.push({ subject: `the node port ${port}`, field: ['spec', ...field] });
  };
  if (hasNodePorts(spec))
    for (const [index, { nodePort }] of (spec.ports ?? []).entries()) holdPort(nodePort, 'ports', index, 'nodePort');
  if (hasHealthCheck(spec)) holdPort(spec.healthCheckNodePort, 'healthCheckNodePort');
  if (!hasClusterIp(spec)) return holdings;
  for (const [index, text] of (spec.clusterIPs ?? []).entries()) {
    const address = parseIp(text);
    const field = text === spec.clusterIP ? ['spec', 'clusterIP'] : ['spec', 'clusterIPs', index];
    if (address) holdings.push({ subject: `the cluster IP ${formatIp(address)}`, field });
  }
  return holdings;
}

export function holdingsOfPriorityClass({ globalDefault }: scheduling.PriorityClass): Holding[] {
  return globalDefault ? [{ subject: 'the role of the global default', field: ['globalDefault'] }] : [];
}
