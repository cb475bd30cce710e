// What an object takes for itself in the whole cluster. An object that is only indexed may have any shape.
import type { KubeObject } from '../../../object/identity.js';
import { formatIp, parseIp } from '../../../object/ip.js';
import { isInt32, type Json, listAt, objectAt, valueAt } from '../../../object/json.js';
import { hasClusterIp, hasHealthCheck, hasNodePorts } from '../../../schema/built-in/defaults/service-traits.js';
import { SERVICE } from '../../references/kinds.js';
import type { Path } from '../../references/reference.js';

export interface Holding {
  /** As a message names it. Equal for holdings that exclude each other. */
  subject: string;
  field: Path;
}

export function holdingsOf(object: KubeObject): Holding[] {
  if (object.kind === SERVICE.kind) return holdingsOfService(object);
  return object.globalDefault === true ? [{ subject: 'the role of the global default', field: ['globalDefault'] }] : [];
}

/** The allocator knows no protocols, so a port is taken for all of them. */
function holdingsOfService(service: KubeObject): Holding[] {
  const spec = objectAt(service, 'spec');
  const holdings: Holding[] = [];
  const holdPort = (port: Json | undefined, ...field: Path): void => {
    if (isInt32(port) && port > 0) holdings.push({ subject: `the node port ${port}`, field: ['spec', ...field] });
  };
  if (hasNodePorts(spec))
    for (const [index, port] of listAt(spec, 'ports').entries())
      holdPort(valueAt(port, 'nodePort'), 'ports', index, 'nodePort');
  if (hasHealthCheck(spec)) holdPort(spec.healthCheckNodePort, 'healthCheckNodePort');
  if (!hasClusterIp(spec)) return holdings;
  for (const [index, text] of listAt(spec, 'clusterIPs').entries()) {
    const address = typeof text === 'string' && parseIp(text);
    const field = text === spec.clusterIP ? ['spec', 'clusterIP'] : ['spec', 'clusterIPs', index];
    if (address) holdings.push({ subject: `the cluster IP ${formatIp(address)}`, field });
  }
  return holdings;
}
