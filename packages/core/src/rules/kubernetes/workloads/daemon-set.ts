import type { apps } from '../../../release/types.js';
import { type Check, countOrShare, isZero, nonNegative, shape, union } from '../checks/index.js';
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
    updateStrategy: union('type', { RollingUpdate: shape({ rollingUpdate }), OnDelete: shape({}) }),
    minReadySeconds: nonNegative,
    revisionHistoryLimit: nonNegative,
  },
  selectsItsPods,
);

export const daemonSet: Check<apps.DaemonSet> = shape({
  metadata: integerAnnotation('deprecated.daemonset.template.generation', /^[+-]?\d+$/, 'an integer'),
  spec,
});
