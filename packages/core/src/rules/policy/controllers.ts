// Who asks the API server for what a workload needs.
import { fromJson } from '../../cel/runtime/json-values.js';
import { Unknown, type Value } from '../../cel/runtime/values.js';
import { overlaid } from './overlay.js';

/** The accounts in kube-system as which the built-in controllers act, by the kind that they control. */
export const CONTROLLERS: Readonly<Record<string, string>> = {
  Pod: 'ephemeral-volume-controller',
  ReplicationController: 'replication-controller',
  'ReplicaSet.apps': 'replicaset-controller',
  'Deployment.apps': 'deployment-controller',
  'StatefulSet.apps': 'statefulset-controller',
  'DaemonSet.apps': 'daemon-set-controller',
  'Job.batch': 'job-controller',
  'CronJob.batch': 'cronjob-controller',
};

export function userInfoOf(controller: string): Value {
  const known = fromJson({
    username: `system:serviceaccount:kube-system:${controller}`,
    groups: ['system:serviceaccounts', 'system:serviceaccounts:kube-system', 'system:authenticated'],
  });
  const unknown = new Unknown("it reads a controller's credentials, which are known only at admission");
  return overlaid(known, { uid: unknown, extra: unknown });
}
