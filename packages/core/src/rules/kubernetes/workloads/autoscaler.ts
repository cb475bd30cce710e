import { groupOf } from '../../../object/identity.js';
import { show } from '../../../object/show.js';
import type { autoscaling, autoscalingV2 } from '../../../release/types.js';
import {
  between,
  type Check,
  each,
  ifFeature,
  nonNegative,
  nonNegativeQuantity,
  oneOf,
  positive,
  required,
  type Site,
  shape,
} from '../checks/index.js';
import { needsGate } from '../needs-gate.js';
import { isApiVersion } from '../object-meta.js';
import { metric, objectReference } from './metrics.js';

type Bounds = Pick<autoscaling.HorizontalPodAutoscalerSpec, 'minReplicas' | 'maxReplicas' | 'scaleTargetRef'>;

const METRICS_ANNOTATION = 'autoscaling.alpha.kubernetes.io/metrics';
const NEEDS_OUTER_METRIC = 'with a minReplicas of 0, one metric must be of the type "Object" or "External"';

const targetVersion: Check<autoscaling.CrossVersionObjectReference> = ({ apiVersion = '', kind }, site, old) => {
  if (old && (old.apiVersion ?? '') === apiVersion && old.kind === kind) return;
  if (isApiVersion(apiVersion) && (groupOf(apiVersion) !== '' || kind === 'ReplicationController')) return;
  site
    .at('apiVersion')
    .invalid(`the target's apiVersion is ${show(apiVersion)}, but must be GROUP/VERSION, such as "apps/v1"`);
};

function mayScaleToZero(site: Site, oldMinimum: number | undefined): boolean {
  return site.release.has('HPAScaleToZero') || oldMinimum === 0;
}

const minReplicas: Check<number> = (count, site, old) => {
  if (mayScaleToZero(site, old)) nonNegative(count, site);
  else if (count === 0)
    site.invalid(`the value must be 1 or more, since 0 ${needsGate('HPAScaleToZero', site.release)}`);
  else positive(count, site);
};

const bounds: Check<Bounds> = shape(
  {
    scaleTargetRef: shape({}, objectReference, ifFeature('validatesAutoscalerApiVersions', targetVersion)),
    minReplicas,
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
  tolerance: nonNegativeQuantity,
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
    mayScaleToZero(site, old?.minReplicas) &&
    !metrics.some(({ type }) => type === 'Object' || type === 'External')
  )
    site.at('metrics').forbidden(NEEDS_OUTER_METRIC);
};

/** This version holds all metrics but the CPU's in an annotation. */
const wakesByAnnotation: Check<autoscaling.HorizontalPodAutoscaler> = ({ metadata, spec }, site, old) => {
  if (spec.minReplicas !== 0 || !mayScaleToZero(site, old?.spec.minReplicas)) return;
  if (/"(?:Object|External)"/.test(metadata.annotations?.[METRICS_ANNOTATION] ?? '')) return;
  site
    .at('spec', 'minReplicas')
    .storedAs(site.at('spec', 'metrics'))
    .forbidden(`${NEEDS_OUTER_METRIC}; use autoscaling/v2, which has them`);
};

export const autoscalerV1: Check<autoscaling.HorizontalPodAutoscaler> = shape(
  { spec: shape({ targetCPUUtilizationPercentage: positive }, bounds) },
  wakesByAnnotation,
);

export const autoscalerV2: Check<autoscalingV2.HorizontalPodAutoscaler> = shape({
  spec: shape(
    { metrics: each(metric), behavior: shape({ scaleUp: scalingRules, scaleDown: scalingRules }) },
    bounds,
    wakesFromZero,
  ),
});
