// A Service and its port, as the backend of an Ingress or a route.
import { type Finding, notFound } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isInt32, listAt, stringAt, valueAt } from '../../object/json.js';
import { providedPortsOf } from '../../object/provided.js';
import type { Inventory } from '../../object/rule.js';
import { listedValues, show } from '../../object/show.js';
import { SERVICE } from './kinds.js';
import { madeServices } from './made.js';
import { describeAbsence, holds, indexByName, keyOf, lacks, type Path } from './reference.js';

/** A name or a number. */
export type Port = string | number;

const services = indexByName(SERVICE, portsOf);

export const SERVICE_INDEXES = [services, madeServices];

export function judgeBackend(
  { namespace, name, port }: { namespace: string; name: string; port: Port | null },
  fields: { name: Path; port: Path },
  inventory: Inventory,
): Finding[] {
  const found = inventory.get(services, keyOf(namespace, name));
  if (!found || !lacks(inventory, madeServices, namespace, name)) return [];
  const ports = found[0] ? found[0].fact : providedPortsOf(namespace, name);
  if (ports === undefined) return [notFound(fields.name, describeAbsence(SERVICE, namespace, name))];
  if (ports === null || port === null || holds(ports, port)) return [];
  const offer = ports.length > 0 ? `; it has ${listedValues(ports)}` : '';
  return [notFound(fields.port, `Service ${show(name)} has no port ${show(port)}${offer}`)];
}

/** Null for an alias in DNS, which is reached on any port. */
function portsOf(service: KubeObject): Port[] | null {
  if (stringAt(service, 'spec', 'type') === 'ExternalName') return null;
  return listAt(service, 'spec', 'ports')
    .flatMap((port) => [valueAt(port, 'port'), valueAt(port, 'name')])
    .filter((port): port is Port => isInt32(port) || (typeof port === 'string' && port !== ''));
}
