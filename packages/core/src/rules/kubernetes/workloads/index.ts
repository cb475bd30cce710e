import { about, type KindChecks } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { autoscalerV1, autoscalerV2 } from './autoscaler.js';
import { cronJob } from './cron-job.js';
import { daemonSet } from './daemon-set.js';
import { deployment } from './deployment.js';
import { disruptionBudget } from './disruption-budget.js';
import { job } from './job.js';
import { controllerRevision, replicaSet, replicationController } from './replica-set.js';
import { statefulSet } from './stateful-set.js';

export const WORKLOADS_KINDS: KindChecks = {
  'apps/v1 ControllerRevision': about(subjects.workload, controllerRevision),
  'apps/v1 DaemonSet': about(subjects.workload, daemonSet),
  'apps/v1 Deployment': about(subjects.workload, deployment),
  'apps/v1 ReplicaSet': about(subjects.workload, replicaSet),
  'apps/v1 StatefulSet': about(subjects.workload, statefulSet),
  'autoscaling/v1 HorizontalPodAutoscaler': about(subjects.autoscaling, autoscalerV1),
  'autoscaling/v2 HorizontalPodAutoscaler': about(subjects.autoscaling, autoscalerV2),
  'batch/v1 CronJob': about(subjects.job, cronJob),
  'batch/v1 Job': about(subjects.job, job),
  'policy/v1 PodDisruptionBudget': about(subjects.disruptionBudget, disruptionBudget),
  'v1 ReplicationController': about(subjects.workload, replicationController),
};
