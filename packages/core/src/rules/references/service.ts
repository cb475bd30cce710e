import { notFound } from '../../object/finding.js';
import { listAt, objectAt, stringAt } from '../../object/json.js';
import { listed, show } from '../../object/show.js';
import { POD, SERVICE, WORKLOADS } from './kinds.js';
import { defineReference, isKnowable } from './reference.js';
import { POD_INDEXES, type PodSelection, portKey, selectedBy, selectionOf } from './selected-pods.js';

export const serviceSelector = defineReference<PodSelection>({
  id: 'references/service-selector',
  description: "A Service's selector matches no Pod and no pod template of the input or the inventory.",
  remedy: 'Make the selector agree with the labels of the pod template, or use --existing or --cluster.',
  checks: [SERVICE],
  across: {
    reads: POD_INDEXES,
    ask: (service, { id }) => selectionOf(service, id.namespace),
    answer(selection, inventory) {
      if (selectedBy(selection, inventory)?.length !== 0) return [];
      const { namespace, labels } = selection;
      const message = `found no pods with ${listed(labels.map(show))} in namespace ${show(namespace)}`;
      return [notFound(['spec', 'selector'], message)];
    },
  },
  // A workload's own labels say nothing of its template's, so the server can select only among Pods.
  lookups: ({ namespace, labels }) =>
    WORKLOADS.map((type) => ({ ...type, namespace, labelSelector: type === POD ? labels.join(',') : undefined })),
});

export const targetPort = defineReference<PodSelection & { targets: { port: string; index: number }[] }>({
  id: 'references/target-port',
  description: 'A Service targets a port by a name that none of the pods it selects has.',
  remedy: 'Give a container port that name and protocol, or target the port by number.',
  checks: [SERVICE],
  across: {
    reads: POD_INDEXES,
    ask(service, { id }) {
      const targets = listAt(service, 'spec', 'ports').flatMap((port, index) => {
        const name = stringAt(port, 'targetPort');
        return isKnowable(name) ? [{ port: portKey(name, objectAt(port)), index }] : [];
      });
      const selection = targets.length > 0 ? selectionOf(service, id.namespace) : undefined;
      return selection && { ...selection, targets };
    },
    answer({ targets, ...selection }, inventory) {
      const selected = selectedBy(selection, inventory);
      if (!selected?.length) return [];
      const offered = new Set(selected.flatMap(({ ports }) => ports));
      const offer = offered.size > 0 ? `they have ${listed([...offered].map(show))}` : 'they name no ports';
      return targets
        .filter(({ port }) => !offered.has(port))
        .map(({ port, index }) =>
          notFound(['spec', 'ports', index, 'targetPort'], `the selected pods have no port ${show(port)}; ${offer}`),
        );
    },
  },
  // The running pods would still have a port that the input is about to rename.
  lookups: () => [],
});
