// How an object shows that the cluster or Keelguard made it, where people write objects of its kind too.
// This is data, since the webhook's registration says the same in CEL.
import {
  DEFAULT_ACCOUNT,
  PUBLISHED_AUTHORITIES,
  ROOT_AUTHORITY,
  SYNC_PARENT_LABEL,
  SYNC_PARENT_PREFIX,
  SYSTEM_NAMESPACE,
} from '../../object/provided.js';

/** Every part that is present must hold. */
export interface Sign {
  /** As `KIND.GROUP`, or `KIND` in the core group. */
  kinds: readonly string[];
  namespace?: string;
  /** In the syntax that JavaScript and RE2 share. */
  name?: RegExp;
  label?: readonly [key: string, value?: string];
  annotation?: string;
  /** A path that `managedFields` gives to the controller manager. */
  managedField?: readonly string[];
  /** Nobody can label such an object, so it is spared even by an entry that names its kind. */
  evenIfNamed?: true;
}

/** k3s and MicroK8s build the controller manager into one program, whose name it then writes under. */
export const CONTROLLER_MANAGERS: readonly string[] = ['kube-controller-manager', 'k3s', 'kubelite'];

/** `install` puts this label on all that it prints. */
export const INSTALLED_LABEL = ['app.kubernetes.io/name', 'keelguard'] as const;
const MANAGED_LABEL = ['app.kubernetes.io/managed-by', 'keelguard'] as const;

const inGroup = (group: string, ...kinds: string[]): string[] => kinds.map((kind) => `${kind}.${group}`);
const oneOf = (...names: string[]): RegExp => new RegExp(`^(?:${names.join('|').replaceAll('.', '[.]')})$`);

const RBAC = inGroup('rbac.authorization.k8s.io', 'ClusterRole', 'ClusterRoleBinding', 'Role', 'RoleBinding');
const SLICE = 'EndpointSlice.discovery.k8s.io';
const SLICE_MANAGER = 'endpointslice.kubernetes.io/managed-by';

/** The controller manager makes a ServiceAccount for each of its controllers. */
const CONTROLLER_ACCOUNTS = [
  ...`attachdetach certificate clusterrole-aggregation cronjob daemon-set deployment disruption endpoint endpointslice
    endpointslicemirroring ephemeral-volume expand job leader-election namespace node pv-protection pvc-protection
    replicaset replication resource-claim resourcequota route selinux-warning service service-account service-cidrs
    statefulset ttl ttl-after-finished validatingadmissionpolicy-status volumeattributesclass-protection`
    .split(/\s+/)
    .map((name) => `${name}-controller`),
  'bootstrap-signer',
  'cloud-provider',
  'generic-garbage-collector',
  'horizontal-pod-autoscaler',
  'legacy-service-account-token-cleaner',
  'persistent-volume-binder',
  'pod-garbage-collector',
  'root-ca-cert-publisher',
  'token-cleaner',
];

const API_SERVER: Sign[] = [
  { kinds: ['Namespace'], name: oneOf('default', SYSTEM_NAMESPACE, 'kube-public', 'kube-node-lease') },
  { kinds: ['Service', 'Endpoints', SLICE], namespace: 'default', name: oneOf('kubernetes') },
  { kinds: ['ServiceCIDR.networking.k8s.io'], name: oneOf('kubernetes') },
  { kinds: RBAC, label: ['kubernetes.io/bootstrapping', 'rbac-defaults'] },
  { kinds: ['PriorityClass.scheduling.k8s.io'], name: oneOf('system-cluster-critical', 'system-node-critical') },
  {
    kinds: inGroup('flowcontrol.apiserver.k8s.io', 'FlowSchema', 'PriorityLevelConfiguration'),
    annotation: 'apf.kubernetes.io/autoupdate-spec',
  },
  { kinds: ['APIService.apiregistration.k8s.io'], label: ['kube-aggregator.kubernetes.io/automanaged'] },
  {
    kinds: ['ConfigMap'],
    namespace: SYSTEM_NAMESPACE,
    name: oneOf('extension-apiserver-authentication', 'kube-apiserver-legacy-service-account-token-tracking'),
  },
];

const CONTROLLERS: Sign[] = [
  { kinds: ['ConfigMap'], name: oneOf(ROOT_AUTHORITY), evenIfNamed: true },
  { kinds: ['ConfigMap'], name: oneOf(...PUBLISHED_AUTHORITIES) },
  { kinds: ['ServiceAccount'], name: oneOf(DEFAULT_ACCOUNT), evenIfNamed: true },
  { kinds: ['ServiceAccount'], namespace: SYSTEM_NAMESPACE, name: oneOf(...CONTROLLER_ACCOUNTS) },
  { kinds: ['Endpoints'], label: ['endpoints.kubernetes.io/managed-by', 'endpoint-controller'] },
  // Older releases put no such label on them.
  { kinds: ['Endpoints'], annotation: 'endpoints.kubernetes.io/last-change-trigger-time' },
  { kinds: ['Endpoints'], managedField: [] },
  { kinds: [SLICE], label: [SLICE_MANAGER, 'endpointslice-controller.k8s.io'] },
  { kinds: [SLICE], label: [SLICE_MANAGER, 'endpointslicemirroring-controller.k8s.io'] },
  // Nothing else tells a StatefulSet's claim. The controller manager binds every claim, but sets this only on its own.
  { kinds: ['PersistentVolumeClaim'], managedField: ['spec', 'accessModes'] },
  { kinds: ['ClusterTrustBundle.certificates.k8s.io'], name: /^kubernetes[.]io:/ },
];

const NODES_AND_STORAGE: Sign[] = [
  { kinds: ['Pod'], annotation: 'kubernetes.io/config.mirror' },
  { kinds: ['PersistentVolume'], annotation: 'pv.kubernetes.io/provisioned-by' },
  { kinds: ['VolumeSnapshotContent.snapshot.storage.k8s.io'], name: /^snapcontent-[0-9a-f-]{36}$/ },
  { kinds: ['VolumeGroupSnapshotContent.groupsnapshot.storage.k8s.io'], name: /^groupsnapcontent-[0-9a-f-]{36}$/ },
];

/** kubeadm writes these again at each upgrade. */
const KUBEADM: Sign[] = [
  { kinds: RBAC, name: /^(?:kubeadm:|system:coredns$)/ },
  { kinds: ['ConfigMap'], namespace: 'kube-public', name: oneOf('cluster-info') },
  {
    kinds: ['ConfigMap', 'Secret', 'Service', 'ServiceAccount', 'DaemonSet.apps', 'Deployment.apps', ...RBAC],
    namespace: SYSTEM_NAMESPACE,
    name: oneOf('coredns', 'kube-dns', 'kube-proxy', 'kubeadm-certs', 'kubeadm-config', 'kubelet-config'),
  },
];

/** Kubernetes' addon manager, which managed clusters run too, puts back what has this label. */
const ADDONS: Sign = {
  kinds: [
    ...['ConfigMap', 'Namespace', 'Service', 'ServiceAccount', 'DaemonSet.apps', 'Deployment.apps', ...RBAC],
    ...inGroup('storage.k8s.io', 'CSIDriver', 'StorageClass'),
    'APIService.apiregistration.k8s.io',
    'CustomResourceDefinition.apiextensions.k8s.io',
    'PriorityClass.scheduling.k8s.io',
    'RuntimeClass.node.k8s.io',
  ],
  label: ['addonmanager.kubernetes.io/mode'],
};

const KEELGUARD: Sign[] = [
  {
    kinds: [
      ...['ConfigMap', 'Service', 'ServiceAccount', 'Deployment.apps', 'PodDisruptionBudget.policy', ...RBAC],
      ...inGroup('admissionregistration.k8s.io', 'MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'),
    ],
    name: /^keelguard(?:-|$)/,
    label: INSTALLED_LABEL,
  },
  // Users make these with the commands that a condition or the log gives. `kubectl create role` sets no labels.
  { kinds: RBAC, name: /^keelguard-(?:impersonate|patch|controller|webhook)-/ },
  { kinds: ['Namespace'], label: INSTALLED_LABEL },
  { kinds: ['CustomResourceDefinition.apiextensions.k8s.io'], name: /^[a-z]+[.]keelguard[.]dev$/ },
  { kinds: ['Secret'], name: /^keelguard-/, label: MANAGED_LABEL },
  { kinds: inGroup('wgpolicyk8s.io', 'PolicyReport', 'ClusterPolicyReport'), label: MANAGED_LABEL, evenIfNamed: true },
  { kinds: ['ConfigMap'], name: new RegExp(`^${SYNC_PARENT_PREFIX}`), label: [SYNC_PARENT_LABEL], evenIfNamed: true },
];

export const SIGNS: readonly Sign[] = [
  ...API_SERVER,
  ...CONTROLLERS,
  ...NODES_AND_STORAGE,
  ...KUBEADM,
  ADDONS,
  ...KEELGUARD,
];
