import type { KindChecks } from '../checks/index.js';
import { autoscalerV1, autoscalerV2 } from './autoscaler.js';
import { cronJob } from './cron-job.js';
import { daemonSet } from './daemon-set.js';
import { deployment } from './deployment.js';
import { disruptionBudget } from './disruption-budget.js';
import { job } from './job.js';
import { controllerRevision, replicaSet, replicationController } from './replica-set.js';
import { statefulSet } from './stateful-set.js';

export const WORKLOADS_KINDS: KindChecks = {
  'apps/v1 ControllerRevision': controllerRevision,
  'apps/v1 DaemonSet': daemonSet,
  'apps/v1 Deployment': deployment,
  'apps/v1 ReplicaSet': replicaSet,
  'apps/v1 StatefulSet': statefulSet,
  'autoscaling/v1 HorizontalPodAutoscaler': autoscalerV1,
  'autoscaling/v2 HorizontalPodAutoscaler': autoscalerV2,
  'batch/v1 CronJob': cronJob,
  'batch/v1 Job': job,
  'policy/v1 PodDisruptionBudget': disruptionBudget,
  'v1 ReplicationController': replicationController,
};
