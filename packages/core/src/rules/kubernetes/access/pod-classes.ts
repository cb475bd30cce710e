// The classes that a pod names to say how it is scheduled and run.

import type { core, node, scheduling } from '../../../release/types.js';
import {
  all,
  atMost,
  type Check,
  dnsLabel,
  eachEntry,
  firstOf,
  immutable,
  labels,
  onCreate,
  oneOf,
  required,
  shape,
  unique,
} from '../checks/index.js';
import { currentNodeLabel } from '../fields/node-selector.js';
import { overhead } from '../pod/requirements.js';
import { tolerations } from '../pod/tolerations.js';
import { HIGHEST_USER_PRIORITY, SYSTEM_PRIORITIES } from '../system-priorities.js';

export const priorityClass: Check<scheduling.PriorityClass> = all(
  shape({ preemptionPolicy: firstOf(oneOf('PreemptLowerPriority', 'Never'), immutable), value: immutable }),
  onCreate((priority, site) => {
    const fixed = SYSTEM_PRIORITIES.get(priority.metadata.name ?? '');
    if (fixed === undefined) return atMost(HIGHEST_USER_PRIORITY)(priority.value ?? 0, site.at('value'));
    if (priority.value !== fixed)
      site
        .at('value')
        .forbidden(`the value is ${priority.value}, but this class of Kubernetes' own must have ${fixed}`);
    if (priority.globalDefault)
      site.at('globalDefault').forbidden("a class of Kubernetes' own cannot be the default; remove this");
  }),
);

/** Two tolerations that differ only in tolerationSeconds count as the same. */
const distinctTolerations: Check<core.Toleration[]> = unique(() => 'this toleration', {
  identify: ({ key, operator, value, effect }) => JSON.stringify([key, operator, value, effect]),
});

export const runtimeClass: Check<node.RuntimeClass> = shape({
  handler: firstOf(required(dnsLabel), immutable),
  overhead: shape({ podFixed: overhead }),
  scheduling: shape({
    nodeSelector: all(labels, eachEntry({ key: currentNodeLabel })),
    tolerations: all(tolerations, distinctTolerations),
  }),
});
