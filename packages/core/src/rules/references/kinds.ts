import type { KindMatch } from '../../object/rule.js';

const core = (kind: string): KindMatch => ({ group: '', kind });
const apps = (kind: string): KindMatch => ({ group: 'apps', kind });
const rbac = (kind: string): KindMatch => ({ group: 'rbac.authorization.k8s.io', kind });
const gateway = (kind: string): KindMatch => ({ group: 'gateway.networking.k8s.io', kind });

export const CONFIG_MAP = core('ConfigMap');
export const SECRET = core('Secret');
export const SERVICE = core('Service');
export const SERVICE_ACCOUNT = core('ServiceAccount');
export const VOLUME_CLAIM = core('PersistentVolumeClaim');
export const VOLUME = core('PersistentVolume');
export const NAMESPACE = core('Namespace');
export const POD = core('Pod');
export const POD_TEMPLATE = core('PodTemplate');
const STATEFUL_SET = apps('StatefulSet');
export const INGRESS: KindMatch = { group: 'networking.k8s.io', kind: 'Ingress' };
export const AUTOSCALER: KindMatch = { group: 'autoscaling', kind: 'HorizontalPodAutoscaler' };
export const PRIORITY_CLASS: KindMatch = { group: 'scheduling.k8s.io', kind: 'PriorityClass' };
export const RUNTIME_CLASS: KindMatch = { group: 'node.k8s.io', kind: 'RuntimeClass' };
export const STORAGE_CLASS: KindMatch = { group: 'storage.k8s.io', kind: 'StorageClass' };
export const INGRESS_CLASS: KindMatch = { group: 'networking.k8s.io', kind: 'IngressClass' };
export const ROLE = rbac('Role');
export const CLUSTER_ROLE = rbac('ClusterRole');
export const BINDINGS = [rbac('RoleBinding'), rbac('ClusterRoleBinding')];
export const GATEWAY = gateway('Gateway');
export const REFERENCE_GRANT = gateway('ReferenceGrant');
export const ROUTES = ['HTTPRoute', 'GRPCRoute', 'TLSRoute', 'TCPRoute', 'UDPRoute'].map(gateway);

export const SCALABLE: readonly KindMatch[] = [
  apps('Deployment'),
  STATEFUL_SET,
  apps('ReplicaSet'),
  core('ReplicationController'),
  { group: 'argoproj.io', kind: 'Rollout' },
  { group: 'apps.openshift.io', kind: 'DeploymentConfig' },
  { group: 'apps.kruise.io', kind: 'CloneSet' },
  { group: 'apps.kruise.io', kind: 'StatefulSet' },
];

/** A Pod, and what makes Pods from a template. */
export const WORKLOADS: readonly KindMatch[] = [
  POD,
  ...SCALABLE,
  apps('DaemonSet'),
  { group: 'batch', kind: 'Job' },
  { group: 'batch', kind: 'CronJob' },
  { group: 'apps.kruise.io', kind: 'DaemonSet' },
];

export const WITH_POD_SPEC: readonly KindMatch[] = [...WORKLOADS, POD_TEMPLATE];
