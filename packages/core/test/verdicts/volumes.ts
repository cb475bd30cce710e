const pod = (volumes, name = 'web') => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name },
  spec: { serviceAccountName: 'web', containers: [{ name: 'web', image: 'web:1' }], volumes },
});
const withSource = (source) => pod([{ name: 'data', ...source }]);
const from = (kind, base) => (fields) => withSource({ [kind]: { ...base, ...fields } });
const at = (...fields) => fields.map((field) => `volumes spec.volumes[0].${field}`).join(', ');
const iscsi = { targetPortal: '10.0.0.1:3260', iqn: 'iqn.2001-04.com.example:disk' };
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const ephemeral = { volumeClaimTemplate: { spec: claim } };
const items = (...paths) => paths.map((path) => ({ key: 'key', path }));
const projecting = (...sources) => withSource({ projected: { sources } });
const token = (path) => ({ serviceAccountToken: { path } });

/** The least that each source needs. */
const CURRENT = {
  awsElasticBlockStore: { volumeID: 'a' },
  azureDisk: { diskName: 'a', diskURI: 'https://example.com/a.vhd' },
  azureFile: { secretName: 'a', shareName: 'a' },
  cinder: { volumeID: 'a' },
  configMap: { name: 'a' },
  csi: { driver: 'a' },
  ephemeral,
  flexVolume: { driver: 'a' },
  gcePersistentDisk: { pdName: 'a' },
  hostPath: { path: 'a' },
  iscsi: { targetPortal: iscsi.targetPortal, iqn: iscsi.iqn },
  nfs: { server: 'a', path: '/a' },
  persistentVolumeClaim: { claimName: 'a' },
  portworxVolume: { volumeID: 'a' },
  secret: { secretName: 'a' },
  vsphereVolume: { volumePath: 'a' },
};
const DEPRECATED = {
  cephfs: { monitors: ['a'] },
  gitRepo: { repository: 'a' },
  glusterfs: { endpoints: 'a', path: 'a' },
  photonPersistentDisk: { pdID: 'a' },
  quobyte: { registry: 'a:1,[::1]:2', volume: 'a' },
  rbd: { monitors: ['a'], image: 'a' },
  scaleIO: { gateway: 'a', system: 'a', volumeName: 'a' },
  storageos: { volumeName: 'a' },
};

export const rows = [
  {
    name: 'the required fields of each source',
    build: withSource,
    accepts: Object.entries(CURRENT).map(([kind, source]) => ({ [kind]: source })),
    warns: Object.fromEntries(
      Object.entries({ ...DEPRECATED, flocker: { datasetName: 'a' } }).map(([kind, source]) => [
        `deprecated spec.volumes[0].${kind}`,
        [{ [kind]: source }],
      ]),
    ),
    refuses: Object.fromEntries(
      Object.entries({ ...CURRENT, ...DEPRECATED }).map(([kind, source]) => [
        at(...Object.keys(source).map((field) => `${kind}.${field}`)),
        [{ [kind]: {} }],
      ]),
    ),
  },
  {
    name: 'names, and the number of sources',
    build: pod,
    accepts: [[{ name: 'a' }, { name: 'b', emptyDir: { medium: 'any', sizeLimit: 0 } }]],
    fills: { 'spec.volumes[0].emptyDir': {} },
    refuses: {
      [at('name')]: [[{}], [{ name: 'a.b' }]],
      'volumes spec.volumes[1].name': [[{ name: 'a' }, { name: 'a' }]],
      [at('secret')]: [[{ name: 'a', secret: {}, emptyDir: {} }]],
      [at('emptyDir.sizeLimit')]: [[{ name: 'a', emptyDir: { sizeLimit: '-1' } }]],
    },
  },
  {
    name: 'a host path',
    build: from('hostPath', { path: '/var/a..b' }),
    accepts: [{}, { type: '' }, { type: 'CharDevice' }],
    refuses: { [at('hostPath.path')]: [{ path: '/a/../b' }, { path: '..' }], [at('hostPath.type')]: [{ type: 'Dir' }] },
  },
  {
    name: 'the files of a ConfigMap',
    build: from('configMap', { name: 'Any Name' }),
    accepts: [{ items: items('a/..b', './c') }, { items: [{ key: 'a', path: 'a', mode: 511 }] }],
    fills: { 'spec.volumes[0].configMap.defaultMode': 420 },
    refuses: {
      [at('configMap.defaultMode')]: [{ defaultMode: 644 }, { defaultMode: -1 }],
      [at('configMap.items[0].path')]: ['', '/a', 'a/..', '..a'].map((path) => ({ items: items(path) })),
      [at('configMap.items[0].key', 'configMap.items[0].mode')]: [{ items: [{ path: 'a', mode: 512 }] }],
    },
  },
  {
    name: 'paths that overlap',
    since: 32,
    build: withSource,
    accepts: [{ secret: { secretName: 'a', items: items('a', 'a-b', 'ab/c', 'ab/d') } }],
    warns: {
      'dubious spec.volumes[0].secret.items[2].path': [
        { secret: { secretName: 'a', items: items('a', 'a-b', 'a/b') } },
        { secret: { secretName: 'a', items: items('a', 'b', 'a/') } },
      ],
      'dubious spec.volumes[0].projected.sources[1].serviceAccountToken.path': [
        { projected: { sources: [token('a'), token('a')] } },
      ],
      'dubious spec.volumes[0].projected.sources[0]': [{ projected: { sources: [{}] } }],
    },
  },
  {
    name: 'paths that overlap, before the warning',
    until: 31,
    build: withSource,
    accepts: [{ secret: { secretName: 'a', items: items('a', 'a') } }, { projected: { sources: [{}] } }],
  },
  {
    name: "a file from the pod's fields",
    build: (file) => withSource({ downwardAPI: { items: [{ path: 'a', ...file }] } }),
    accepts: [
      { fieldRef: { fieldPath: 'metadata.labels' } },
      { resourceFieldRef: { containerName: 'web', resource: 'limits.cpu' } },
    ],
    refuses: {
      [at('downwardAPI.items[0]')]: [{}],
      [at('downwardAPI.items[0].fieldRef.fieldPath')]: [{ fieldRef: { fieldPath: 'spec.nodeName' } }],
      [at('downwardAPI.items[0].resourceFieldRef.containerName')]: [{ resourceFieldRef: { resource: 'limits.cpu' } }],
      [at('downwardAPI.items[0].resourceFieldRef')]: [
        { fieldRef: { fieldPath: 'metadata.name' }, resourceFieldRef: { containerName: 'a', resource: 'limits.cpu' } },
      ],
    },
  },
  {
    name: 'projected sources',
    build: (sources) => projecting(...sources),
    accepts: [[token('a'), { secret: { name: 'a', items: items('b') } }, { configMap: { name: 'a' } }]],
    fills: { 'spec.volumes[0].projected.sources[0].serviceAccountToken.expirationSeconds': 3600 },
    refuses: {
      [at('projected.sources[0].secret.name')]: [[{ secret: {} }]],
      [at('projected.sources[0].configMap')]: [[{ secret: { name: 'a' }, configMap: { name: 'a' } }]],
      [at('projected.sources[0].serviceAccountToken.path')]: [[token('')]],
      [at('projected.sources[1].configMap.items[0].path')]: [
        [{ secret: { name: 'a', items: items('a') } }, { configMap: { name: 'a', items: items('a') } }],
      ],
    },
  },
  {
    name: "a token's lifetime",
    build: (expirationSeconds) => projecting({ serviceAccountToken: { path: 'a', expirationSeconds } }),
    accepts: [600, 2 ** 32],
    refuses: { [at('projected.sources[0].serviceAccountToken.expirationSeconds')]: [0, 599, 2 ** 32 + 1] },
  },
  { name: "a token's path, at first", until: 29, build: (path) => projecting(token(path)), accepts: ['/a'] },
  {
    name: "a token's path",
    since: 30,
    build: (path) => projecting(token(path)),
    refuses: { [at('projected.sources[0].serviceAccountToken.path')]: ['/a', '../a'] },
  },
  {
    name: 'an iSCSI name',
    build: (iqn) => withSource({ iscsi: { ...iscsi, iqn } }),
    accepts: [`eui.${'a'.repeat(16)}`, `naa-${'0'.repeat(32)}`, 'iqn; iqn.2001-04.a:b:', 'iqn.2001-04.a::'],
    fills: { 'spec.volumes[0].iscsi.iscsiInterface': 'default', 'spec.volumes[0].iscsi.lun': 0 },
    refuses: {
      [at('iscsi.iqn')]: [
        'eui.1',
        'iqn.2001-04.a',
        'iqn.2001-04.a:',
        'iqn.2001-04.:a',
        'iqn.2001-04.a:b c',
        'xiqn.2001-04.a:b',
      ],
    },
  },
  {
    name: 'the rest of iSCSI',
    build: from('iscsi', iscsi),
    accepts: [
      { lun: 255, chapAuthSession: true, secretRef: {} },
      { initiatorName: iscsi.iqn, targetPortal: 'a'.repeat(59) },
    ],
    refuses: {
      [at('iscsi.lun')]: [{ lun: 256 }],
      [at('iscsi.secretRef')]: [{ chapAuthDiscovery: true }],
      [at('iscsi.initiatorName')]: [{ initiatorName: '' }],
      [at('name')]: [{ initiatorName: iscsi.iqn, targetPortal: 'a'.repeat(60) }],
    },
  },
  {
    name: 'an Azure disk',
    build: from('azureDisk', CURRENT.azureDisk),
    accepts: [{}, { kind: 'Managed', diskURI: '/subscriptions/a' }],
    fills: { 'spec.volumes[0].azureDisk.cachingMode': 'ReadWrite', 'spec.volumes[0].azureDisk.fsType': 'ext4' },
    refuses: {
      [at('azureDisk.diskURI')]: [{ kind: 'Managed' }, { diskURI: '/subscriptions/a' }],
      [at('azureDisk.kind', 'azureDisk.cachingMode')]: [{ kind: '', cachingMode: 'All' }],
    },
  },
  {
    name: 'the rules of other drivers',
    build: withSource,
    accepts: [
      { fc: { wwids: ['a'], lun: 300 } },
      { fc: { targetWWNs: ['a'], lun: 0 } },
      { csi: { driver: 'CSI.Example.com', nodePublishSecretRef: { name: 'a.b' } } },
      { flexVolume: { driver: 'a', options: { 'notk8s.io/a': '', 'a/k8s.io': '' } } },
    ],
    refuses: {
      [at('fc.targetWWNs')]: [{ fc: {} }, { fc: { targetWWNs: ['a'], wwids: ['a'], lun: 0 } }],
      [at('fc.lun')]: [{ fc: { targetWWNs: ['a'] } }, { fc: { targetWWNs: ['a'], lun: 256 } }],
      [at('csi.driver')]: [{ csi: { driver: 'a'.repeat(64) } }, { csi: { driver: 'a/b' } }],
      [at('csi.nodePublishSecretRef.name')]: [{}, { name: 'A' }].map((nodePublishSecretRef) => ({
        csi: { driver: 'a', nodePublishSecretRef },
      })),
      [at('flexVolume.options[a.K8s.io/b]')]: [{ flexVolume: { driver: 'a', options: { 'a.K8s.io/b': '' } } }],
      [at('nfs.path')]: [{ nfs: { server: 'a', path: 'a' } }],
      [at('gitRepo.directory')]: [{ gitRepo: { repository: 'a', directory: '/a' } }],
      [at('gcePersistentDisk.partition')]: [{ gcePersistentDisk: { pdName: 'a', partition: 256 } }],
      [at('awsElasticBlockStore.partition')]: [{ awsElasticBlockStore: { volumeID: 'a', partition: -1 } }],
      [at('cinder.secretRef.name')]: [{ cinder: { volumeID: 'a', secretRef: {} } }],
      [at('flocker')]: [{ flocker: {} }],
      [at('flocker.datasetName', 'flocker.datasetUUID')]: [{ flocker: { datasetName: 'a/b', datasetUUID: 'a' } }],
      [at('quobyte.registry')]: ['a', 'a:1,', '::1:2'].map((registry) => ({ quobyte: { registry, volume: 'a' } })),
      [at('quobyte.tenant')]: [{ quobyte: { ...DEPRECATED.quobyte, tenant: 'a'.repeat(65) } }],
      [at('storageos.volumeNamespace')]: [{ storageos: { volumeName: 'a', volumeNamespace: 'a.b' } }],
    },
  },
  {
    name: "an ephemeral volume's template",
    build: (template) => withSource({ ephemeral: { volumeClaimTemplate: { spec: claim, ...template } } }),
    accepts: [{ metadata: { labels: { a: 'b' }, annotations: { a: 'b c' }, creationTimestamp: null } }],
    fills: { 'spec.volumes[0].ephemeral.volumeClaimTemplate.spec.volumeMode': 'Filesystem' },
    refuses: {
      [at('ephemeral.volumeClaimTemplate.metadata.name')]: [{ metadata: { name: 'a' } }],
      [at('ephemeral.volumeClaimTemplate.metadata.finalizers')]: [{ metadata: { finalizers: [] } }],
      'storage spec.volumes[0].ephemeral.volumeClaimTemplate.spec.dataSource.kind': [
        { spec: { ...claim, dataSource: { kind: 'Backup', name: 'a' } } },
      ],
      'storage spec.volumes[0].ephemeral.volumeClaimTemplate.spec.dataSourceRef.namespace': [
        { spec: { ...claim, dataSourceRef: { kind: 'PersistentVolumeClaim', name: 'a', namespace: 'A' } } },
      ],
    },
  },
  {
    name: "the name of an ephemeral volume's claim",
    build: (name) =>
      pod(
        [
          { name: 'a', ephemeral },
          { name: 'b', persistentVolumeClaim: { claimName: 'web-a' } },
        ],
        name,
      ),
    accepts: ['other'],
    warns: { 'dubious metadata.name': ['a'.repeat(251)] },
    refuses: { [at('name')]: ['a'.repeat(252)], 'volumes spec.volumes[1].persistentVolumeClaim.claimName': ['web'] },
  },
];
