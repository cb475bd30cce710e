import { type Finding, notFound } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isInt32, listAt, stringAt, valueAt } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import type { Inventory } from '../../object/rule.js';
import { show } from '../../object/show.js';
import { REFERENCE_GRANT, ROUTES, SERVICE } from './kinds.js';
import { Part } from './pod-spec.js';
import { defineIndex, defineReference, isKnowable, keyOf, lookupOf, type Path } from './reference.js';
import { judgeBackend, SERVICE_INDEXES } from './service-ports.js';

type Backend = { namespace: string; name: string; port: number | null; path: Path };
/** `needsGrants` is false for a route of a mesh, whose parents are all Services. */
type Question = { kind: string; namespace: string; needsGrants: boolean; backends: Backend[] };

/** The names of the Services that a grant opens, or null for all. */
const grants = defineIndex<string[] | null>('granted-services', [REFERENCE_GRANT], (grant, { namespace }) => {
  const names = listAt(grant, 'spec', 'to')
    .filter((to) => stringAt(to, 'group') === SERVICE.group && stringAt(to, 'kind') === SERVICE.kind)
    .map((to) => stringAt(to, 'name'));
  return listAt(grant, 'spec', 'from')
    .filter((from) => stringAt(from, 'group') === REFERENCE_GRANT.group)
    .map((from) => [
      grantKey(namespace, stringAt(from, 'kind'), stringAt(from, 'namespace')),
      names.every(isKnowable) ? names : null,
    ]);
});

export const routeBackend = defineReference<Question>({
  id: 'references/route-backend',
  description:
    'A route of Gateway API sends to a Service, or a port of one, that is in neither the input nor the inventory, or to another namespace with no ReferenceGrant.',
  remedy:
    "Correct the name, give the Service's port and not its target port, add the ReferenceGrant, or use --existing or --cluster.",
  checks: ROUTES,
  across: {
    reads: [...SERVICE_INDEXES, grants],
    ask(route, { id: { kind, namespace } }) {
      const backends = distinctBy(backendsOf(route, namespace), (one) => [one.namespace, one.name, one.port].join('/'));
      const needsGrants = listAt(route, 'spec', 'parentRefs').some((one) => stringAt(one, 'kind') !== SERVICE.kind);
      return backends.length > 0 ? { kind, namespace, needsGrants, backends } : undefined;
    },
    answer: (question, inventory) =>
      distinctBy(
        question.backends.flatMap(({ path, ...backend }) => [
          ...judgeBackend(backend, { name: [...path, 'name'], port: [...path, 'port'] }, inventory),
          ...judgeGrant(question, { ...backend, path }, inventory),
        ]),
        ({ message }) => message,
      ),
  },
  lookups: (question) =>
    question.backends.flatMap((backend) => [
      lookupOf(SERVICE, backend.namespace, backend.name),
      ...(needsGrant(question, backend) ? [{ ...REFERENCE_GRANT, namespace: backend.namespace }] : []),
    ]),
});

function grantKey(namespace: string, kind: string, from: string): string {
  return keyOf(namespace, `${kind} ${from}`);
}

/** A namespace that is filled in later may be the other one. */
function needsGrant({ namespace, needsGrants }: Question, backend: Backend): boolean {
  return needsGrants && backend.namespace !== namespace && isKnowable(namespace) && isKnowable(backend.namespace);
}

function judgeGrant(question: Question, backend: Backend, inventory: Inventory): Finding[] {
  if (!needsGrant(question, backend)) return [];
  const { kind, namespace } = question;
  const found = inventory.get(grants, grantKey(backend.namespace, kind, namespace));
  if (!found || found.some(({ fact }) => fact?.includes(backend.name) ?? true)) return [];
  const message = `found no ReferenceGrant in namespace ${show(backend.namespace)} that opens Service ${show(backend.name)} to the ${kind}s of namespace ${show(namespace)}`;
  return [notFound([...backend.path, 'namespace'], message)];
}

/** A filter that mirrors requests has a backend too. */
function backendsOf(route: KubeObject, ownNamespace: string): Backend[] {
  const rules = new Part(route).items('spec', 'rules');
  const direct = rules.flatMap((rule) => rule.items('backendRefs'));
  const filters = [...rules, ...direct].flatMap((holder) => holder.items('filters'));
  const mirrors = filters.flatMap((filter) => filter.at('requestMirror', 'backendRef') ?? []);
  return [...direct, ...mirrors].flatMap(({ value, path }) => {
    const [name, port] = [stringAt(value, 'name'), valueAt(value, 'port')];
    const isService = stringAt(value, 'group') === '' && (valueAt(value, 'kind') ?? SERVICE.kind) === SERVICE.kind;
    const namespace = stringAt(value, 'namespace') || ownNamespace;
    const isKnown = isKnowable(name) && (namespace === ownNamespace || isKnowable(namespace));
    return isService && isKnown ? { namespace, name, port: isInt32(port) ? port : null, path } : [];
  });
}
