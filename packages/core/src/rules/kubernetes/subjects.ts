// The rules of built-in kinds, by subject. The checks that find their faults are in the folders beside this file.
import type { RuleInfo } from '../../object/rule.js';
import { celUnevaluated } from './cel.js';
import { catalogueField, catalogueValue, droppedField, unknownKind } from './decoding.js';

function error(name: string, description: string, remedy = 'Change the field as the message says.'): RuleInfo {
  return { id: `kubernetes/${name}`, severity: 'error', description, remedy };
}

function warning(name: string, description: string, remedy?: string): RuleInfo {
  return { ...error(name, description, remedy), severity: 'warning' };
}

export const subjects = {
  selector: error(
    'selector',
    "A label selector is malformed or missing, or a workload's selector does not match the labels of its pod template.",
    'Correct the selector, or give the template the labels that it asks for.',
  ),
  containers: error(
    'containers',
    "A pod has no container, or a container's name, image, restart policy or another basic setting is not allowed.",
  ),
  ports: error(
    'ports',
    "A port's number, name or protocol is not allowed, or two ports clash.",
    'Use a number from 1 to 65535 and a name that fits the rule in the message, each only once.',
  ),
  env: error(
    'env',
    'An environment variable has a bad name, or an incomplete or ambiguous source.',
    'Give each variable a valid name, and either a value or one source.',
  ),
  probes: error(
    'probes',
    'A probe or a lifecycle hook has no action or several, or a setting that is out of range.',
    'Give it exactly one action, and correct the setting that the message names.',
  ),
  resources: error('resources', 'A request or limit has a bad name or amount, or a request exceeds its limit.'),
  volumes: error(
    'volumes',
    "A pod's volume has a bad name, several sources, or a source that is incomplete or not allowed.",
  ),
  mounts: error(
    'mounts',
    'A container mounts a volume that the pod does not have, or at a path or in a way that is not allowed.',
    'Declare the volume, or correct the mount.',
  ),
  security: error(
    'security',
    'A security context, profile or host namespace setting is not allowed, or contradicts another.',
  ),
  scheduling: error(
    'scheduling',
    'An affinity, toleration, taint, spread constraint, node selector, priority or runtime class is not allowed.',
  ),
  pod: error('pod', 'Another setting of a pod is not allowed, such as its restart policy, DNS, host name or deadline.'),
  workload: error(
    'workload',
    'A replica count, update strategy or another setting of a Deployment, StatefulSet, DaemonSet or ReplicaSet is not allowed.',
  ),
  job: error(
    'job',
    "A Job's counts or policies contradict each other, or a CronJob's schedule or time zone is not allowed.",
  ),
  autoscaling: error(
    'autoscaling',
    "A HorizontalPodAutoscaler's target, bounds, metrics or behaviour are not allowed.",
  ),
  disruptionBudget: error(
    'disruption-budget',
    'A PodDisruptionBudget has both bounds, or one that is not allowed.',
    'Set either minAvailable or maxUnavailable, to a count or a percentage.',
  ),
  service: error('service', "A Service's addresses or settings are malformed, or do not fit its type."),
  endpoints: error('endpoints', 'An address or another field of an Endpoints or EndpointSlice object is not allowed.'),
  ingress: error(
    'ingress',
    'An Ingress has a bad host, path or backend, or an IngressClass a bad controller or parameters.',
  ),
  network: error(
    'network',
    'A NetworkPolicy, ServiceCIDR or IPAddress has a peer, range or reference that is not allowed.',
  ),
  storage: error(
    'storage',
    'A PersistentVolume, a claim, a storage class or a CSI object has a setting that is missing or not allowed.',
  ),
  data: error('data', 'A ConfigMap or Secret has a bad key, is over 1 MiB, or lacks what its type demands.'),
  quota: error(
    'quota',
    'A ResourceQuota or LimitRange has a bad resource, amount or scope, or bounds that contradict each other.',
  ),
  rbac: error('rbac', "A role's rule, or a binding's role or subject, is incomplete or not allowed."),
  certificates: error(
    'certificates',
    'A request for a certificate has a bad key, signer, usage or duration, or a ClusterTrustBundle a bad certificate.',
  ),
  admission: error(
    'admission',
    'A webhook configuration, or an admission policy or its binding, is incomplete or not allowed.',
  ),
  crd: error(
    'crd',
    'A CustomResourceDefinition has bad names or versions, a schema that is not structural, or a rule that does not compile or costs too much.',
  ),
  devices: error(
    'devices',
    'A ResourceClaim, its template, a DeviceClass, a DeviceTaintRule or a ResourceSlice is incomplete or not allowed.',
  ),
  flowControl: error('flow-control', 'A FlowSchema or PriorityLevelConfiguration is incomplete or not allowed.'),
  value: error(
    'value',
    'A field of another built-in kind, such as a Node, Lease, Event, APIService or access review, is missing or not allowed.',
  ),
  immutable: error(
    'immutable',
    'An update changes what the API server keeps fixed. It needs the old version, from --existing, --base or --cluster.',
    'Undo the change, or delete the object and create it anew.',
  ),
  apply: error(
    'apply',
    'Server-side apply refuses this update: a list has two items with the same key or one with none, a custom resource has a null that its CRD does not allow, or the manifest has managedFields.',
  ),
  createOnly: warning(
    'create-only',
    'A new object can be created, but server-side apply would refuse it for a reason of kubernetes/apply, such as an environment variable that is set twice.',
  ),
  nodePort: warning(
    'node-port',
    "A Service's node port is no port number. It passes the API server's validation and a dry run, but no cluster can allocate it.",
    'Leave it out, or choose one from the range of your cluster, by default 30000 to 32767.',
  ),
  deprecated: warning(
    'deprecated',
    'The API server accepts this, but warns that the version, field or annotation is deprecated.',
    'Move to what the message names.',
  ),
  dubious: warning(
    'dubious',
    'The API server accepts this, mostly with a warning, but it is ignored or unlikely to do what was meant.',
  ),
};

const WARNINGS = new Set(
  [...Object.values(subjects), celUnevaluated, droppedField, unknownKind, catalogueField, catalogueValue]
    .filter(({ severity }) => severity === 'warning')
    .map(({ id }) => id),
);

/** Whether the server refuses what a finding of decoding or validation is about. */
export function isRefusal({ rule }: { rule: string }): boolean {
  return !WARNINGS.has(rule);
}
