import { listed, show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import type { Check } from '../checks/index.js';
import { HIGHEST_USER_PRIORITY, SYSTEM_PRIORITIES } from '../system-priorities.js';

/** The server takes these from the pod's class, and refuses other values. */
export const priorityIsPossible: Check<core.PodSpec> = (
  { priorityClassName: name = '', priority, preemptionPolicy },
  site,
) => {
  const fixed = SYSTEM_PRIORITIES.get(name);
  if (!fixed && name.startsWith('system-')) {
    const classes = listed([...SYSTEM_PRIORITIES.keys()].map(show));
    site
      .at('priorityClassName')
      .notFound(`no cluster has ${show(name)}; the only classes that start with "system-" are ${classes}`);
  } else if (priority !== undefined && (fixed ? priority !== fixed : priority > HIGHEST_USER_PRIORITY))
    site.at('priority').forbidden(`the priority comes from the pod's class, which cannot give ${priority}; remove it`);
  if (fixed && preemptionPolicy === 'Never')
    site
      .at('preemptionPolicy')
      .forbidden(`the policy comes from the pod's class, and ${show(name)} preempts; remove it`);
};
