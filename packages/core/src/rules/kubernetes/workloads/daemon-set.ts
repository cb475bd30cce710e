import type { apps } from '../../../release/types.js';
import { about, byField, type Check, countOrShare, isZero, nonNegative, oneOf, shape } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { integerAnnotation } from './integer-annotation.js';
import { selectsItsPods } from './selector.js';
import { servingTemplate } from './template.js';

const rollingUpdate: Check<apps.RollingUpdateDaemonSet> = shape(
  { maxUnavailable: countOrShare, maxSurge: countOrShare },
  ({ maxUnavailable, maxSurge }, site) => {
    if (isZero(maxUnavailable) !== isZero(maxSurge)) return;
    if (isZero(maxSurge))
      site
        .at('maxUnavailable')
        .required('maxUnavailable and maxSurge are both 0, so no pod could be replaced; raise one');
    else
      site
        .at('maxSurge')
        .invalid('a DaemonSet cannot both surge and take pods down; set maxUnavailable, which defaults to 1, to 0');
  },
);

const spec: Check<apps.DaemonSetSpec> = shape(
  {
    template: servingTemplate,
    updateStrategy: shape(
      { type: oneOf('RollingUpdate', 'OnDelete') },
      byField('type', { RollingUpdate: shape({ rollingUpdate }) }),
    ),
    minReadySeconds: nonNegative,
    revisionHistoryLimit: nonNegative,
  },
  selectsItsPods,
);

export const daemonSet: Check<apps.DaemonSet> = about(
  subjects.workload,
  shape({ metadata: integerAnnotation('deprecated.daemonset.template.generation', /^[+-]?\d+$/, 'an integer'), spec }),
);
