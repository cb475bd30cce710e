import { notFound } from '../../object/finding.js';
import { groupKind, groupOf } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { didYouMean } from '../../object/suggest.js';
import { AUTOSCALER, SCALABLE } from './kinds.js';
import { defineReference, describeAbsence, indexByName, isKnowable, lacks } from './reference.js';

const TARGET = ['spec', 'scaleTargetRef'];
const APPS_KINDS = SCALABLE.filter(({ group }) => group === 'apps').map(({ kind }) => kind);

const targetsByKind = new Map(SCALABLE.map((type) => [groupKind(type), indexByName(type, () => null)]));

export const scaleTarget = defineReference<{ group: string; kind: string; namespace: string; name: string }>({
  id: 'references/scale-target',
  description: 'A HorizontalPodAutoscaler scales a workload that is in neither the input nor the inventory.',
  remedy: 'Correct the kind or the name, add the workload, or use --existing or --cluster.',
  checks: [AUTOSCALER],
  across: {
    reads: [...targetsByKind.values()],
    ask(autoscaler, { id: { namespace } }) {
      const [apiVersion = '', kind = '', name = ''] = ['apiVersion', 'kind', 'name'].map((field) =>
        stringAt(autoscaler, ...TARGET, field),
      );
      const group = !apiVersion && APPS_KINDS.includes(kind) ? 'apps' : groupOf(apiVersion);
      return isKnowable(kind) && isKnowable(name) ? { group, kind, namespace, name } : undefined;
    },
    answer(target, inventory) {
      const { group, kind, namespace, name } = target;
      const index = targetsByKind.get(groupKind(target));
      if (index && lacks(inventory, index, namespace, name))
        return [notFound([...TARGET, 'name'], describeAbsence(target, namespace, name))];
      // Any custom kind may have a scale, but the kinds of this group are known.
      if (index || group !== 'apps') return [];
      const message = `the group apps has no kind ${show(kind)} that can be scaled${didYouMean(kind, APPS_KINDS)}`;
      return [notFound([...TARGET, 'kind'], message)];
    },
  },
  lookups: (target) => (targetsByKind.has(groupKind(target)) ? [target] : []),
});
