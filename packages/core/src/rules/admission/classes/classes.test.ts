import { describeCluster, waitUntil } from '@keelguard/testkit/vitest';
import { beforeAll, describe, expect, it } from 'vitest';
import { pod } from '../../../../test/pods.js';
import { askServer } from '../../../../test/server.js';
import { faultsOf, findingsOf, objectsSeen } from '../../../../test/support.js';

const priorityClass = (name, fields) => ({
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  metadata: { name },
  ...fields,
});
const runtimeClass = (name, fields) => ({
  apiVersion: 'node.k8s.io/v1',
  kind: 'RuntimeClass',
  metadata: { name },
  handler: name,
  ...fields,
});
const storageClass = (name, mark = 'true', metadata = {}) => ({
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name, annotations: { 'storageclass.kubernetes.io/is-default-class': mark }, ...metadata },
  provisioner: 'example.com/disk',
});
const ingressClass = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'IngressClass',
  metadata: { name: 'edge', annotations: { 'ingressclass.kubernetes.io/is-default-class': 'true' } },
  spec: { controller: 'example.com/edge' },
};
const claim = (spec, annotations) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name: 'data', annotations },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, ...spec },
});
const ingress = (spec, annotations) => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'Ingress',
  metadata: { name: 'web', annotations },
  spec: { defaultBackend: { resource: { kind: 'Bucket', name: 'web' } }, ...spec },
});
const service = (name, spec, namespace) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name, namespace },
  spec: { ports: [{ port: 80 }], ...spec },
});
const onPort = (name, nodePort, protocol, namespace) =>
  service(name, { type: 'NodePort', ports: [{ port: 80, nodePort, protocol }] }, namespace);
const checkedOn = (name, healthCheckNodePort) =>
  service(name, {
    type: 'LoadBalancer',
    externalTrafficPolicy: 'Local',
    allocateLoadBalancerNodePorts: false,
    healthCheckNodePort,
  });

const SANDBOX_TAINT = { key: 'sandbox', operator: 'Exists' };
const STORED = [
  priorityClass('usual', { value: 10, globalDefault: true }),
  priorityClass('patient', { value: 500, preemptionPolicy: 'Never' }),
  runtimeClass('plain'),
  runtimeClass('sandbox', {
    overhead: { podFixed: { cpu: '250m', memory: '64Mi' } },
    scheduling: { nodeSelector: { pool: 'sandbox' }, tolerations: [SANDBOX_TAINT] },
  }),
  storageClass('archive', 'false'),
  storageClass('fast'),
  onPort('dns', 30053, 'UDP'),
  checkedOn('balanced', 30060),
  service('fixed', { clusterIP: '10.96.0.50' }),
  service('headless', { clusterIP: 'None' }),
  ingressClass,
];

const PORT = 'admission/allocation spec.ports[0].nodePort';
const sandboxed = (spec) => pod({ runtimeClassName: 'sandbox', ...spec });

const CASES = [
  ['a pod gets the global default', pod(), []],
  ['a pod gets its class', pod({ priorityClassName: 'patient' }), []],
  ['a pod may repeat its class', pod({ priorityClassName: 'patient', priority: 500, preemptionPolicy: 'Never' }), []],
  [
    'a pod cannot outrank its class',
    pod({ priorityClassName: 'patient', priority: 501 }),
    ['admission/pod spec.priority'],
  ],
  ['a pod cannot differ from the global default', pod({ priority: 0 }), ['admission/pod spec.priority']],
  ['a pod cannot choose its preemption', pod({ preemptionPolicy: 'Never' }), ['admission/pod spec.preemptionPolicy']],
  ['a pod gets overhead and nodes', sandboxed({ nodeSelector: { disk: 'ssd' } }), []],
  [
    'a pod may repeat them',
    sandboxed({
      overhead: { cpu: '250m', memory: '64Mi' },
      nodeSelector: { pool: 'sandbox' },
      tolerations: [SANDBOX_TAINT],
    }),
    [],
  ],
  ['a pod cannot have less overhead', sandboxed({ overhead: { cpu: '250m' } }), ['admission/pod spec.overhead']],
  [
    'a pod cannot have overhead of its own',
    pod({ runtimeClassName: 'plain', overhead: { cpu: '1' } }),
    ['admission/pod spec.overhead'],
  ],
  [
    'a pod cannot select other nodes',
    sandboxed({ nodeSelector: { pool: 'gpu' } }),
    ['admission/pod spec.nodeSelector[pool]'],
  ],
  ['a claim gets the default class', claim(), []],
  ['a claim may ask for no class', claim({ storageClassName: '' }), []],
  ['a claim may name its class by annotation', claim({}, { 'volume.beta.kubernetes.io/storage-class': 'archive' }), []],
  ['an Ingress gets the default class', ingress(), []],
  ['an Ingress may name its class by annotation', ingress({}, { 'kubernetes.io/ingress.class': 'other' }), []],
  [
    'there is one global default',
    priorityClass('second', { value: 1, globalDefault: true }),
    ['admission/allocation globalDefault'],
  ],
  ['a Service takes a free port', onPort('web', 30054), []],
  ['a node port is taken for all protocols', onPort('web', 30053, 'TCP'), [PORT]],
  ['a health check takes a node port', onPort('web', 30060), [PORT]],
  ['a health check needs a free one', checkedOn('web', 30053), ['admission/allocation spec.healthCheckNodePort']],
  ['a cluster IP is taken', service('web', { clusterIP: '10.96.0.50' }), ['admission/allocation spec.clusterIP']],
  ['None is no address', service('web', { clusterIP: 'None' }), []],
].map(([behaviour, manifest, faults]) => ({ behaviour, manifest, faults }));

const errorsOf = (manifests, options) =>
  findingsOf(manifests, options).flatMap(({ severity, rule, field }) =>
    severity === 'error' ? `${rule} ${field}` : [],
  );

it.each(CASES)('$behaviour', ({ manifest, faults }) => {
  expect(errorsOf(manifest, { existing: STORED })).toEqual(faults);
});

describe('classes', () => {
  const classOf = (manifests, options) => objectsSeen(manifests, options).at(-1).spec.storageClassName;
  const since = (name, year) => storageClass(name, 'true', { creationTimestamp: `${year}-01-01T00:00:00Z` });

  it('say nothing when they are not at hand', () => {
    expect(faultsOf(sandboxed({ priorityClassName: 'patient', priority: 1, overhead: { cpu: '1' } }))).toEqual([]);
  });

  it('give the newest default, which is that of the input', () => {
    const existing = [since('a', 2024), since('b', 2025), since('c', 2025)];

    expect(classOf(claim(), { existing })).toBe('b');
    expect(classOf([storageClass('d'), claim()], { existing })).toBe('d');
  });

  it('leave a stored object as it is', () => {
    expect(classOf(claim(), { existing: [...STORED, claim()] })).toBeUndefined();
  });

  it('refuse the pods of a workload', () => {
    const { spec } = pod({ priorityClassName: 'patient', priority: 1, restartPolicy: 'Never' });
    const job = { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'once' }, spec: { template: { spec } } };

    expect(faultsOf(job, { existing: STORED })).toEqual(['admission/pod spec.template.spec.priority']);
  });

  it('may hand the global default on', () => {
    const change = [priorityClass('usual', { value: 10 }), priorityClass('next', { value: 1, globalDefault: true })];

    expect(faultsOf(change, { existing: STORED })).toEqual([]);
  });
});

describe('Services', () => {
  const inFiles = (files) =>
    Object.entries(files).map(([file, manifest]) => ({ file, text: JSON.stringify(manifest) }));
  const dualStack = (name, ...clusterIPs) =>
    service(name, { clusterIP: clusterIPs[0], clusterIPs, ipFamilyPolicy: 'RequireDualStack' });

  it.each([
    {
      behaviour: 'clash across namespaces',
      input: [onPort('a', 30080), onPort('a', 30080, 'TCP', 'shop')],
      expected: [PORT, PORT],
    },
    {
      behaviour: 'are no rivals of their old versions',
      input: [onPort('a', 30080)],
      existing: [onPort('a', 30080)],
      expected: [],
    },
    {
      behaviour: 'take a port that is given up',
      input: [onPort('a', 30081), onPort('b', 30080)],
      existing: [onPort('a', 30080)],
      expected: [],
    },
    {
      behaviour: 'give it up with their type',
      input: [service('a'), onPort('b', 30080)],
      existing: [onPort('a', 30080)],
      expected: [],
    },
    {
      behaviour: 'keep one that they no longer name',
      input: [onPort('a'), onPort('b', 30080)],
      existing: [onPort('a', 30080)],
      expected: [PORT],
    },
    {
      behaviour: 'clash in any spelling of an address',
      input: [dualStack('a', '10.96.0.7', 'fd00::a')],
      existing: [dualStack('b', 'FD00:0:0::000A', '10.96.0.8')],
      expected: ['admission/allocation spec.clusterIPs[1]'],
    },
  ])('$behaviour', ({ input, existing, expected }) => {
    expect(errorsOf(input, { existing })).toEqual(expected);
  });

  it.each([{ ports: 'all' }, { ports: [null, 7] }, { clusterIPs: [1] }, { clusterIPs: 'x' }, 'none'])(
    'may be as broken as %j',
    (spec) => {
      const broken = { ...onPort('a', 30080), spec: typeof spec === 'string' ? spec : { type: 'NodePort', ...spec } };

      expect(faultsOf([broken, onPort('b', 30080)]).filter((fault) => fault.startsWith('admission/'))).toEqual([]);
    },
  );

  it('are refused unless their folders show a sign of several clusters', () => {
    const severitiesIn = (one, other) =>
      findingsOf(inFiles({ [one]: onPort('a', 30080), [other]: onPort('b', 30080) })).map(({ severity }) => severity);

    expect(severitiesIn('shop/a.json', 'shop/b.json')).toEqual(['error', 'error']);
    expect(severitiesIn('apps/a/a.json', 'apps/b/b.json')).toEqual(['error', 'error']);
    expect(severitiesIn('examples/a/a.json', 'examples/b/b.json')).toEqual(['warning', 'warning']);
  });

  it('are only warned of where other folders beside theirs repeat an object', () => {
    const chapters = { 'intro/a.json': onPort('a', 30080), 'ingress/b.json': onPort('b', 30080) };

    expect(errorsOf(inFiles({ ...chapters, 'dns/c.json': service('c'), 'tls/c.json': service('c') }))).toEqual([]);
  });

  it('each find the rival in their own folder, however many share the port', () => {
    const pairs = Array.from({ length: 100 }, (_, at) => [`clusters/c${at >> 1}/${at}.json`, onPort(`s${at}`, 30080)]);

    expect(errorsOf(inFiles(Object.fromEntries(pairs)))).toEqual(Array(100).fill(PORT));
  });

  it('are never refused for a rival in what may be another cluster', () => {
    const overlays = inFiles({ 'dev/web.json': onPort('dev-web', 30080), 'prod/web.json': onPort('prod-web', 30080) });

    expect(errorsOf(overlays)).toEqual([]);
    expect(faultsOf(overlays, { config: { sets: ['dev', 'prod'] } })).toEqual([]);
    expect(errorsOf(overlays, { config: { sets: ['.'] } })).toEqual([PORT, PORT]);
  });
});

await describeCluster('the real server', (cluster) => {
  const admitted = ({ spec = {} }) => ({
    ...Object.fromEntries(
      [
        'priorityClassName',
        'priority',
        'preemptionPolicy',
        'overhead',
        'nodeSelector',
        'storageClassName',
        'ingressClassName',
      ].map((field) => [field, spec[field]]),
    ),
    tolerations: spec.tolerations?.filter(({ key }) => key === SANDBOX_TAINT.key).length || 0,
  });

  beforeAll(async () => {
    for (const object of STORED) expect((await askServer(cluster(), object, { store: true })).accepted).toBe(true);
    const filledIn = async (object) => (await askServer(cluster(), object)).body.spec ?? {};
    // Admission sees a class once its own cache has it.
    await waitUntil(
      async () => (await filledIn(ingress())).ingressClassName && (await filledIn(claim())).storageClassName,
    );
    await waitUntil(async () => (await filledIn(pod({ priorityClassName: 'patient' }))).priority);
  });

  const isService = ({ manifest }) => manifest.kind === 'Service';

  it.each(CASES.filter((one) => !isService(one)))('$behaviour', async ({ manifest, faults }) => {
    const { accepted, body } = await askServer(cluster(), manifest);

    expect(accepted, body.message).toBe(faults.length === 0);
    if (accepted) expect(admitted(objectsSeen(manifest, { existing: STORED })[0])).toEqual(admitted(body));
  });

  // A dry run does not ask the allocators.
  it.each(CASES.filter(isService))('$behaviour', async ({ manifest, faults }) => {
    const services = '/api/v1/namespaces/default/services';
    const { status, body } = await cluster().api.request('POST', services, manifest);
    await cluster().api.request('DELETE', `${services}/web`);

    expect(status === 201 ? 'stored' : body).toMatch(faults.length === 0 ? /^stored$/ : /already allocated/);
  });
});
