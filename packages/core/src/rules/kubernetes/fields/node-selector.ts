import { counted, show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  all,
  byField,
  type Check,
  dnsSubdomain,
  each,
  ifFeature,
  labelValue,
  oneOf,
  qualifiedName,
  ratcheted,
  required,
  shape,
  valuesFitOperator,
} from '../checks/index.js';

type Requirement = core.NodeSelectorRequirement;

/** The beta labels of nodes, each with the label that replaced it. */
export const RENAMED_NODE_LABELS = new Map([
  ['failure-domain.beta.kubernetes.io/zone', 'topology.kubernetes.io/zone'],
  ['failure-domain.beta.kubernetes.io/region', 'topology.kubernetes.io/region'],
  ['beta.kubernetes.io/os', 'kubernetes.io/os'],
  ['beta.kubernetes.io/arch', 'kubernetes.io/arch'],
  ['beta.kubernetes.io/instance-type', 'node.kubernetes.io/instance-type'],
]);
const RETIRED_LABELS = new Map([
  ['node-role.kubernetes.io/master', 'use node-role.kubernetes.io/control-plane'],
  ['scheduler.alpha.kubernetes.io/preferAvoidPods', 'use taints and tolerations'],
  ['app.kubernetes.io/created-by', 'select by another'],
]);

export const currentNodeLabel: Check<string> = (key, site) => {
  const successor = RENAMED_NODE_LABELS.get(key);
  const advice = successor ? `use ${successor}` : site.release.has('warnsOfMoreNodeLabels') && RETIRED_LABELS.get(key);
  if (advice) site.deprecated(`the node label ${show(key)} is deprecated; ${advice}`);
};

const oneValue: Check<Requirement> = ({ operator, values = [] }, site) => {
  if (values.length !== 1)
    site
      .at('values')
      .required(`the list has ${counted(values.length, 'value')}, but here ${show(operator)} takes exactly one`);
};

const onLabel: Check<Requirement> = shape(
  { key: required(qualifiedName), operator: required(oneOf('In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt')) },
  valuesFitOperator('"In" and "NotIn" need values to compare with', 'with "Exists" or "DoesNotExist"'),
  byField('operator', { Gt: oneValue, Lt: oneValue }),
);

const onField: Check<Requirement> = shape(
  { key: required(oneOf('metadata.name')), operator: required(oneOf('In', 'NotIn')), values: each(dnsSubdomain) },
  byField('operator', { In: oneValue, NotIn: oneValue }),
);

/** Takes any text as a label's value. */
export const lenientNodeSelectorTerm: Check<core.NodeSelectorTerm> = shape({
  matchExpressions: each(onLabel),
  matchFields: each(onField),
});

const nodeSelectorTerm: Check<core.NodeSelectorTerm> = all(
  lenientNodeSelectorTerm,
  ifFeature(
    'validatesNodeSelectorValues',
    ratcheted(shape({ matchExpressions: each(shape({ values: each(labelValue) })) })),
  ),
);

export const nodeSelector: Check<core.NodeSelector> = shape({ nodeSelectorTerms: required(each(nodeSelectorTerm)) });

export const currentNodeLabels: Check<core.NodeSelectorTerm> = shape({
  matchExpressions: each(shape({ key: currentNodeLabel })),
});
