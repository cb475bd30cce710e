import { type Finding, notFound } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isInt32, listAt, stringAt, valueAt } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import { providedPortsOf } from '../../object/provided.js';
import type { Inventory } from '../../object/rule.js';
import { listedValues, show } from '../../object/show.js';
import { INGRESS, SERVICE } from './kinds.js';
import { madeServices } from './made.js';
import { Part } from './pod-spec.js';
import {
  defineReference,
  describeAbsence,
  holds,
  indexByName,
  isKnowable,
  keyOf,
  lacks,
  lookupOf,
  type Path,
} from './reference.js';

/** A name or a number. */
type Port = string | number;
type Backend = { name: string; port: Port | null; path: Path };

/** AWS's load balancer controller takes such a backend from an annotation, and needs no Service. */
const ANNOTATED_PORT = 'use-annotation';

const services = indexByName(SERVICE, portsOf);

export const ingressBackend = defineReference<{ namespace: string; backends: Backend[] }>({
  id: 'references/ingress-backend',
  description: 'An Ingress routes to a Service, or a port of one, that is in neither the input nor the inventory.',
  remedy: "Correct the name, give the Service's port and not its target port, or use --existing or --cluster.",
  checks: [INGRESS],
  across: {
    reads: [services, madeServices],
    ask(ingress, { id: { namespace } }) {
      const backends = distinctBy(backendsOf(ingress), ({ name, port }) => `${name}/${port}`);
      return backends.length > 0 ? { namespace, backends } : undefined;
    },
    answer: ({ namespace, backends }, inventory) =>
      distinctBy(
        backends.flatMap((backend) => judge(namespace, backend, inventory)),
        ({ message }) => message,
      ),
  },
  lookups: ({ namespace, backends }) => backends.map(({ name }) => lookupOf(SERVICE, namespace, name)),
});

function judge(namespace: string, { name, port, path }: Backend, inventory: Inventory): Finding[] {
  const found = inventory.get(services, keyOf(namespace, name));
  if (!found || !lacks(inventory, madeServices, namespace, name)) return [];
  const ports = found[0] ? found[0].fact : providedPortsOf(namespace, name);
  if (ports === undefined) return [notFound([...path, 'name'], describeAbsence(SERVICE, namespace, name))];
  if (ports === null || port === null || holds(ports, port)) return [];
  const offer = ports.length > 0 ? `; it has ${listedValues(ports)}` : '';
  const field = [...path, 'port', typeof port === 'string' ? 'name' : 'number'];
  return [notFound(field, `Service ${show(name)} has no port ${show(port)}${offer}`)];
}

function backendsOf(ingress: KubeObject): Backend[] {
  const whole = new Part(ingress);
  const routes = whole.items('spec', 'rules').flatMap((rule) => rule.items('http', 'paths'));
  return [
    backendAt(whole, 'spec', 'defaultBackend', 'service'),
    ...routes.map((route) => backendAt(route, 'backend', 'service')),
  ].filter(({ name, port }) => isKnowable(name) && port !== ANNOTATED_PORT);
}

function backendAt({ value, path }: Part, ...way: string[]): Backend {
  const service = valueAt(value, ...way);
  const [number, portName] = [valueAt(service, 'port', 'number'), stringAt(service, 'port', 'name')];
  const port = isKnowable(portName) ? portName : (isInt32(number) && number) || null;
  return { name: stringAt(service, 'name'), port, path: path.concat(way) };
}

/** Null for an alias in DNS, which is reached on any port. */
function portsOf(service: KubeObject): Port[] | null {
  if (stringAt(service, 'spec', 'type') === 'ExternalName') return null;
  return listAt(service, 'spec', 'ports')
    .flatMap((port) => [valueAt(port, 'port'), valueAt(port, 'name')])
    .filter((port): port is Port => isInt32(port) || (typeof port === 'string' && port !== ''));
}
