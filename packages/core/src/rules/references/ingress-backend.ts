import type { Finding } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isInt32, stringAt, valueAt } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import type { Inventory } from '../../object/rule.js';
import { INGRESS, SERVICE } from './kinds.js';
import { Part } from './pod-spec.js';
import { defineReference, isKnowable, lookupOf, type Path } from './reference.js';
import { judgeBackend, type Port, SERVICE_INDEXES } from './service-ports.js';

type Backend = { name: string; port: Port | null; path: Path };

/** AWS's load balancer controller takes such a backend from an annotation, and needs no Service. */
const ANNOTATED_PORT = 'use-annotation';

export const ingressBackend = defineReference<{ namespace: string; backends: Backend[] }>({
  id: 'references/ingress-backend',
  description: 'An Ingress routes to a Service, or a port of one, that is in neither the input nor the inventory.',
  remedy: "Correct the name, give the Service's port and not its target port, or use --existing or --cluster.",
  checks: [INGRESS],
  across: {
    reads: SERVICE_INDEXES,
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
  const fields = { name: [...path, 'name'], port: [...path, 'port', typeof port === 'string' ? 'name' : 'number'] };
  return judgeBackend({ namespace, name, port }, fields, inventory);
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
