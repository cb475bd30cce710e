// Each verdict is held twice: against Keelguard, and against the real API server.
import { describeCluster } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { askServer, casesOf } from '../../../test/server.js';
import { configMap, pod, refuses } from '../../../test/support.js';

const long = (length) => 'a'.repeat(length);
const named = (apiVersion, kind, rest) => (name) => ({ apiVersion, kind, metadata: { name }, ...rest });
const metadata = (field) => (value) => configMap('a', { [field]: value });
const template = { metadata: { labels: { app: 'a' } }, spec: pod().spec };
const job = { template: { spec: { ...pod().spec, restartPolicy: 'Never' } } };
const owner = (name, rest = {}) => ({ apiVersion: 'v1', kind: 'Pod', name, uid: name, ...rest });

const cases = casesOf([
  ["a ConfigMap's name", configMap, ['a.b-c', '1', long(253)], ['', 'A', 'a_b', 'a.', 'a..b', long(254), 7]],
  ["a Namespace's name", named('v1', 'Namespace'), ['1a', long(63)], ['a.b', long(64)]],
  ["a Service's name", named('v1', 'Service', { spec: { ports: [{ port: 80 }] } }), ['a1'], ['a-', 'a.b']],
  ["a Role's name", named('rbac.authorization.k8s.io/v1', 'Role'), ['System:Reader', 'a b'], ['a/b', '..', 'a%']],
  [
    "a StatefulSet's name",
    named('apps/v1', 'StatefulSet', { spec: { selector: { matchLabels: { app: 'a' } }, template } }),
    ['a'],
    ['a.b'],
  ],
  ["a Job's name", named('batch/v1', 'Job', { spec: job }), [long(63)], [long(64)]],
  [
    "a CronJob's name",
    named('batch/v1', 'CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: job } } }),
    [long(52)],
    [long(53)],
  ],
  ["a PriorityClass's name", named('scheduling.k8s.io/v1', 'PriorityClass', { value: 1 }), ['high'], ['system-high']],
  ['generateName', (generateName) => configMap(undefined, { generateName }), ['a-', long(100)], ['A-', '-', 'a_b']],
  [
    'labels',
    metadata('labels'),
    [{ 'a.b/C_d': '' }, { a: null }, { a: long(63) }],
    [{ 'A.b/c': '' }, { a: 'b c' }, { a: long(64) }, { a: 1 }, ['a']],
  ],
  [
    'annotations',
    metadata('annotations'),
    [{ 'A.b/c': 'any text' }, { a: long(262_143) }],
    [{ 'a b': '' }, { a: true }, { a: long(262_144) }],
  ],
  [
    'finalizers',
    metadata('finalizers'),
    [['a.b/c'], ['orphan']],
    [['cleanup'], ['a b/c'], ['orphan', 'foregroundDeletion']],
  ],
  [
    'owners',
    metadata('ownerReferences'),
    [[owner('a', { controller: true }), owner('b')]],
    [[owner('a', { uid: '' })], ['a', 'b'].map((name) => owner(name, { controller: true }))],
  ],
  [
    'a time',
    metadata('creationTimestamp'),
    [null, '2026-03-31T09:30:00.5+02:00'],
    ['2026-03-31', '2026-02-30T00:00:00Z', 0],
  ],
  [
    'a quantity',
    (memory) => pod({ resources: { limits: { memory } } }),
    [1, 0.5, '1e3', '.5Gi', '+1k', ' 1Mi', null],
    ['1K', '1MB', '1 Gi', '1gi', '', '1.2.3', true],
  ],
  [
    'base64',
    (a) => configMap('a', {}, { binaryData: { a } }),
    ['', 'aGk=', 'aG\nk=\n', [104, 105]],
    ['aGk', 'aG k=', 'a-_=', 1],
  ],
  [
    'a 32-bit integer',
    (priority) => named('scheduling.k8s.io/v1', 'PriorityClass', { value: priority })('a'),
    [-(2 ** 31), null],
    [-(2 ** 31) - 1, 1.5, '1'],
  ],
  [
    'an integer or string',
    (targetPort) => named('v1', 'Service', { spec: { ports: [{ port: 80, targetPort }] } })('a'),
    [80, 'http'],
    [80.5, true],
  ],
  [
    'a container',
    pod,
    [{ env: null }, { args: [] }],
    [{ Image: 'a' }, { imag: null }, { env: {} }, { args: 'a' }, { tty: 'true' }, { constructor: 1 }],
  ],
]);

describe('built-in kinds', () => {
  it.each(cases)('$title', ({ build, value, valid }) => {
    expect(refuses(build(value))).toBe(!valid);
  });
});

await describeCluster('built-in kinds on the real server', (cluster) => {
  it.each(cases)('$title', async ({ build, value, valid }) => {
    const { accepted, body } = await askServer(cluster(), build(value));

    expect(accepted, body.message).toBe(valid);
  });
});
