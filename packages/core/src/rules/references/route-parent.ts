import { type Finding, notFound } from '../../object/finding.js';
import { isInt32, type Json, listAt, stringAt, valueAt } from '../../object/json.js';
import type { Inventory } from '../../object/rule.js';
import { listedValues, show } from '../../object/show.js';
import { GATEWAY, ROUTES } from './kinds.js';
import { Part } from './pod-spec.js';
import { defineReference, describeAbsence, indexByName, isKnowable, keyOf, lookupOf, type Path } from './reference.js';

/** Null stands for any. */
type Listener = { name: string | null; port: number | null };
type Parent = { namespace: string; name: string; listener: Listener; path: Path };

const gateways = indexByName<Listener[]>(GATEWAY, (gateway) =>
  listAt(gateway, 'spec', 'listeners').map((listener) => listenerIn(listener, 'name')),
);

export const routeParent = defineReference<Parent[]>({
  id: 'references/route-parent',
  description:
    'A route of Gateway API attaches to a Gateway, or a listener of one, that is in neither the input nor the inventory.',
  remedy: "Correct the name or the namespace, give a listener's name and port, or use --existing or --cluster.",
  checks: ROUTES,
  across: {
    reads: [gateways],
    ask(route, { id }) {
      const parents = new Part(route).items('spec', 'parentRefs').flatMap(({ value, path }): Parent[] => {
        const [name, namespace] = [stringAt(value, 'name'), stringAt(value, 'namespace') || id.namespace];
        // An empty group is the core one, so only an absent one has the default.
        const { group = GATEWAY.group, kind = GATEWAY.kind } = {
          group: valueAt(value, 'group'),
          kind: valueAt(value, 'kind'),
        };
        const isKnown = isKnowable(name) && (namespace === id.namespace || isKnowable(namespace));
        if (group !== GATEWAY.group || kind !== GATEWAY.kind || !isKnown) return [];
        return [{ namespace, name, listener: listenerIn(value, 'sectionName'), path }];
      });
      return parents.length > 0 ? parents : undefined;
    },
    answer: (parents, inventory) => parents.flatMap((parent) => judge(parent, inventory)),
  },
  lookups: (parents) => parents.map(({ namespace, name }) => lookupOf(GATEWAY, namespace, name)),
});

function listenerIn(value: Json | undefined, nameField: string): Listener {
  const [name, port] = [stringAt(value, nameField), valueAt(value, 'port')];
  return { name: isKnowable(name) ? name : null, port: isInt32(port) ? port : null };
}

/** With both a name and a port, one listener must have both. */
function judge({ namespace, name, listener: wanted, path }: Parent, inventory: Inventory): Finding[] {
  const found = inventory.get(gateways, keyOf(namespace, name));
  if (!found) return [];
  let listeners = found[0]?.fact;
  if (!listeners) return [notFound([...path, 'name'], describeAbsence(GATEWAY, namespace, name))];
  const subject = `Gateway ${show(name)} has no listener`;
  if (wanted.name !== null) {
    const named = listeners.filter((one) => (one.name ?? wanted.name) === wanted.name);
    if (named.length === 0)
      return [notFound([...path, 'sectionName'], `${subject} ${show(wanted.name)}${offer(listeners, 'name')}`)];
    listeners = named;
  }
  if (wanted.port === null || listeners.some((one) => (one.port ?? wanted.port) === wanted.port)) return [];
  const which = wanted.name === null ? subject : `${subject} ${show(wanted.name)}`;
  return [notFound([...path, 'port'], `${which} on port ${wanted.port}${offer(listeners, 'port')}`)];
}

function offer(listeners: readonly Listener[], part: keyof Listener): string {
  return listeners.length > 0 ? `; it has ${listedValues([...new Set(listeners.map((one) => one[part]))])}` : '';
}
