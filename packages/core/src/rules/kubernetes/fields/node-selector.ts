import { counted, show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  all,
  byField,
  type Check,
  dnsSubdomain,
  each,
  forbidden,
  ifFeature,
  labelValue,
  oneOf,
  qualifiedName,
  ratcheted,
  required,
  shape,
} from '../checks/index.js';

type Requirement = core.NodeSelectorRequirement;

const SUCCESSORS = new Map([
  ['beta.kubernetes.io/arch', 'use kubernetes.io/arch'],
  ['beta.kubernetes.io/os', 'use kubernetes.io/os'],
  ['beta.kubernetes.io/instance-type', 'use node.kubernetes.io/instance-type'],
  ['failure-domain.beta.kubernetes.io/region', 'use topology.kubernetes.io/region'],
  ['failure-domain.beta.kubernetes.io/zone', 'use topology.kubernetes.io/zone'],
]);
const LATER_SUCCESSORS = new Map([
  ['node-role.kubernetes.io/master', 'use node-role.kubernetes.io/control-plane'],
  ['scheduler.alpha.kubernetes.io/preferAvoidPods', 'use taints and tolerations'],
  ['app.kubernetes.io/created-by', 'select by another'],
]);

export const currentNodeLabel: Check<string> = (key, site) => {
  const advice = SUCCESSORS.get(key) ?? (site.release.has('warnsOfMoreNodeLabels') && LATER_SUCCESSORS.get(key));
  if (advice) site.deprecated(`the node label ${show(key)} is deprecated; ${advice}`);
};

const someValues: Check<Requirement> = shape({
  values: required(undefined, '"In" and "NotIn" need values to compare with'),
});
const noValues: Check<Requirement> = shape({ values: forbidden('with "Exists" or "DoesNotExist"') });

const oneValue: Check<Requirement> = ({ operator, values = [] }, site) => {
  if (values.length !== 1)
    site
      .at('values')
      .required(`the list has ${counted(values.length, 'value')}, but here ${show(operator)} takes exactly one`);
};

const onLabel: Check<Requirement> = shape(
  { key: required(qualifiedName), operator: required(oneOf('In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt')) },
  byField('operator', {
    In: someValues,
    NotIn: someValues,
    Exists: noValues,
    DoesNotExist: noValues,
    Gt: oneValue,
    Lt: oneValue,
  }),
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
