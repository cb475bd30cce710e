import { notFound } from '../../object/finding.js';
import { stringAt } from '../../object/json.js';
import { VOLUME_CLAIM, WITH_POD_SPEC } from './kinds.js';
import { madeClaims } from './made.js';
import { volumesOf } from './pod-spec.js';
import { defineReference, describeAbsence, indexByName, isKnowable, lacks, lookupOf, type Path } from './reference.js';

const CLAIM_NAME = ['persistentVolumeClaim', 'claimName'];
const ORDINAL = /-\d+$/;

const claims = indexByName(VOLUME_CLAIM, () => null);

export const volumeClaim = defineReference<{ namespace: string; volumes: { name: string; path: Path }[] }>({
  id: 'references/volume-claim',
  description: 'A volume names a PersistentVolumeClaim that is in neither the input nor the inventory.',
  remedy: 'Correct the name, add the claim, or use --existing or --cluster.',
  checks: WITH_POD_SPEC,
  across: {
    reads: [claims, madeClaims],
    ask(workload, { id: { namespace } }) {
      const volumes = volumesOf(workload)
        .filter(({ value }) => isKnowable(stringAt(value, ...CLAIM_NAME)))
        .map(({ value, path }) => ({ name: stringAt(value, ...CLAIM_NAME), path }));
      return volumes.length > 0 ? { namespace, volumes } : undefined;
    },
    answer({ namespace, volumes }, inventory) {
      const mayBeMade = (name: string): boolean =>
        ORDINAL.test(name) && !lacks(inventory, madeClaims, namespace, name.replace(ORDINAL, ''));
      return volumes
        .filter(({ name }) => lacks(inventory, claims, namespace, name) && !mayBeMade(name))
        .map(({ name, path }) => notFound([...path, ...CLAIM_NAME], describeAbsence(VOLUME_CLAIM, namespace, name)));
    },
  },
  lookups: ({ namespace, volumes }) => volumes.map(({ name }) => lookupOf(VOLUME_CLAIM, namespace, name)),
});
