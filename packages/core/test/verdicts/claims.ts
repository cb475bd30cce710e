const ANNOTATION = 'volume.beta.kubernetes.io/storage-class';
const claim = (spec, metadata) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name: 'data', ...metadata },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '2Gi' } }, ...spec },
});
const size = (storage) => ({ resources: { requests: { storage } } });
const clone = { kind: 'PersistentVolumeClaim', name: 'a' };
const backup = { apiGroup: 'example.com', kind: 'Backup', name: 'a' };

export const rows = [
  {
    name: 'a claim',
    build: claim,
    accepts: [
      { accessModes: ['ReadWriteOncePod', 'ReadWriteOncePod'], storageClassName: '', volumeName: 'Any Name' },
      { resources: { requests: { storage: 1, cpu: -1 }, limits: { storage: 0 } } },
    ],
    fills: { 'spec.volumeMode': 'Filesystem' },
    warns: { 'dubious spec.resources.requests[storage]': [size('100m')] },
    refuses: {
      'storage spec.accessModes': [{ accessModes: [] }, { accessModes: ['ReadWriteOncePod', 'ReadOnlyMany'] }],
      'storage spec.accessModes[0]': [{ accessModes: ['RWO'] }],
      'storage spec.resources.requests[storage]': [{ resources: {} }, size(0), size('-1Gi')],
      'storage spec.storageClassName': [{ storageClassName: 'Fast' }],
      'storage spec.volumeMode': [{ volumeMode: '' }],
      'selector spec.selector.matchExpressions[0].values': [
        { selector: { matchExpressions: [{ key: 'a', operator: 'In' }] } },
      ],
    },
  },
  {
    name: 'a source that the server copies',
    build: claim,
    accepts: [{ dataSource: clone }, { dataSourceRef: clone }, { dataSource: clone, dataSourceRef: clone }],
    fills: { 'spec.dataSource.name': 'a', 'spec.dataSourceRef.name': 'a' },
    refuses: {
      'storage spec.dataSource.name': [
        { dataSource: { ...clone, name: '' } },
        { dataSource: { ...clone, name: 'b' }, dataSourceRef: clone },
      ],
      'storage spec.dataSource.apiGroup': [{ dataSource: { ...clone, apiGroup: '' }, dataSourceRef: clone }],
      'storage spec.dataSourceRef.kind': [{ dataSourceRef: { kind: 'Backup', name: 'a' } }],
      'storage spec.dataSourceRef.apiGroup': [{ dataSourceRef: { ...backup, apiGroup: 'example.com/v1' } }],
    },
  },
  {
    name: 'a source that the server drops',
    build: claim,
    accepts: [{ dataSource: backup }, { dataSource: {} }],
    drops: { 'spec.dataSourceRef': [{ dataSourceRef: { namespace: 'A' } }] },
    fills: { 'spec.dataSource': undefined, 'spec.dataSourceRef': undefined },
  },
  {
    name: 'a class of attributes, which is dropped',
    until: 33,
    build: (volumeAttributesClassName) => claim({ volumeAttributesClassName }),
    drops: { 'spec.volumeAttributesClassName': ['Gold'] },
    fills: { 'spec.volumeAttributesClassName': undefined },
  },
  {
    name: 'a class of attributes',
    since: 34,
    build: (volumeAttributesClassName) => claim({ volumeAttributesClassName }),
    accepts: ['', 'gold'],
    refuses: { 'storage spec.volumeAttributesClassName': ['Gold'] },
  },
  {
    name: 'an update of a claim with no class or volume',
    old: claim({}, { name: 'open' }),
    build: (spec) => claim(spec, { name: 'open' }),
    accepts: [size('2048Mi'), { storageClassName: 'fast' }, { volumeName: 'disk' }, { volumeMode: 'Filesystem' }],
    refuses: {
      'immutable spec.resources.requests[storage]': [size('1Gi')],
      'immutable spec.accessModes[0]': [{ accessModes: ['ReadWriteMany'] }],
      'immutable spec.volumeMode': [{ volumeMode: 'Block' }],
      'immutable spec.selector': [{ selector: { matchLabels: { a: 'b' } } }],
    },
  },
  {
    name: 'an update of a claim with both',
    old: claim({ storageClassName: '', volumeName: 'disk' }, { name: 'settled' }),
    build: (spec) => claim({ storageClassName: '', volumeName: 'disk', ...spec }, { name: 'settled' }),
    accepts: [{}],
    refuses: {
      'immutable spec.storageClassName': [{ storageClassName: 'fast' }, { storageClassName: undefined }],
      'immutable spec.volumeName': [{ volumeName: 'other' }, { volumeName: undefined }],
      'immutable spec.resources.requests[storage]': [size('3Gi')],
    },
  },
  {
    name: 'an update of a claim whose class is in an annotation',
    old: claim({}, { name: 'annotated', annotations: { [ANNOTATION]: 'fast' } }),
    build: ([annotated, storageClassName]) =>
      claim({ storageClassName }, { name: 'annotated', annotations: { [ANNOTATION]: annotated } }),
    accepts: [[undefined, 'fast']],
    warns: { [`deprecated metadata.annotations[${ANNOTATION}]`]: [['fast'], ['fast', 'fast']] },
    refuses: {
      [`immutable metadata.annotations[${ANNOTATION}]`]: [['slow'], []],
      'immutable spec.storageClassName': [['fast', 'slow']],
    },
  },
  {
    name: 'a source in another namespace',
    gates: { CrossNamespaceVolumeDataSource: true },
    build: (spec) => claim({ dataSourceRef: { ...backup, namespace: 'other' }, ...spec }),
    accepts: [{}],
    fills: { 'spec.dataSourceRef.namespace': 'other', 'spec.dataSource': undefined },
    refuses: {
      'storage spec.dataSourceRef.namespace': [{ dataSourceRef: { ...backup, namespace: 'A' } }],
      'storage spec.dataSource': [{ dataSource: backup }],
    },
  },
];
