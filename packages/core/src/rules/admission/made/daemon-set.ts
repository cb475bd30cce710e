import type { FieldPath } from '../../../object/field-path.js';
import type { apps, core } from '../../../release/types.js';
import { findLongName, HASH, label, MAX_NAME, type Made, NAME, nameOf, type Workshop } from './made.js';
import { POD_PLACES, POD_UNKNOWNS, podFrom } from './pod.js';
import { REVISION_LABEL } from './stateful-set.js';

const GENERATION = 'pod-template-generation';
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

const tolerate = (effect: string, ...taints: string[]): core.Toleration[] =>
  taints.map((taint) => ({ key: `node.kubernetes.io/${taint}`, operator: 'Exists', effect }));

const TOLERATIONS = [
  ...tolerate('NoExecute', 'not-ready', 'unreachable'),
  ...tolerate('NoSchedule', 'disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable'),
];
const WITH_HOST_NETWORK = [...TOLERATIONS, ...tolerate('NoSchedule', 'network-unavailable')];

/** It takes the place of the template's terms, by which the controller has chosen the node. */
const ON_ONE_NODE: core.NodeSelector = {
  nodeSelectorTerms: [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['xxxxx'] }] }],
};

const UNKNOWNS: readonly FieldPath[] = [
  ...POD_UNKNOWNS,
  label(REVISION_LABEL),
  label(GENERATION),
  ['spec', 'affinity', 'nodeAffinity', REQUIRED, 'nodeSelectorTerms', 0, 'matchFields', 0, 'values'],
];

export function fromDaemonSet(set: apps.DaemonSet, workshop: Workshop): Made[] {
  const { template } = set.spec;
  const { affinity } = template.spec;
  const spec = {
    tolerations: tolerationsOf(template.spec),
    affinity: { ...affinity, nodeAffinity: { ...affinity?.nodeAffinity, [REQUIRED]: ON_ONE_NODE } },
  };
  const labels = { [REVISION_LABEL]: HASH, [GENERATION]: '1' };
  const { object, isCovered } = podFrom(set, template, { labels, spec }, workshop);
  const faults = findLongName(nameOf(set), MAX_NAME, NAME, 'the name of a ControllerRevision');
  return [{ object, places: POD_PLACES, count: 1, unknownFields: UNKNOWNS, isCovered, faults }];
}

/** One that differs only in its seconds is replaced where it stands. */
function tolerationsOf({ tolerations: own, hostNetwork }: core.PodSpec): core.Toleration[] {
  const added = hostNetwork ? WITH_HOST_NETWORK : TOLERATIONS;
  if (!own) return added;
  const kept = own.map(
    (one) =>
      added.find(({ key, effect }) => key === one.key && effect === one.effect && one.operator === 'Exists') ?? one,
  );
  return [...kept, ...added.filter((one) => !kept.includes(one))];
}
