import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  all,
  type Check,
  each,
  forbidden,
  ifFeature,
  labelSelector,
  oneOf,
  positive,
  ratcheted,
  required,
  shape,
  unique,
  when,
} from '../checks/index.js';
import { currentNodeLabel } from '../fields/node-selector.js';
import { keysNotInSelector, keysOnceInSelector, labelKeys } from './label-keys.js';

const inclusionPolicy = oneOf('Honor', 'Ignore');

const constraint: Check<core.TopologySpreadConstraint> = shape(
  {
    maxSkew: required(positive),
    topologyKey: required(currentNodeLabel, 'name a label of nodes, such as topology.kubernetes.io/zone'),
    whenUnsatisfiable: required(oneOf('DoNotSchedule', 'ScheduleAnyway')),
    nodeAffinityPolicy: inclusionPolicy,
    nodeTaintsPolicy: inclusionPolicy,
    labelSelector: ratcheted(labelSelector),
  },
  when(
    ({ whenUnsatisfiable }) => whenUnsatisfiable === 'ScheduleAnyway',
    shape({ minDomains: forbidden('unless whenUnsatisfiable is "DoNotSchedule"') }),
    shape({ minDomains: positive }),
  ),
  labelKeys,
  ifFeature('MatchLabelKeysInPodTopologySpreadSelectorMerge', keysOnceInSelector, keysNotInSelector),
);

export const topologySpreadConstraints: Check<core.TopologySpreadConstraint[]> = all(
  each(constraint),
  unique(
    ({ topologyKey, whenUnsatisfiable }) => `the topologyKey ${show(topologyKey)} with ${show(whenUnsatisfiable)}`,
    {
      identify: ({ topologyKey, whenUnsatisfiable }) => topologyKey && `${whenUnsatisfiable} ${topologyKey}`,
    },
  ),
);
