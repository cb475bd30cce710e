// A pod that meets the level `restricted`, and the traits that can be given to it.
const ofPod = (settings) => (pod) => Object.assign(pod.spec.securityContext, structuredClone(settings));
const ofContainer = (settings) => (pod) =>
  Object.assign(pod.spec.containers[0].securityContext, structuredClone(settings));
const ofInit = (settings) => (pod) =>
  Object.assign(pod.spec.initContainers[0].securityContext, structuredClone(settings));
const inSpec = (fields) => (pod) => Object.assign(pod.spec, fields);
const inContainer = (fields) => (pod) => Object.assign(pod.spec.containers[0], fields);
const annotated = (key, value) => (pod) => Object.assign(pod.metadata.annotations, { [key]: value });
const volume = (source) => (pod) => pod.spec.volumes.push({ name: `data-${pod.spec.volumes.length}`, ...source });
const both =
  (...traits) =>
  (pod) =>
    traits.map((trait) => trait(pod));
const each = (values, traitsOf) => Object.assign({}, ...values.map(traitsOf));

const LINUX_ONLY = { allowPrivilegeEscalation: undefined, capabilities: undefined };
const windows = both(
  inSpec({ os: { name: 'windows' } }),
  ofPod({ seccompProfile: undefined }),
  ofContainer(LINUX_ONLY),
  ofInit(LINUX_ONLY),
);
const profile = (type) => ({ type, localhostProfile: type === 'Localhost' ? 'own' : undefined });
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };

export const TRAITS = {
  ...each(['hostNetwork', 'hostPID', 'hostIPC'], (field) => ({ [field]: inSpec({ [field]: true }) })),
  windows,
  'host process': both(windows, inSpec({ hostNetwork: true }), ofPod({ windowsOptions: { hostProcess: true } })),
  'no host process': ofContainer({ windowsOptions: { hostProcess: false } }),
  'user namespace': inSpec({ hostUsers: false }),
  'unmasked proc': both(inSpec({ hostUsers: false }), ofContainer({ procMount: 'Unmasked' })),
  'default proc': ofContainer({ procMount: 'Default' }),
  privileged: ofContainer({ privileged: true, allowPrivilegeEscalation: undefined }),
  'privileged init': ofInit({ privileged: true, allowPrivilegeEscalation: undefined }),
  unprivileged: ofContainer({ privileged: false }),
  escalation: ofInit({ allowPrivilegeEscalation: true }),
  'no word on escalation': ofContainer({ allowPrivilegeEscalation: undefined }),
  port: inContainer({ ports: [{ containerPort: 80 }] }),
  'host port': inContainer({ ports: [{ containerPort: 80, hostPort: 80 }] }),
  'host port 0': inContainer({ ports: [{ containerPort: 80, hostPort: 0 }] }),
  'no capabilities': ofContainer({ capabilities: undefined }),
  'drops all in lower case': ofContainer({ capabilities: { drop: ['all'] } }),
  ...each(['NET_BIND_SERVICE', 'CHOWN', 'SYS_CHROOT', 'NET_RAW', 'CAP_CHOWN', 'ALL'], (name) => ({
    [`adds ${name}`]: ofInit({ capabilities: { drop: ['NET_RAW', 'ALL'], add: [name] } }),
  })),
  'root for the pod': ofPod({ runAsUser: 0 }),
  'root for a container': ofContainer({ runAsUser: 0 }),
  user: ofContainer({ runAsUser: 1000, runAsGroup: 0 }),
  'no runAsNonRoot': ofPod({ runAsNonRoot: undefined }),
  'runAsNonRoot false for the pod': ofPod({ runAsNonRoot: false }),
  'runAsNonRoot false for a container': ofContainer({ runAsNonRoot: false }),
  'runAsNonRoot in one container': both(ofPod({ runAsNonRoot: undefined }), ofContainer({ runAsNonRoot: true })),
  'runAsNonRoot in each container': both(
    ofPod({ runAsNonRoot: undefined }),
    ofContainer({ runAsNonRoot: true }),
    ofInit({ runAsNonRoot: true }),
  ),
  'no seccomp': ofPod({ seccompProfile: undefined }),
  'profile of seccomp in each container': both(
    ofPod({ seccompProfile: undefined }),
    ...[ofContainer, ofInit].map((of) => of({ seccompProfile: profile('RuntimeDefault') })),
  ),
  'seccomp Unconfined for the pod': ofPod({ seccompProfile: profile('Unconfined') }),
  ...each(['Unconfined', 'Localhost'], (type) => ({
    [`profile of seccomp ${type}`]: ofContainer({ seccompProfile: profile(type) }),
    [`AppArmor ${type} for the pod`]: ofPod({ appArmorProfile: profile(type) }),
    [`AppArmor ${type} for a container`]: ofInit({ appArmorProfile: profile(type) }),
  })),
  'seccomp annotation for a container': annotated('container.seccomp.security.alpha.kubernetes.io/app', 'unconfined'),
  'annotation of seccomp for no container': annotated(
    'container.seccomp.security.alpha.kubernetes.io/gone',
    'unconfined',
  ),
  ...each(['unconfined', 'docker/default', 'localhost/own'], (value) => ({
    [`annotation of seccomp ${value}`]: both(
      ofPod({ seccompProfile: undefined }),
      annotated('seccomp.security.alpha.kubernetes.io/pod', value),
    ),
  })),
  ...each(['unconfined', 'runtime/default', 'localhost/own', ''], (value) => ({
    [`AppArmor annotation ${value}`]: annotated('container.apparmor.security.beta.kubernetes.io/app', value),
  })),
  ...each(['container_t', 'container_init_t', 'container_kvm_t', 'container_engine_t', 'spc_t'], (type) => ({
    [`SELinux type ${type}`]: ofContainer({ seLinuxOptions: { type } }),
  })),
  ...each(['user', 'role', 'level'], (field) => ({
    [`SELinux ${field}`]: ofPod({ seLinuxOptions: { [field]: 's0' } }),
  })),
  ...each(
    [
      'kernel.shm_rmid_forced',
      'kernel/shm_rmid_forced',
      'net.core.somaxconn',
      ...[
        'ip_local_port_range',
        'ip_local_reserved_ports',
        'ip_unprivileged_port_start',
        'ping_group_range',
        'tcp_fin_timeout',
        'tcp_keepalive_intvl',
        'tcp_keepalive_probes',
        'tcp_keepalive_time',
        'tcp_notsent_lowat',
        'tcp_rmem',
        'tcp_slow_start_after_idle',
        'tcp_syncookies',
        'tcp_wmem',
      ].map((name) => `net.ipv4.${name}`),
    ],
    (name) => ({ [`sysctl ${name}`]: ofPod({ sysctls: [{ name, value: '1' }] }) }),
  ),
  ...each(['httpGet', 'tcpSocket'], (action) => {
    const handler = { [action]: { host: '127.0.0.1', port: 80 } };
    return {
      ...each(['livenessProbe', 'readinessProbe', 'startupProbe'], (probe) => ({
        [`${probe} ${action} host`]: inContainer({ [probe]: handler }),
      })),
      ...each(['postStart', 'preStop'], (hook) => ({
        [`${hook} ${action} host`]: inContainer({ lifecycle: { [hook]: handler } }),
      })),
    };
  }),
  'probe of the pod': inContainer({ livenessProbe: { httpGet: { host: '', port: 80 } } }),
  'hostPath volume': volume({ hostPath: { path: '/var' } }),
  'nfs volume': volume({ nfs: { server: 'files', path: '/' } }),
  'image volume': volume({ image: { reference: 'data:1' } }),
  'volume with no source': volume({}),
  'usual volumes': both(
    ...[
      { configMap: { name: 'a', optional: true } },
      { csi: { driver: 'a.example.com' } },
      { downwardAPI: {} },
      { emptyDir: {} },
      { ephemeral: { volumeClaimTemplate: { spec: claim } } },
      { persistentVolumeClaim: { claimName: 'a' } },
      { projected: {} },
      { secret: { secretName: 'a', optional: true } },
    ].map(volume),
  ),
};

export function podWith(traits, namespace) {
  const container = (name) => ({
    name,
    image: 'app:1',
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  });
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'web', namespace, annotations: {} },
    spec: {
      securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
      initContainers: [container('setup')],
      containers: [container('app')],
      volumes: [],
    },
  };
  for (const trait of traits) TRAITS[trait](pod);
  return JSON.parse(JSON.stringify(pod));
}

/** How the server's message names each control, and the fields at which Keelguard reports it. */
export const CONTROLS = {
  hostNamespaces: { reason: /host namespaces/, field: /\.host(Network|PID|IPC)$/ },
  hostProcess: { reason: /hostProcess/, field: /\.hostProcess$/ },
  privileged: { reason: /privileged \(/, field: /\.privileged$/ },
  hostPorts: { reason: /hostPort/, field: /\.hostPort$/ },
  probeHosts: { reason: /lifecycle host/, field: /\.host$/ },
  appArmor: { reason: /AppArmor/, field: /apparmor/i },
  seLinux: { reason: /seLinuxOptions/, field: /seLinuxOptions/ },
  procMount: { reason: /procMount/, field: /procMount/ },
  sysctls: { reason: /sysctls/, field: /sysctls/ },
  seccomp: { reason: /seccompProfile/, field: /seccomp/ },
  capabilities: { reason: /capabilities/, field: /capabilities/ },
  volumes: { reason: /volume/, field: /volumes/ },
  nonRoot: { reason: /runAsNonRoot/, field: /runAsNonRoot/ },
  user: { reason: /runAsUser/, field: /runAsUser/ },
  escalation: { reason: /allowPrivilegeEscalation/, field: /allowPrivilegeEscalation/ },
};

export const controlOf = (field) => Object.keys(CONTROLS).find((name) => CONTROLS[name].field.test(field));
