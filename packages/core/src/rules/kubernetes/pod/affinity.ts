import { labelValueProblem } from '../../../object/label-syntax.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  all,
  between,
  type Check,
  dnsLabel,
  each,
  ifFeature,
  qualifiedName,
  ratchetedLabelSelector,
  required,
  shape,
} from '../checks/index.js';
import { currentNodeLabels, lenientNodeSelectorTerm, nodeSelector } from '../fields/node-selector.js';
import { keysMatchOrMismatch, keysOnceInSelector, labelKeys } from './label-keys.js';

const weight: Check<number> = required(between(1, 100));

const possibleValue: Check<string> = (value, site) => {
  const problem = labelValueProblem(value);
  if (problem) site.dubious(`no label can have this value, as ${show(value)} ${problem}`);
};

const preference: Check<core.NodeSelectorTerm> = all(
  lenientNodeSelectorTerm,
  currentNodeLabels,
  ifFeature('warnsOfPreferredNodeValues', shape({ matchExpressions: each(shape({ values: each(possibleValue) })) })),
);

const nodeAffinity: Check<core.NodeAffinity> = shape({
  requiredDuringSchedulingIgnoredDuringExecution: all(
    nodeSelector,
    shape({ nodeSelectorTerms: each(currentNodeLabels) }),
  ),
  preferredDuringSchedulingIgnoredDuringExecution: each(shape({ weight, preference })),
});

const podAffinityTerm: Check<core.PodAffinityTerm> = shape(
  {
    labelSelector: ratchetedLabelSelector,
    namespaceSelector: ratchetedLabelSelector,
    namespaces: each(dnsLabel),
    topologyKey: required(qualifiedName, 'name a label of nodes, such as kubernetes.io/hostname'),
  },
  labelKeys,
  keysOnceInSelector,
  keysMatchOrMismatch,
);

const podAffinity: Check<core.PodAffinity> = shape({
  requiredDuringSchedulingIgnoredDuringExecution: each(podAffinityTerm),
  preferredDuringSchedulingIgnoredDuringExecution: each(shape({ weight, podAffinityTerm })),
});

export const affinity: Check<core.Affinity> = shape({ nodeAffinity, podAffinity, podAntiAffinity: podAffinity });
