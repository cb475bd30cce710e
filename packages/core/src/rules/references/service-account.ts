import { notFound } from '../../object/finding.js';
import { stringAt } from '../../object/json.js';
import { DEFAULT_ACCOUNT } from '../../object/provided.js';
import { SERVICE_ACCOUNT, WITH_POD_SPEC } from './kinds.js';
import { podSpecOf } from './pod-spec.js';
import { defineReference, describeAbsence, indexByName, isKnowable, lacks, lookupOf, type Path } from './reference.js';

const accounts = indexByName(SERVICE_ACCOUNT, () => null);

export const serviceAccount = defineReference<{ namespace: string; name: string; spec: Path }>({
  id: 'references/service-account',
  description: 'A pod runs as a ServiceAccount that is in neither the input nor the inventory.',
  remedy: 'Correct the name, add the ServiceAccount, or use --existing or --cluster.',
  checks: WITH_POD_SPEC,
  across: {
    reads: [accounts],
    ask(workload, { id: { namespace } }) {
      const spec = podSpecOf(workload);
      const name = stringAt(spec.value, 'serviceAccountName') || stringAt(spec.value, 'serviceAccount');
      return isKnowable(name) && name !== DEFAULT_ACCOUNT ? { namespace, name, spec: spec.path } : undefined;
    },
    answer({ namespace, name, spec }, inventory) {
      if (!lacks(inventory, accounts, namespace, name)) return [];
      return [notFound([...spec, 'serviceAccountName'], describeAbsence(SERVICE_ACCOUNT, namespace, name))];
    },
  },
  lookups: ({ namespace, name }) => [lookupOf(SERVICE_ACCOUNT, namespace, name)],
});
