import { groupOf } from '../../../object/identity.js';
import { show } from '../../../object/show.js';
import type { autoscaling, autoscalingV2 } from '../../../release/types.js';
import { between, type Check, each, ifFeature, oneOf, positive, required, shape, when } from '../checks/index.js';
import { isApiVersion } from '../object-meta.js';
import { metric, objectReference } from './metrics.js';

type Bounds = Pick<autoscaling.HorizontalPodAutoscalerSpec, 'minReplicas' | 'maxReplicas' | 'scaleTargetRef'>;

const targetVersion: Check<autoscaling.CrossVersionObjectReference> = ({ apiVersion = '', kind }, site, old) => {
  if (old && (old.apiVersion ?? '') === apiVersion && old.kind === kind) return;
  if (isApiVersion(apiVersion) && (groupOf(apiVersion) !== '' || kind === 'ReplicationController')) return;
  site
    .at('apiVersion')
    .invalid(`the target's apiVersion is ${show(apiVersion)}, but must be GROUP/VERSION, such as "apps/v1"`);
};

const bounds: Check<Bounds> = shape(
  {
    scaleTargetRef: shape({}, objectReference, ifFeature('validatesAutoscalerApiVersions', targetVersion)),
    minReplicas: when((count, _, old) => count !== 0 || old !== 0, positive),
    maxReplicas: required(positive),
  },
  ({ minReplicas = 0, maxReplicas = 0 }, site) => {
    if (maxReplicas > 0 && maxReplicas < minReplicas)
      site
        .at('maxReplicas')
        .invalid(`the value is ${maxReplicas}, but must be at least minReplicas, which is ${minReplicas}`);
  },
);

const scalingRules: Check<autoscalingV2.HPAScalingRules> = shape({
  stabilizationWindowSeconds: between(0, 3600),
  selectPolicy: oneOf('Max', 'Min', 'Disabled'),
  policies: required(
    each(
      shape({
        type: required(oneOf('Pods', 'Percent')),
        value: required(positive),
        periodSeconds: required(between(1, 1800)),
      }),
    ),
  ),
});

const wakesFromZero: Check<autoscalingV2.HorizontalPodAutoscalerSpec> = ({ minReplicas, metrics = [] }, site, old) => {
  if (
    minReplicas === 0 &&
    old?.minReplicas === 0 &&
    !metrics.some(({ type }) => type === 'Object' || type === 'External')
  )
    site.at('metrics').forbidden('with a minReplicas of 0, one metric must be of the type "Object" or "External"');
};

export const autoscalerV1: Check<autoscaling.HorizontalPodAutoscaler> = shape({
  spec: shape({ targetCPUUtilizationPercentage: positive }, bounds),
});

export const autoscalerV2: Check<autoscalingV2.HorizontalPodAutoscaler> = shape({
  spec: shape(
    { metrics: each(metric), behavior: shape({ scaleUp: scalingRules, scaleDown: scalingRules }) },
    bounds,
    wakesFromZero,
  ),
});
