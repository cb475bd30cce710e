// The smaller features of a pod, each with its gate on and off.
import { as, below, container, pod, podWith, template } from '../pods.js';

const COST = 'controller.kubernetes.io/pod-deletion-cost';
const TOLERATIONS = 'scheduler.alpha.kubernetes.io/tolerations';
const SIGNAL = 'probes spec.containers[0].lifecycle.stopSignal';
const PROBE = 'spec.containers[0].livenessProbe.';

const stopping = ([name, stopSignal]) => podWith({ lifecycle: { stopSignal } }, { os: name && { name } });
const above = (value) => ({ key: 'sla', operator: 'Gt', value });
const probing = (livenessProbe) => podWith({ livenessProbe });
const responder = (fields) => ({ name: 'example.com/drain', priority: 1000, ...fields });
const withVolume = (source) => pod({ serviceAccountName: 'web', volumes: [{ name: 'data', ...source }] });
const binding = (bindMountOptions) =>
  podWith({ volumeMounts: [{ name: 'tmp', mountPath: '/tmp', bindMountOptions }] }, { volumes: [{ name: 'tmp' }] });
const projected = (source) => ({ projected: { sources: [source] } });

/** By the field that holds it, a volume with each kind of owner. */
const ownedBy = (user) => ({
  'secret.defaultUser': [{ secret: { secretName: 'a', defaultUser: user } }],
  'configMap.defaultUser': [{ configMap: { name: 'a', defaultUser: user } }],
  'configMap.items[0].user': [{ configMap: { name: 'a', items: [{ key: 'a', path: 'a', user }] } }],
  'downwardAPI.defaultUser': [{ downwardAPI: { defaultUser: user } }],
  'downwardAPI.items[0].user': [
    { downwardAPI: { items: [{ path: 'a', fieldRef: { fieldPath: 'metadata.name' }, user }] } },
  ],
  'projected.defaultUser': [{ projected: { defaultUser: user } }],
  'projected.sources[0].serviceAccountToken.user': [projected({ serviceAccountToken: { path: 'a', user } })],
  'projected.sources[0].clusterTrustBundle.user': [projected({ clusterTrustBundle: { name: 'a', path: 'a', user } })],
  'projected.sources[0].podCertificate.user': [
    projected({ podCertificate: { signerName: 'example.com/a', keyType: 'ED25519', keyPath: 'a', user } }),
  ],
});

export const rows = [
  {
    name: 'a host name of its own',
    since: 34,
    gates: { HostnameOverride: true },
    build: (spec) => pod({ hostnameOverride: 'web.example.com', ...spec }),
    accepts: [{ setHostnameAsFQDN: false, hostname: 'a' }, { hostnameOverride: 'a'.repeat(64) }],
    refuses: {
      'pod spec.hostnameOverride': [
        ...as('hostnameOverride', '', 'Web', 'a'.repeat(65)),
        { hostNetwork: true },
        { setHostnameAsFQDN: true },
      ],
    },
  },
  {
    name: 'a host name that is dropped',
    since: 34,
    until: 34,
    build: pod,
    drops: { 'spec.hostnameOverride': as('hostnameOverride', '_') },
  },
  {
    name: 'a stop signal',
    since: 33,
    gates: { ContainerStopSignals: true },
    build: stopping,
    accepts: [
      ...['SIGIO', 'SIGIOT', 'SIGUSR2', 'SIGRTMIN', 'SIGRTMIN+15', 'SIGRTMAX-14'].map((signal) => ['linux', signal]),
      ['windows', 'SIGKILL'],
    ],
    refuses: {
      [SIGNAL]: [
        ...['', 'TERM', 'sigterm', 'SIGRTMIN+16', 'SIGRTMAX-15', 'SIGRTMIN+0'].map((signal) => ['linux', signal]),
        ['windows', 'SIGINT'],
        [undefined, 'SIGTERM'],
      ],
    },
  },
  {
    name: 'a stop signal that is dropped',
    since: 33,
    build: (stopSignal) => pod({ initContainers: [container({ name: 'init', lifecycle: { stopSignal } })] }),
    drops: { 'spec.initContainers[0].lifecycle.stopSignal': ['x'] },
    fills: { 'spec.initContainers[0].lifecycle': undefined },
  },
  {
    name: 'a toleration that compares',
    since: 35,
    gates: { TaintTolerationComparisonOperators: true },
    build: (toleration) => pod({ tolerations: [toleration] }),
    accepts: [above('0'), above('9223372036854775807'), { ...above('-9223372036854775808'), operator: 'Lt' }],
    refuses: below('scheduling spec.tolerations[0].', {
      value: ['', '-0', '01', '+1', '1.5', '9223372036854775808'].map(above),
      key: [{ ...above('1'), key: '' }],
      operator: [{ ...above('1'), operator: 'Ge' }],
    }),
  },
  {
    name: 'a comparison in the annotation of tolerations',
    since: 35,
    gates: { TaintTolerationComparisonOperators: true },
    build: (value) => pod({}, { annotations: { [TOLERATIONS]: JSON.stringify([above(value)]) } }),
    accepts: ['1'],
    refuses: { [`scheduling metadata.annotations[${TOLERATIONS}][0].value`]: ['a'] },
  },
  {
    name: "a comparison in a runtime's tolerations",
    since: 35,
    gates: { TaintTolerationComparisonOperators: true },
    build: (toleration) => ({
      apiVersion: 'node.k8s.io/v1',
      kind: 'RuntimeClass',
      metadata: { name: 'sandbox' },
      handler: 'runsc',
      scheduling: { tolerations: [toleration] },
    }),
    refuses: { 'scheduling scheduling.tolerations[0].operator': [above('1')] },
  },
  {
    name: 'a toleration that compares, refused',
    build: (toleration) => pod({ tolerations: [toleration] }),
    refuses: { 'scheduling spec.tolerations[0].operator': [above('1')] },
  },
  {
    name: "users of its own on the host's network",
    since: 35,
    gates: { UserNamespacesHostNetworkSupport: true },
    build: (spec) => pod({ hostUsers: false, hostNetwork: true, ...spec }),
    accepts: [{}],
    refuses: { 'security spec.hostPID': as('hostPID', true) },
  },
  {
    name: 'a label by mount option',
    since: 33,
    gates: { SELinuxMount: true },
    build: (seLinuxChangePolicy) => pod({ securityContext: { seLinuxChangePolicy } }),
    accepts: ['MountOption', 'Recursive'],
    refuses: { 'security spec.securityContext.seLinuxChangePolicy': ['', 'Mount'] },
  },
  {
    name: 'a label by mount option, refused',
    since: 33,
    until: 36,
    build: (seLinuxChangePolicy) => pod({ securityContext: { seLinuxChangePolicy } }),
    refuses: { 'security spec.securityContext.seLinuxChangePolicy': ['MountOption'] },
  },
  {
    name: 'a workload',
    since: 35,
    until: 35,
    gates: { GenericWorkload: true },
    build: (fields) => pod({ workloadRef: { name: 'a.b', podGroup: 'a', ...fields } }),
    accepts: as('podGroupReplicaKey', '', 'a'),
    refuses: below('scheduling spec.workloadRef.', {
      name: as('name', '', 'A'),
      podGroup: as('podGroup', '', 'a.b'),
      podGroupReplicaKey: as('podGroupReplicaKey', 'a.b'),
    }),
  },
  {
    name: 'a workload that is dropped',
    since: 35,
    until: 35,
    build: pod,
    drops: { 'spec.workloadRef': as('workloadRef', {}) },
  },
  {
    name: 'a group that is dropped',
    since: 36,
    build: pod,
    drops: { 'spec.schedulingGroup': as('schedulingGroup', {}) },
  },
  {
    name: 'responders to an eviction',
    since: 37,
    gates: { EvictionRequestAPI: true },
    build: (evictionResponders) => pod({ evictionResponders }),
    accepts: [[responder(), responder({ name: 'notk8s.io/drain', priority: 100_000 })]],
    refuses: below('scheduling spec.evictionResponders', {
      '': [[...Array(11).keys()].map((index) => responder({ name: `example.com/${index}` }))],
      '[0].name': as('name', '', 'drain', 'k8s.io/drain', 'a.kubernetes.io/drain').map((fields) => [responder(fields)]),
      '[0].priority': as('priority', null, 999, 100_001).map((fields) => [responder(fields)]),
      '[1].name': [[responder(), responder()]],
    }),
  },
  {
    name: 'responders that are dropped',
    since: 37,
    build: pod,
    drops: { 'spec.evictionResponders': as('evictionResponders', [{ name: '_' }]) },
  },
  {
    name: "a probe's protocol",
    since: 37,
    gates: { H2CContainerProbe: true, GRPCContainerProbeTLS: true },
    build: probing,
    accepts: [
      ...as('httpGet', { port: 1, protocol: 'HTTP2' }, { port: 1, protocol: 'HTTP1', scheme: 'HTTPS', host: 'a' }),
      ...as('grpc', { port: 1, mode: 'TLS' }, { port: 1, mode: 'Plaintext' }),
    ],
    refuses: below(`probes ${PROBE}`, {
      'httpGet.protocol': as('httpGet', { port: 1, protocol: '' }, { port: 1, protocol: 'HTTP2', scheme: 'HTTPS' }),
      'httpGet.host': as('httpGet', { port: 1, protocol: 'HTTP2', host: 'a' }),
      'grpc.mode': as('grpc', { port: 1, mode: '' }, { port: 1, mode: 'tls' }),
    }),
  },
  {
    name: "a Pod's default protocol",
    since: 37,
    gates: { H2CContainerProbe: true },
    build: probing,
    accepts: as('httpGet', { port: 1 }),
    fills: { [`${PROBE}httpGet.protocol`]: 'HTTP1' },
  },
  {
    name: 'protocols that are dropped',
    since: 37,
    build: probing,
    drops: below(PROBE, {
      'httpGet.protocol': as('httpGet', { port: 1, protocol: 'x' }),
      'grpc.mode': as('grpc', { port: 1, mode: 'x' }),
    }),
  },
  {
    name: "an emptyDir's mode",
    since: 37,
    gates: { EmptyDirVolumeMode: true },
    build: (mode) => withVolume({ emptyDir: { mode } }),
    accepts: [0, 0o1777],
    refuses: { 'volumes spec.volumes[0].emptyDir.mode': [-1, 0o2000] },
  },
  {
    name: 'the owners of files',
    since: 37,
    gates: { AtomicWriteVolumeUserFields: true },
    build: withVolume,
    accepts: [0, 2 ** 31 - 1].flatMap((user) => Object.values(ownedBy(user)).flat()),
    refuses: below('volumes spec.volumes[0].', ownedBy(-1)),
  },
  {
    name: 'owners and modes that are dropped',
    since: 37,
    build: withVolume,
    drops: below('spec.volumes[0].', { ...ownedBy(-1), 'emptyDir.mode': as('emptyDir', { mode: -1 }) }),
  },
  {
    name: "a mount's options",
    since: 37,
    gates: { VolumeBindMountOptions: true },
    build: binding,
    accepts: [['noexec', 'nodev', 'nosuid']],
    refuses: below('mounts spec.containers[0].volumeMounts[0].bindMountOptions', {
      '[0]': [['ro']],
      '[1]': [['nodev', 'nodev']],
    }),
  },
  {
    name: 'options that are dropped',
    since: 37,
    build: binding,
    drops: { 'spec.containers[0].volumeMounts[0].bindMountOptions': [['ro']] },
  },
  {
    name: 'a cost of deletion that is not read',
    gates: { PodDeletionCost: false },
    build: (cost) => template({}, { annotations: { [COST]: cost } }),
    accepts: ['high'],
  },
  {
    name: "a spread's label keys, dropped",
    since: 34,
    gates: { MatchLabelKeysInPodTopologySpread: false, MatchLabelKeysInPodTopologySpreadSelectorMerge: false },
    build: (matchLabelKeys) =>
      pod({
        topologySpreadConstraints: [
          { maxSkew: 1, topologyKey: 'a', whenUnsatisfiable: 'DoNotSchedule', labelSelector: {}, matchLabelKeys },
        ],
      }),
    drops: { 'spec.topologySpreadConstraints[0].matchLabelKeys': [['a b']] },
  },
];
