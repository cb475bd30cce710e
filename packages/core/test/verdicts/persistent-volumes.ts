const MOUNT_OPTIONS = 'volume.beta.kubernetes.io/mount-options';
const bare = (spec, metadata) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name: 'disk', ...metadata },
  spec: { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, ...spec },
});
const csi = { driver: 'example.com', volumeHandle: 'a' };
const nfs = { server: 'a', path: '/a' };
const volume = (spec, metadata) => bare({ csi, ...spec }, metadata);
const on = (key, value = 'a') => ({
  nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values: [value] }] }] } },
});
const EXPRESSION = 'spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0]';
const iscsi = { targetPortal: 'a', iqn: 'iqn.2001-04.com.example:disk' };
const secret = { name: 'a', namespace: 'a' };

export const rows = [
  {
    name: 'a volume',
    build: volume,
    accepts: [{}, { storageClassName: 'a.b', claimRef: { name: 'Any Name' }, mountOptions: [''] }, on('zone')],
    fills: { 'spec.persistentVolumeReclaimPolicy': 'Retain', 'spec.volumeMode': 'Filesystem' },
    warns: { [`deprecated ${EXPRESSION}.key`]: [on('beta.kubernetes.io/os')] },
    refuses: {
      'storage spec.accessModes': [{ accessModes: null }],
      'storage spec.capacity': [{ capacity: {} }],
      'storage spec.capacity[cpu]': [{ capacity: { cpu: 1 } }, { capacity: { cpu: 1, storage: 1 } }],
      'storage spec.capacity[storage]': [{ capacity: { storage: 0 } }],
      'storage spec.persistentVolumeReclaimPolicy': [{ persistentVolumeReclaimPolicy: 'Keep' }],
      'storage spec.storageClassName, storage spec.volumeMode': [{ storageClassName: 'A', volumeMode: 'File' }],
      'storage spec.nodeAffinity.required': [{ nodeAffinity: {} }],
      'storage spec.nodeAffinity.required.nodeSelectorTerms': [{ nodeAffinity: { required: {} } }],
    },
  },
  { name: 'any value of a label', until: 32, build: volume, accepts: [on('zone', 'a b')] },
  {
    name: 'the value of a label',
    since: 33,
    build: volume,
    refuses: { [`storage ${EXPRESSION}.values[0]`]: [on('zone', 'a b')] },
  },
  {
    name: 'its source',
    build: bare,
    accepts: [
      { local: { path: 'a' }, ...on('zone') },
      { nfs, flexVolume: { driver: 'a' } },
      { flocker: { datasetUUID: 'a' } },
      { csi: { ...csi, nodeStageSecretRef: {}, nodeExpandSecretRef: secret } },
      { azureFile: { secretName: 'a', shareName: 'a', secretNamespace: 'A' } },
    ],
    warns: { 'deprecated spec.rbd': [{ rbd: { monitors: ['a'], image: 'a' } }] },
    refuses: {
      'storage spec': [{}],
      'storage spec.csi': [
        { nfs, csi },
        { flexVolume: { driver: 'a' }, csi },
      ],
      'storage spec.nodeAffinity': [{ local: { path: 'a' } }],
      'storage spec.local.path': [{ local: { path: 'a/..' }, ...on('zone') }],
      'storage spec.csi.volumeHandle': [{ csi: { driver: 'a' } }],
      'storage spec.csi.nodePublishSecretRef.namespace': [{ csi: { ...csi, nodePublishSecretRef: { name: 'a' } } }],
      'storage spec.csi.controllerPublishSecretRef.name': [
        { csi: { ...csi, controllerPublishSecretRef: { ...secret, name: 'A' } } },
      ],
      'storage spec.cinder.secretRef.namespace': [{ cinder: { volumeID: 'a', secretRef: { name: 'a' } } }],
      'storage spec.iscsi.secretRef.name': [{ iscsi: { ...iscsi, secretRef: {} } }],
      'storage spec.iscsi.targetPortal': [
        { iscsi: { ...iscsi, initiatorName: iscsi.iqn, targetPortal: 'a'.repeat(60) } },
      ],
      'storage spec.glusterfs.endpointsNamespace': [
        { glusterfs: { endpoints: 'a', path: 'a', endpointsNamespace: '' } },
      ],
      'storage spec.azureFile.secretNamespace': [
        { azureFile: { secretName: 'a', shareName: 'a', secretNamespace: '' } },
      ],
    },
  },
  {
    name: 'recycling',
    since: 30,
    build: (path) => bare({ hostPath: { path }, persistentVolumeReclaimPolicy: 'Recycle' }),
    warns: { 'deprecated spec.persistentVolumeReclaimPolicy': ['/a', '.'] },
    refuses: { 'storage spec.persistentVolumeReclaimPolicy': ['/', '//./'] },
  },
  {
    name: 'mount options in an annotation',
    since: 31,
    build: (source) => bare(source, { annotations: { [MOUNT_OPTIONS]: 'ro' } }),
    warns: { [`deprecated metadata.annotations[${MOUNT_OPTIONS}]`]: [{ nfs }] },
    refuses: { [`storage metadata.annotations[${MOUNT_OPTIONS}]`]: [{ csi }, { hostPath: { path: '/a' } }] },
  },
  {
    name: 'a class of attributes, which is kept unchecked',
    until: 30,
    build: bare,
    accepts: [{ nfs, volumeAttributesClassName: 'A' }],
    fills: { 'spec.volumeAttributesClassName': 'A' },
  },
  {
    name: 'a class of attributes, which is fixed',
    until: 30,
    old: volume({ volumeAttributesClassName: 'gold' }, { name: 'early' }),
    build: (volumeAttributesClassName) => volume({ volumeAttributesClassName }, { name: 'early' }),
    accepts: ['gold'],
    refuses: { 'immutable spec.volumeAttributesClassName': ['silver', undefined] },
  },
  {
    name: 'a class of attributes, which is dropped',
    since: 31,
    fills: { 'spec.volumeAttributesClassName': undefined },
    until: 33,
    build: bare,
    accepts: [{ nfs, volumeAttributesClassName: '' }],
  },
  {
    name: 'a class of attributes',
    since: 34,
    old: volume({ volumeAttributesClassName: 'gold' }, { name: 'classed' }),
    build: (volumeAttributesClassName) => volume({ volumeAttributesClassName }, { name: 'classed' }),
    accepts: ['silver'],
    refuses: {
      'storage spec.volumeAttributesClassName': ['', 'A'],
      'immutable spec.volumeAttributesClassName': [undefined],
    },
  },
  {
    name: 'a class of attributes with another source',
    since: 34,
    build: bare,
    refuses: { 'storage spec.csi': [{ nfs, volumeAttributesClassName: 'gold' }] },
  },
  {
    name: 'an update',
    old: volume({}, { name: 'stored' }),
    build: (spec) => volume(spec, { name: 'stored' }),
    accepts: [
      { capacity: { storage: 1 }, accessModes: ['ReadOnlyMany'], storageClassName: 'a', ...on('zone') },
      { csi: { ...csi, controllerExpandSecretRef: secret, readOnly: false } },
    ],
    refuses: {
      'immutable spec': [{ csi: { ...csi, volumeHandle: 'b' } }, { csi: { ...csi, nodeExpandSecretRef: secret } }],
      'immutable spec.volumeMode': [{ volumeMode: 'Block' }],
    },
  },
  {
    name: 'an update of its affinity',
    old: volume(on('beta.kubernetes.io/os'), { name: 'placed' }),
    build: (spec) => volume(spec, { name: 'placed' }),
    accepts: [on('kubernetes.io/os')],
    refuses: {
      [`immutable ${EXPRESSION}.key`]: [on('kubernetes.io/arch')],
      [`immutable ${EXPRESSION}.values[0]`]: [on('kubernetes.io/os', 'b')],
    },
  },
  {
    name: 'an update of an affinity that may change',
    since: 35,
    gates: { MutablePVNodeAffinity: true },
    old: volume(on('zone'), { name: 'moving' }),
    build: (spec) => volume(spec, { name: 'moving' }),
    accepts: [on('zone', 'b'), on('rack'), {}],
    refuses: { 'immutable spec.volumeMode': [{ volumeMode: 'Block' }] },
  },
  {
    name: 'a class of attributes, switched off',
    since: 31,
    until: 35,
    gates: { VolumeAttributesClass: false },
    build: (volumeAttributesClassName) => volume({ volumeAttributesClassName }),
    drops: { 'spec.volumeAttributesClassName': ['Gold'] },
  },
];
