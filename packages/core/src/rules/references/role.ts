import { notFound } from '../../object/finding.js';
import { stringAt } from '../../object/json.js';
import { isProvidedRole } from '../../object/provided.js';
import { BINDINGS, CLUSTER_ROLE, ROLE } from './kinds.js';
import { defineReference, describeAbsence, indexByName, isKnowable, lacks, lookupOf } from './reference.js';

const roles = indexByName(ROLE, () => null);
const clusterRoles = indexByName(CLUSTER_ROLE, () => null);

/** The question's namespace is empty for a ClusterRole. */
export const role = defineReference<{ namespace: string; name: string }>({
  id: 'references/role',
  description: 'A binding grants a Role or ClusterRole that is in neither the input nor the inventory.',
  remedy: 'Correct the kind or the name, add the role, or use --existing or --cluster.',
  checks: BINDINGS,
  across: {
    reads: [roles, clusterRoles],
    ask(binding, { id }) {
      const [kind, name] = [stringAt(binding, 'roleRef', 'kind'), stringAt(binding, 'roleRef', 'name')];
      const namespace = kind === ROLE.kind ? id.namespace : '';
      const isSound = isKnowable(name) && kind === (namespace ? ROLE : CLUSTER_ROLE).kind;
      return isSound && !isProvidedRole(namespace, name) ? { namespace, name } : undefined;
    },
    answer({ namespace, name }, inventory) {
      if (!lacks(inventory, namespace ? roles : clusterRoles, namespace, name)) return [];
      return [notFound(['roleRef', 'name'], describeAbsence(namespace ? ROLE : CLUSTER_ROLE, namespace, name))];
    },
  },
  lookups: ({ namespace, name }) => [lookupOf(namespace ? ROLE : CLUSTER_ROLE, namespace, name)],
});
