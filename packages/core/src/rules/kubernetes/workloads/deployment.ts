import type { apps } from '../../../release/types.js';
import {
  all,
  type Check,
  countOrPercent,
  countOrShare,
  forbidden,
  isZero,
  nonNegative,
  shape,
  union,
} from '../checks/index.js';
import { integerAnnotation } from './integer-annotation.js';
import { selectsItsPods } from './selector.js';
import { namesPods, servingTemplate } from './template.js';

const rollingUpdate: Check<apps.RollingUpdateDeployment> = shape(
  { maxUnavailable: countOrShare, maxSurge: countOrPercent },
  ({ maxUnavailable, maxSurge }, site) => {
    if (isZero(maxUnavailable) && isZero(maxSurge))
      site
        .at('maxUnavailable')
        .invalid('maxUnavailable and maxSurge are both 0, so no pod could be replaced; raise one');
  },
);

const strategy: Check<apps.DeploymentStrategy> = union('type', {
  RollingUpdate: shape({ rollingUpdate }),
  Recreate: shape({ rollingUpdate: forbidden('with the type "Recreate"') }),
});

const spec: Check<apps.DeploymentSpec> = shape(
  {
    replicas: nonNegative,
    template: servingTemplate,
    strategy,
    minReadySeconds: nonNegative,
    revisionHistoryLimit: nonNegative,
  },
  selectsItsPods,
  ({ progressDeadlineSeconds: deadline = 0, minReadySeconds = 0 }, site) => {
    if (deadline > Math.max(minReadySeconds, -1)) return;
    site
      .at('progressDeadlineSeconds')
      .invalid(
        `the deadline is ${deadline} seconds, but must be longer than minReadySeconds, which is ${minReadySeconds}`,
      );
  },
);

export const deployment: Check<apps.Deployment> = shape({
  metadata: all(namesPods, integerAnnotation('deprecated.deployment.rollback.to', /^(?:\+?\d+|-0+)?$/, 'a revision')),
  spec,
});
