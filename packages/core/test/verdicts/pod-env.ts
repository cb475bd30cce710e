import { as, below, podWith } from '../pods.js';

const named = (name) => podWith({ env: [{ name }] });
const from = (valueFrom) => podWith({ env: [{ name: 'A', valueFrom }] });
const ENV = 'env spec.containers[0].env[0].';
const name = { fieldPath: 'metadata.name' };

export const rows = [
  { name: 'a name', build: named, accepts: ['_a.b-1', '.a'], refuses: { [`${ENV}name`]: ['', 'a=b', 'é', 'a\tb'] } },
  {
    name: 'a name under the older rule',
    until: 31,
    build: named,
    refuses: { [`${ENV}name`]: ['1a', 'a b', '.', '..a'] },
  },
  { name: 'a name under the newer rule', since: 32, build: named, accepts: ['1a', 'a b:~', '..'] },
  {
    name: 'a value and a source',
    build: (value) => podWith({ env: [{ name: 'A', value, valueFrom: { fieldRef: name } }] }),
    accepts: [''],
    refuses: { [`${ENV}valueFrom`]: ['a'] },
    fills: { 'spec.containers[0].env[0].valueFrom.fieldRef.apiVersion': 'v1' },
  },
  {
    name: 'a source',
    build: from,
    accepts: [{ secretKeyRef: { name: 'a.b', key: '.a' } }],
    refuses: below(`${ENV}valueFrom`, {
      '': [{}],
      '.secretKeyRef': [{ fieldRef: name, secretKeyRef: { name: 'a', key: 'a' } }],
      '.secretKeyRef.name': as('secretKeyRef', { key: 'a' }, { name: 'a-', key: 'a' }),
      '.configMapKeyRef.key': as('configMapKeyRef', { name: 'a' }, { name: 'a', key: 'a/b' }),
      '.fieldRef.apiVersion': as('fieldRef', { ...name, apiVersion: 'v2' }),
    }),
  },
  {
    name: 'a file as the source',
    since: 34,
    gates: { EnvFiles: true },
    build: (fields) =>
      podWith(
        {
          env: [{ name: 'A', valueFrom: { fileKeyRef: { volumeName: 'shared', path: 'a.env', key: 'A', ...fields } } }],
        },
        { volumes: [{ name: 'shared' }, { name: 'settings', configMap: { name: 'a' } }] },
      ),
    accepts: [{}, { path: '/..a', key: `1 ${'a'.repeat(200)}` }],
    fills: { 'spec.containers[0].env[0].valueFrom.fileKeyRef.optional': false },
    refuses: below(`${ENV}valueFrom.fileKeyRef.`, {
      volumeName: as('volumeName', '', 'other', 'settings'),
      path: as('path', '', 'a/../b'),
      key: as('key', '', 'a=b', 'é'),
    }),
  },
  {
    name: 'a file as the source, dropped',
    since: 34,
    until: 34,
    build: from,
    refuses: { [`${ENV}valueFrom`]: as('fileKeyRef', { volumeName: 'a', path: 'a', key: 'a' }) },
  },
  {
    name: "a pod's field",
    build: (fieldPath) => from({ fieldRef: { fieldPath } }),
    accepts: ['spec.host', 'status.hostIPs', "metadata.labels['a.b/c']", "metadata.annotations['A.B/c']"],
    refuses: {
      [`${ENV}valueFrom.fieldRef.fieldPath`]: [
        '',
        'status.phase',
        'metadata.labels',
        "metadata.labels['A.B/c']",
        "metadata.labels['']",
        'metadata.labels["a"]',
        "spec.nodeName['a']",
      ],
    },
  },
  {
    name: "a container's resource",
    build: ([resource, divisor]) => from({ resourceFieldRef: { resource, divisor } }),
    accepts: [
      ['limits.cpu', '0.001'],
      ['requests.memory', '1024Ki'],
      ['limits.hugepages-x', 0],
      ['limits.ephemeral-storage', 1000],
    ],
    refuses: below(`${ENV}valueFrom.resourceFieldRef.`, {
      resource: [[''], ['cpu'], ['limits.storage']],
      divisor: [
        ['limits.cpu', '1k'],
        ['limits.memory', '1m'],
        ['limits.memory', '1e3'],
        ['requests.hugepages-2Mi', '2Mi'],
      ],
    }),
  },
  {
    name: 'a whole ConfigMap or Secret',
    build: (source) => podWith({ envFrom: [source] }),
    accepts: [{ prefix: 'A_', secretRef: { name: 'a' } }, ...as('configMapRef', { name: 'a-' }, { name: 'a_-' })],
    refuses: below('env spec.containers[0].envFrom[0]', {
      '': [{}],
      '.prefix': [{ prefix: '=', secretRef: { name: 'a' } }],
      '.secretRef': [{ configMapRef: { name: 'a' }, secretRef: { name: 'a' } }],
      '.configMapRef.name': as('configMapRef', {}, { name: 'A' }, { name: '-' }),
    }),
  },
];
