const of =
  (kind, base, name = 'example') =>
  (fields) => ({
    apiVersion: 'storage.k8s.io/v1',
    kind,
    metadata: { name },
    ...base,
    ...fields,
  });
const withSpec = (kind, base, name?) => (spec) => of(kind, {}, name)({ spec: { ...base, ...spec } });
/** The row of an update, whose old version is what `build` makes of no changes. */
const updating = (build) => ({ old: build({}), build });
const topologies = (...terms) => ({
  allowedTopologies: terms.map((matchLabelExpressions) => ({ matchLabelExpressions })),
});
const zone = (...values) => ({ key: 'zone', values });
const rack = { key: 'rack', values: ['any text'] };
const numbered = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`p${index}`, '']));
const TERM = 'allowedTopologies[0].matchLabelExpressions';
const driver = { name: 'Example.com', nodeID: 'a' };
const attachment = { attacher: 'example.com', nodeName: 'a', source: { persistentVolumeName: 'a' } };
const inline = (fields) => ({
  source: { inlineVolumeSpec: { accessModes: ['ReadWriteOnce'], csi: { driver: 'a', volumeHandle: 'a' }, ...fields } },
});

export const rows = [
  {
    name: 'a StorageClass',
    build: of('StorageClass', { provisioner: 'Example.com/Disk' }),
    accepts: [
      { parameters: numbered(512) },
      { parameters: { a: 'a'.repeat(262_143) } },
      topologies([zone('a')], [zone('b'), rack]),
    ],
    fills: { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
    warns: { [`deprecated ${TERM}[0].key`]: [topologies([{ ...rack, key: 'beta.kubernetes.io/os' }])] },
    refuses: {
      'storage provisioner': [{ provisioner: '' }, { provisioner: 'a/b/c' }],
      'storage parameters': [numbered(513), { '': 'a' }, { a: 'a'.repeat(262_144) }].map((parameters) => ({
        parameters,
      })),
      'storage reclaimPolicy, storage volumeBindingMode': [{ reclaimPolicy: 'Recycle', volumeBindingMode: '' }],
      [`storage ${TERM}`]: [topologies([])],
      [`storage ${TERM}[0].key, storage ${TERM}[0].values`]: [topologies([{ key: 'a b' }])],
      [`storage ${TERM}[0].values[1]`]: [topologies([zone('a', 'a')])],
      [`storage ${TERM}[1].key`]: [topologies([zone('a'), zone('b')])],
      'storage allowedTopologies[1].matchLabelExpressions': [
        topologies([zone('a', 'b'), rack], [rack, zone('b', 'a')]),
      ],
    },
  },
  {
    name: 'an empty reclaim policy',
    build: of('StorageClass', { provisioner: 'a' }),
    accepts: [{ reclaimPolicy: '' }],
  },
  {
    name: 'an update of a StorageClass',
    ...updating(of('StorageClass', { provisioner: 'a', parameters: { tier: 'a' } }, 'stored')),
    accepts: [{ allowVolumeExpansion: true, mountOptions: ['ro'], reclaimPolicy: 'Delete', ...topologies([rack]) }],
    refuses: {
      'immutable provisioner, immutable reclaimPolicy': [{ provisioner: 'b', reclaimPolicy: 'Retain' }],
      'immutable parameters.tier': [{ parameters: { tier: 'b' } }],
      'immutable volumeBindingMode': [{ volumeBindingMode: 'WaitForFirstConsumer' }],
    },
  },
  {
    name: 'a VolumeAttributesClass',
    since: 34,
    build: of('VolumeAttributesClass', { driverName: 'a', parameters: { tier: 'a' } }),
    accepts: [{}],
    refuses: { 'storage driverName, storage parameters': [{ driverName: 'a b', parameters: {} }] },
  },
  {
    name: 'an update of a VolumeAttributesClass',
    since: 34,
    ...updating(of('VolumeAttributesClass', { driverName: 'a', parameters: { tier: 'a' } }, 'stored')),
    accepts: [{}],
    refuses: { 'immutable driverName, immutable parameters.tier': [{ driverName: 'b', parameters: { tier: 'b' } }] },
  },
  {
    name: 'a CSIDriver',
    build: withSpec('CSIDriver', {}),
    accepts: [{ volumeLifecycleModes: [] }],
    fills: {
      'spec.attachRequired': true,
      'spec.fsGroupPolicy': 'ReadWriteOnceWithFSType',
      'spec.volumeLifecycleModes': ['Persistent'],
      'spec.seLinuxMount': false,
    },
    refuses: {
      'storage spec.fsGroupPolicy, storage spec.volumeLifecycleModes[0]': [
        { fsGroupPolicy: '', volumeLifecycleModes: ['Inline'] },
      ],
      'storage spec.tokenRequests[1].audience': [{ tokenRequests: [{}, { audience: '' }] }],
      'storage spec.tokenRequests[0].expirationSeconds': [{ tokenRequests: [{ expirationSeconds: 599 }] }],
    },
  },
  {
    name: 'a period that is dropped',
    since: 33,
    until: 34,
    build: withSpec('CSIDriver', {}),
    drops: { 'spec.nodeAllocatableUpdatePeriodSeconds': [{ nodeAllocatableUpdatePeriodSeconds: 1 }] },
  },
  {
    name: 'a period',
    since: 33,
    gates: { MutableCSINodeAllocatableCount: true },
    build: (nodeAllocatableUpdatePeriodSeconds) => withSpec('CSIDriver', {})({ nodeAllocatableUpdatePeriodSeconds }),
    accepts: [10],
    refuses: { 'storage spec.nodeAllocatableUpdatePeriodSeconds': [0, 9] },
  },
  {
    name: "a driver's tokens, with no warning yet",
    until: 34,
    build: withSpec('CSIDriver', {}),
    accepts: [{ tokenRequests: [{ audience: '' }, { audience: 'a', expirationSeconds: 600 }] }],
  },
  {
    name: "the way of a driver's tokens",
    since: 35,
    build: withSpec('CSIDriver', { tokenRequests: [{ audience: 'a' }] }),
    accepts: [{ serviceAccountTokenInSecrets: true }, { serviceAccountTokenInSecrets: false }],
    warns: { 'dubious spec.serviceAccountTokenInSecrets': [{}] },
    refuses: {
      'storage spec.serviceAccountTokenInSecrets': [{ serviceAccountTokenInSecrets: false, tokenRequests: [] }],
    },
  },
  {
    name: "an update of a driver's tokens",
    since: 35,
    ...updating(withSpec('CSIDriver', { tokenRequests: [{ audience: 'a' }] }, 'with-tokens')),
    accepts: [{ requiresRepublish: true }],
    warns: { 'dubious spec.serviceAccountTokenInSecrets': [{ tokenRequests: [{ audience: 'b' }] }] },
  },
  {
    name: 'tokens in secrets, switched off',
    since: 35,
    until: 35,
    gates: { CSIServiceAccountTokenSecrets: false },
    build: withSpec('CSIDriver', {}),
    accepts: [{ tokenRequests: [{ audience: 'a' }] }],
    drops: { 'spec.serviceAccountTokenInSecrets': [{ serviceAccountTokenInSecrets: true }] },
  },
  {
    name: 'a driver that holds pods back, while dropped',
    since: 36,
    until: 36,
    build: withSpec('CSIDriver', {}),
    drops: { 'spec.preventPodSchedulingIfMissing': [{ preventPodSchedulingIfMissing: true }] },
  },
  {
    name: 'a driver that holds no pod back',
    since: 36,
    gates: { VolumeLimitScaling: true },
    build: withSpec('CSIDriver', {}),
    accepts: [{}],
    fills: { 'spec.preventPodSchedulingIfMissing': false },
  },
  {
    name: 'an update of a CSIDriver',
    ...updating(withSpec('CSIDriver', {}, 'stored')),
    accepts: [{ attachRequired: true, storageCapacity: true, requiresRepublish: true, seLinuxMount: true }],
    refuses: {
      'immutable spec.attachRequired, immutable spec.volumeLifecycleModes': [
        { attachRequired: false, volumeLifecycleModes: ['Ephemeral'] },
      ],
    },
  },
  {
    name: 'what was fixed in a CSIDriver at first',
    until: 29,
    ...updating(withSpec('CSIDriver', {}, 'early')),
    refuses: {
      'immutable spec.fsGroupPolicy, immutable spec.podInfoOnMount': [{ fsGroupPolicy: 'File', podInfoOnMount: true }],
    },
  },
  {
    name: 'what may change in a CSIDriver since',
    since: 30,
    ...updating(withSpec('CSIDriver', {}, 'late')),
    accepts: [{ fsGroupPolicy: 'File', podInfoOnMount: true }],
  },
  {
    name: 'a CSINode',
    build: (fields) =>
      withSpec(
        'CSINode',
        {},
      )({
        drivers: [
          { name: 'other', nodeID: 'a' },
          { ...driver, ...fields },
        ],
      }),
    accepts: [{ nodeID: 'a'.repeat(256), allocatable: { count: 0 }, topologyKeys: ['example.com/zone'] }],
    refuses: {
      'storage spec.drivers[1].name': [{ name: '' }, { name: 'other' }],
      'storage spec.drivers[1].nodeID': [{ nodeID: '' }, { nodeID: 'a'.repeat(257) }],
      'storage spec.drivers[1].allocatable.count': [{ allocatable: { count: -1 } }],
      'storage spec.drivers[1].topologyKeys[1]': [{ topologyKeys: ['a', 'a'] }, { topologyKeys: ['a', ''] }],
    },
  },
  {
    name: 'an update of a CSINode',
    until: 34,
    ...updating(withSpec('CSINode', { drivers: [driver] }, 'stored')),
    accepts: [{ drivers: [] }, { drivers: [{ name: 'other', nodeID: 'b' }, driver] }],
    refuses: { 'immutable spec.drivers[0].allocatable': [{ drivers: [{ ...driver, allocatable: { count: 1 } }] }] },
  },
  {
    name: "an update of a CSINode's capacity",
    since: 33,
    gates: { MutableCSINodeAllocatableCount: true },
    ...updating(withSpec('CSINode', { drivers: [driver] }, 'growing')),
    accepts: [{ drivers: [{ ...driver, allocatable: { count: 1 } }] }],
    refuses: { 'immutable spec.drivers[0].nodeID': [{ drivers: [{ ...driver, nodeID: 'b' }] }] },
  },
  {
    name: 'a CSIStorageCapacity',
    build: of('CSIStorageCapacity', { storageClassName: 'a' }),
    accepts: [{ capacity: 0, maximumVolumeSize: -1 }],
    warns: {
      'deprecated nodeTopology.matchLabels[beta.kubernetes.io/os]': [
        { nodeTopology: { matchLabels: { 'beta.kubernetes.io/os': 'a' } } },
      ],
    },
    refuses: {
      'storage capacity, storage storageClassName': [{ capacity: -1, storageClassName: '' }],
      'selector nodeTopology.matchLabels': [{ nodeTopology: { matchLabels: { a: 'a b' } } }],
    },
  },
  {
    name: 'an update of a CSIStorageCapacity',
    ...updating(of('CSIStorageCapacity', { storageClassName: 'a' }, 'stored')),
    accepts: [{ capacity: '1Gi' }],
    refuses: {
      'immutable nodeTopology, immutable storageClassName': [
        { nodeTopology: { matchLabels: { a: 'b' } }, storageClassName: 'b' },
      ],
    },
  },
  {
    name: 'a VolumeAttachment',
    build: withSpec('VolumeAttachment', attachment),
    accepts: [
      {},
      inline({ volumeMode: 'Filesystem', persistentVolumeReclaimPolicy: 'Retain', volumeAttributesClassName: 'A' }),
    ],
    refuses: {
      'storage spec.attacher, storage spec.nodeName': [{ attacher: 'a/b', nodeName: '' }],
      'storage spec.source': [{ source: {} }],
      'storage spec.source.persistentVolumeName': [{ source: { persistentVolumeName: '' } }],
      'storage spec.source.inlineVolumeSpec': [{ source: { ...attachment.source, ...inline({}).source } }],
      ...Object.fromEntries(
        Object.entries({
          csi: null,
          accessModes: [],
          capacity: { storage: 1 },
          claimRef: {},
          nodeAffinity: {},
          storageClassName: 'a',
          volumeMode: 'Block',
          persistentVolumeReclaimPolicy: 'Delete',
        }).map(([field, value]) => [`storage spec.source.inlineVolumeSpec.${field}`, [inline({ [field]: value })]]),
      ),
    },
  },
  {
    name: 'an update of a VolumeAttachment',
    ...updating(withSpec('VolumeAttachment', attachment, 'stored')),
    accepts: [{}],
    refuses: { 'immutable spec.nodeName': [{ nodeName: 'b' }] },
  },
];
