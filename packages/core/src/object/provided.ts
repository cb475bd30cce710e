// What a cluster has with no manifest for it.

export const SYNC_PARENT_PREFIX = 'keelguard-';
export const SYNC_PARENT_LABEL = 'applyset.kubernetes.io/id';
export const DEFAULT_ACCOUNT = 'default';

export const ROOT_AUTHORITY = 'kube-root-ca.crt';
/** Istio and OpenShift put these into every namespace, with no object that asks for them. */
export const PUBLISHED_AUTHORITIES = ['istio-ca-root-cert', 'openshift-service-ca.crt'];
export const SYSTEM_NAMESPACE = 'kube-system';
/** Which roles have this prefix depends on the version and the feature gates. */
const CONTROLLER_ROLE_PREFIX = 'system:controller:';
const SYSTEM_POD_LABEL = /^(?:component|k8s-app)=(?:etcd|kube-(?:apiserver|controller-manager|scheduler|proxy|dns))$/;

const SIGNING_ROLES = [
  'certificatesigningrequests:nodeclient',
  'certificatesigningrequests:selfnodeclient',
  'kube-apiserver-client-approver',
  'kube-apiserver-client-kubelet-approver',
  'kubelet-serving-approver',
  'legacy-unknown-approver',
];
const SYSTEM_ROLES = [
  'aggregate-to-admin',
  'aggregate-to-edit',
  'aggregate-to-view',
  'auth-delegator',
  'basic-user',
  ...SIGNING_ROLES.map((name) => `certificates.k8s.io:${name}`),
  'discovery',
  'heapster',
  'kube-aggregator',
  'kube-controller-manager',
  'kube-dns',
  'kube-scheduler',
  'kubelet-api-admin',
  'monitoring',
  'node',
  'node-bootstrapper',
  'node-problem-detector',
  'node-proxier',
  'persistent-volume-provisioner',
  'public-info-viewer',
  'service-account-issuer-discovery',
  'volume-scheduler',
];

/** By namespace, which is empty for the ClusterRoles. */
export const BOOTSTRAP_ROLES: ReadonlyMap<string, readonly string[]> = new Map([
  ['', ['admin', 'cluster-admin', 'edit', 'view', ...SYSTEM_ROLES.map((name) => `system:${name}`)]],
  ['kube-public', ['system:controller:bootstrap-signer']],
  [
    SYSTEM_NAMESPACE,
    [
      'extension-apiserver-authentication-reader',
      'system::leader-locking-kube-controller-manager',
      'system::leader-locking-kube-scheduler',
      'system:controller:bootstrap-signer',
      'system:controller:cloud-provider',
      'system:controller:token-cleaner',
    ],
  ],
]);

/** An empty namespace asks about a ClusterRole. */
export function isProvidedRole(namespace: string, name: string): boolean {
  if (namespace === '' && name.startsWith(CONTROLLER_ROLE_PREFIX)) return true;
  return BOOTSTRAP_ROLES.get(namespace)?.includes(name) ?? false;
}

/** Undefined if no such object is provided, and null if only the cluster knows its keys. */
export function providedKeysOf(kind: string, namespace: string, name: string): string[] | null | undefined {
  if (kind !== 'ConfigMap') return undefined;
  if (name === ROOT_AUTHORITY) return ['ca.crt'];
  if (PUBLISHED_AUTHORITIES.includes(name)) return null;
  return namespace === SYSTEM_NAMESPACE && name === 'extension-apiserver-authentication' ? null : undefined;
}

/** The numbers and names of a Service's ports. Undefined if no such Service is provided. */
export function providedPortsOf(namespace: string, name: string): (number | string)[] | undefined {
  return namespace === 'default' && name === 'kubernetes' ? [443, 'https'] : undefined;
}

/** Whether `key=value` marks the pods of Kubernetes' own components. */
export function isProvidedPodLabel(namespace: string, label: string): boolean {
  return namespace === SYSTEM_NAMESPACE && SYSTEM_POD_LABEL.test(label);
}
