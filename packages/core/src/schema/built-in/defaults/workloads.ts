import type { KubeObject } from '../../../object/identity.js';
import { labelValueProblem } from '../../../object/label-syntax.js';
import type { apps, autoscalingV2, batch, core, meta } from '../../../release/types.js';
import { type Defaulter, type Defaults, dropUnless, fill, inTurn } from './defaulter.js';

const MAX_INT32 = 2 ** 31 - 1;

/** An object with no labels of its own takes those of its pods. */
function inheritLabels(metadata: meta.ObjectMeta, template: core.PodTemplateSpec | undefined): void {
  if (template?.metadata.labels) metadata.labels ??= { ...template.metadata.labels };
}

/** The labels with the Job's uid are left out, since that is not known. A name that is no label is refused as a name. */
function labelWithName({ metadata }: core.PodTemplateSpec, name: string | undefined): void {
  if (name && !labelValueProblem(name))
    metadata.labels = { 'job-name': name, 'batch.kubernetes.io/job-name': name, ...metadata.labels };
}

/** The template in a CronJob gets none of these, until a Job is made of it. */
export function defaultJob({ metadata, spec }: batch.Job, { old }: { old?: KubeObject }): void {
  if (spec.parallelism === undefined) spec.completions ??= 1;
  spec.parallelism ??= 1;
  spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : MAX_INT32;
  spec.completionMode ??= 'NonIndexed';
  spec.suspend ??= false;
  spec.manualSelector ??= false;
  spec.podReplacementPolicy ??= spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed';
  const isInherited = !metadata.labels && spec.template.metadata.labels !== undefined;
  if (!old && !spec.manualSelector) labelWithName(spec.template, metadata.name);
  if (isInherited) inheritLabels(metadata, spec.template);
}

const dropScheduling = dropUnless<batch.JobSpec>('WorkloadWithJob', 'scheduling');
const dropSuccessPolicy = dropUnless<batch.JobSpec>('JobSuccessPolicy', 'successPolicy');
const dropManager = dropUnless<batch.JobSpec>('JobManagedBy', 'managedBy');

const doubling = { type: 'Percent', value: 100, periodSeconds: 15 };
const scaleUp = fill<autoscalingV2.HPAScalingRules>({
  stabilizationWindowSeconds: 0,
  selectPolicy: 'Max',
  policies: [{ type: 'Pods', value: 4, periodSeconds: 15 }, doubling],
});
const scaleDown = fill<autoscalingV2.HPAScalingRules>({ selectPolicy: 'Max', policies: [doubling] });

function rollingBy(bounds: apps.RollingUpdateDeployment): Defaulter<apps.DeploymentStrategy> {
  return (strategy) => {
    strategy.type ??= 'RollingUpdate';
    if (strategy.type === 'RollingUpdate') strategy.rollingUpdate = { ...bounds, ...strategy.rollingUpdate };
  };
}

export const WORKLOADS_DEFAULTS: Defaults = {
  'apps.v1.DeploymentSpec': fill({ replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600 }),
  'apps.v1.DeploymentStrategy': rollingBy({ maxUnavailable: '25%', maxSurge: '25%' }),
  'apps.v1.ReplicaSetSpec': fill({ replicas: 1 }),
  'apps.v1.DaemonSetSpec': fill({ revisionHistoryLimit: 10 }),
  'apps.v1.DaemonSetUpdateStrategy': rollingBy({ maxUnavailable: 1, maxSurge: 0 }),
  'apps.v1.StatefulSetSpec': inTurn(
    fill({ replicas: 1, revisionHistoryLimit: 10, podManagementPolicy: 'OrderedReady' }),
    (spec) => {
      const retention = spec.persistentVolumeClaimRetentionPolicy;
      spec.persistentVolumeClaimRetentionPolicy = { whenDeleted: 'Retain', whenScaled: 'Retain', ...retention };
      if (spec.ordinals) spec.ordinals.start ??= 0;
      for (const claim of spec.volumeClaimTemplates ?? [])
        Object.assign(claim, { apiVersion: 'v1', kind: 'PersistentVolumeClaim' });
    },
  ),
  'apps.v1.StatefulSetUpdateStrategy'(strategy, { release }) {
    if (!strategy.type) strategy.rollingUpdate ??= {};
    strategy.type ??= 'RollingUpdate';
    if (strategy.type !== 'RollingUpdate' || !strategy.rollingUpdate) return;
    strategy.rollingUpdate.partition ??= 0;
    if (release.has('MaxUnavailableStatefulSet')) strategy.rollingUpdate.maxUnavailable ??= 1;
  },
  'apps.v1.RollingUpdateStatefulSetStrategy': dropUnless('MaxUnavailableStatefulSet', 'maxUnavailable'),
  'core.v1.ReplicationController'({ metadata, spec }) {
    spec.replicas ??= 1;
    if (spec.template?.metadata.labels) spec.selector ??= { ...spec.template.metadata.labels };
    inheritLabels(metadata, spec.template);
  },

  'batch.v1.Job': defaultJob,
  'batch.v1.JobSpec'(spec, context) {
    dropScheduling(spec, context);
    // A CronJob keeps the others in its template.
    if (context.root !== 'batch.v1.Job') return;
    dropSuccessPolicy(spec, context);
    if (!context.old) dropManager(spec, context);
  },
  'batch.v1.PodFailurePolicyOnPodConditionsPattern': fill({ status: 'True' }),
  'batch.v1.CronJobSpec': fill({
    concurrencyPolicy: 'Allow',
    suspend: false,
    successfulJobsHistoryLimit: 3,
    failedJobsHistoryLimit: 1,
  }),

  'autoscaling.v1.HorizontalPodAutoscalerSpec': fill({ minReplicas: 1, targetCPUUtilizationPercentage: 80 }),
  'autoscaling.v2.HorizontalPodAutoscalerSpec'(spec) {
    spec.minReplicas ??= 1;
    if (!spec.metrics?.length)
      spec.metrics = [
        { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } } },
      ];
  },
  'autoscaling.v2.HorizontalPodAutoscalerBehavior'(behavior, context) {
    behavior.scaleUp ??= {};
    behavior.scaleDown ??= {};
    scaleUp(behavior.scaleUp, context);
    scaleDown(behavior.scaleDown, context);
  },
  'autoscaling.v2.HPAScalingRules': dropUnless('HPAConfigurableTolerance', 'tolerance'),
};
