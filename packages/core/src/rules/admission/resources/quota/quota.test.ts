// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are a subject
import { describe, expect, it } from 'vitest';
import {
  admissionFindings,
  claim,
  claimSpec,
  cpu,
  cronJob,
  daemonSet,
  deployment,
  job,
  limitRange,
  object,
  pod,
  podSpec,
  quota,
  replicaSet,
  rolling,
  service,
  statefulSet,
  stored,
  withMetadata,
} from '../../../../../test/resources.js';

const told = (...args) =>
  admissionFindings(...args).map(
    ({ severity, rule, name }) => `${severity} ${rule === 'admission/quota' ? name : rule}`,
  );
const messages = (...args) => admissionFindings(...args).map(({ message }) => message);

const TWO = quota({ 'requests.cpu': '2' });
const ONE = cpu('1');
const web = (replicas, resources = ONE) => deployment('web', replicas, resources);
const using = (amount, of = TWO) => stored(of, { used: { [Object.keys(of.spec.hard)[0]]: amount } });
const target = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };
const autoscaler = (minReplicas) =>
  object('autoscaling/v2', 'HorizontalPodAutoscaler', 'web', {
    spec: { scaleTargetRef: target, minReplicas, maxReplicas: 9 },
  });
const scaledObject = (spec) =>
  object('keda.sh/v1alpha1', 'ScaledObject', 'web', { spec: { scaleTargetRef: { name: 'web' }, ...spec } });
const resizer = (updateMode) =>
  object('autoscaling.k8s.io/v1', 'VerticalPodAutoscaler', 'web', {
    spec: { targetRef: target, updatePolicy: { updateMode } },
  });
const finite = (name, resources = ONE) => pod(name, resources, { restartPolicy: 'Never' });
const hook = (one) => withMetadata(one, { annotations: { 'helm.sh/hook': 'test' } });
const ownedBy = (kind, name, one) =>
  withMetadata(one, { ownerReferences: [{ apiVersion: 'apps/v1', kind, name, uid: `uid-${name}`, controller: true }] });
const configMap = (name) => object('v1', 'ConfigMap', name);
const database = (replicas) =>
  statefulSet('db', replicas, {}, { volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec('1Gi') }] });
const SCRATCH = { name: 'scratch', ephemeral: { volumeClaimTemplate: { spec: claimSpec('1Gi') } } };
const STORAGE = quota({ 'requests.storage': '2Gi' });

describe('what a quota demands of each container', () => {
  const demanding = quota({ cpu: '2', 'limits.memory': '1Gi' });

  it('is one finding for a container, at its resources', () => {
    expect(admissionFindings([demanding, web(9, {})])).toMatchObject([
      {
        severity: 'error',
        field: 'spec.template.spec.containers[0].resources',
        message:
          'ResourceQuota "team" demands a cpu request and a memory limit of every container; set requests.cpu and limits.memory here, or add a LimitRange with defaults; the Deployment would be stored, but would get no pods',
      },
    ]);
  });

  it('may come from a LimitRange', () => {
    expect(told([demanding, limitRange({ default: { cpu: '1', memory: '1Mi' } }), web(2, {})])).toEqual([]);
  });

  it('is not demanded of a Pod that exists', () => {
    expect(told([demanding, pod('web')], { existing: [pod('web')] })).toEqual([]);
  });
});

describe('the sum of a quota', () => {
  it.each([
    ['fits exactly', [web(2)], []],
    ['is exceeded by replicas', [web(3)], ['error web']],
    ['is told to the object that adds most', [web(2), pod('tool', ONE)], ['error web']],
    ['leaves out another namespace', [web(2), withMetadata(pod('tool', ONE), { namespace: 'other' })], []],
    ['leaves out a pod that is refused alone', [web(2), pod('huge', cpu('3'))], ['error huge']],
    ['has the defaults of a LimitRange', [limitRange({ default: { cpu: '1' } }), web(3, {})], ['error web']],
    [
      'has the least of differing defaults',
      [limitRange({ default: { cpu: '1' } }, 'a'), limitRange({ default: { cpu: '100m' } }, 'b'), web(3, {})],
      [],
    ],
    ["has an autoscaler's minimum", [web(1), autoscaler(3)], ['error web']],
    ['is in doubt above that minimum', [web(3), autoscaler(2)], ['warning web']],
    ['has nothing for an autoscaled workload with no replicas', [web(0), autoscaler(3)], []],
    ["has KEDA's minimum", [web(1), scaledObject({ minReplicaCount: 3 })], ['error web']],
    ['is in doubt where KEDA may scale to zero', [web(3), scaledObject({})], ['warning web']],
    ['is in doubt where amounts are autoscaled', [web(3), resizer('Recreate')], ['warning web']],
    ['is certain where they are only recommended', [web(3), resizer('Off')], ['error web']],
    ['has one pod of a DaemonSet', [web(1), daemonSet('agent', cpu('1500m'))], ['error agent']],
    [
      'is in doubt for a DaemonSet that chooses its nodes',
      [web(1), daemonSet('agent', cpu('1500m'), { nodeSelector: { gpu: 'a' } })],
      ['warning agent'],
    ],
    [
      'is told to an object that is refused anyway, if the rest fits',
      [web(2), pod('tool', ONE, { restartPolicy: 'Always', hostname: '-' })],
      [expect.stringMatching(/^error kubernetes/), 'error tool'],
    ],
    [
      'lets Jobs take turns',
      [job('a', cpu('2')), job('b', ONE, { parallelism: 2, completions: 9 }), cronJob('c', cpu('2'))],
      [],
    ],
    ['warns of a Job whose pods cannot all run at once', [job('a', ONE, { parallelism: 3 })], ['warning a']],
    ['warns once of Jobs that find no room', [web(2), job('a', ONE), job('b', ONE)], ['warning b']],
    ['refuses a CronJob that never finds room', [web(2), cronJob('a', ONE)], ['error a']],
    ['has no room to lack for a suspended Job', [web(2), job('a', ONE, { suspend: true })], []],
    ['refuses a Job whose one pod is too large', [job('a', cpu('3'))], ['error a']],
    ['only warns of a pod that is too large while none is wanted', [web(0, cpu('3'))], ['warning web']],
    ['lets hooks take turns', [hook(pod('a', cpu('2'))), hook(pod('b', cpu('2')))], []],
    ['is in doubt for pods that finish', [finite('a', cpu('2')), finite('b')], ['warning a']],
    ['is certain for pods that restart', [pod('a', ONE), pod('b', ONE), pod('c', ONE)], ['error c']],
    [
      'counts each object with a generated name',
      [1, 2, 3].map((n) => withMetadata(pod(undefined, cpu(`${900 + n}m`)), { generateName: 'a' })),
      ['error undefined'],
    ],
  ])('%s', (_, objects, expected) => {
    expect(told([TWO, ...objects])).toEqual(expected);
  });

  it('says who uses how much', () => {
    expect(admissionFindings([TWO, web(3, cpu('600m')), pod('tool', cpu('500m'))])).toMatchObject([
      {
        field: 'spec.template.spec.containers[0].resources.requests[cpu]',
        message:
          'ResourceQuota "team" limits requests.cpu to 2, but the namespace needs 2300m (3 x 600m for Deployment "web" and 500m for Pod "tool"); ask for less, or raise the quota to 2300m; the Deployment would be stored, but some pods would be refused',
      },
    ]);
  });

  it('is one finding however many objects there are', () => {
    const many = Array.from({ length: 500 }, (_, index) => configMap(`c${index}`));

    expect(messages([quota({ configmaps: 10 }), ...many])).toEqual([
      expect.stringMatching(
        /needs 500 \(1 for ConfigMap "c499", .* and 495 for 495 other objects\); have fewer, or raise the quota to 500$/,
      ),
    ]);
  });

  it.each([
    [
      'a custom kind',
      { 'count/widgets.example.com': 1 },
      ['a', 'b'].map((name) => object('example.com/v1', 'Widget', name)),
      ['error b'],
    ],
    [
      'the ReplicaSets of Deployments',
      { 'count/replicasets.apps': 1 },
      [web(1), deployment('api', 1, {})],
      ['error api'],
    ],
    ['the Jobs of a CronJob', { 'count/jobs.batch': 0 }, [cronJob('a', {})], ['error a']],
    ["the cluster's own ConfigMap", { configmaps: 1 }, [configMap('a')], ['warning a']],
    ['nothing in a namespace that sleeps', { pods: 0 }, [web(0)], []],
    ['the quota itself', { resourcequotas: 1 }, [], []],
    ['another quota', { resourcequotas: 1 }, [quota({}, {}, 'other')], ['error other']],
    [
      "the claims of a Job's pods, which outlast their work",
      { persistentvolumeclaims: 1 },
      [
        job(
          'a',
          {},
          { parallelism: 2, template: { spec: podSpec({}, { restartPolicy: 'Never', volumes: [SCRATCH] }) } },
        ),
      ],
      ['warning a'],
    ],
    ["a StatefulSet's claims", STORAGE.spec.hard, [database(3)], ['error db']],
    ['a claim of a StatefulSet once', STORAGE.spec.hard, [database(2), claim('data-db-0', '1Gi')], []],
  ])('counts %s', (_, hard, objects, expected) => {
    expect(told([quota(hard), ...objects])).toEqual(expected);
  });

  it.each([
    ['replicas', [web('${N}')], []],
    ['an amount', [web(3, cpu('${X}'))], []],
    ['all the resources', [web(3, '${X}')], []],
    ["an autoscaler's minimum", [web(1), autoscaler('${N}')], []],
    ['an object beside a certain excess', [web(3), deployment('api', '${N}', cpu('${X}'))], ['error web']],
    ['another field', [deployment('web', 3, ONE, { nodeSelector: { zone: '${Z}' } })], ['error web']],
  ])('judges around a placeholder in %s', (_, objects, expected) => {
    expect(told([TWO, ...objects], { hasPlaceholders: true })).toEqual(expected);
  });

  it('judges around a placeholder in a quota or a LimitRange', () => {
    const options = { hasPlaceholders: true };

    expect(told([quota({ cpu: '${X}' }), web(3)], options)).toEqual([]);
    expect(told([TWO, limitRange({ default: { cpu: '${X}' } }), web(3, {})], options)).not.toContain('error web');
  });

  it.each([
    ['a resource claim', { requests: [{ name: 'a', exactly: { deviceClassName: 'gpu', count: 2 } }] }, []],
    [
      'several requests',
      { requests: ['a', 'b'].map((name) => ({ name, exactly: { deviceClassName: 'gpu', count: 2 } })) },
      ['error a'],
    ],
    [
      'alternatives',
      {
        requests: [
          { name: 'a', firstAvailable: ['b', 'c'].map((name) => ({ name, deviceClassName: 'gpu', count: 2 })) },
        ],
      },
      [],
    ],
    [
      'a request for all',
      { requests: [{ name: 'a', exactly: { deviceClassName: 'gpu', allocationMode: 'All' } }] },
      ['error a'],
    ],
  ])('counts the devices of %s', (_, devices, expected) => {
    const limited = quota({ 'gpu.deviceclass.resource.k8s.io/devices': 2 });

    expect(told([limited, object('resource.k8s.io/v1', 'ResourceClaim', 'a', { spec: { devices } })])).toEqual(
      expected,
    );
  });

  it('is in doubt if a patch that is not at hand may change a workload', () => {
    const unknownsOf = ({ source }) =>
      source.file.includes('1') ? { mayBeCompleted: 'a patch is not at hand' } : undefined;

    expect(told([TWO, web(1), pod('tool', cpu('2'))], { unknownsOf })).toEqual(['warning tool']);
  });

  it('passes over objects with fields of the wrong type', () => {
    const broken = [
      pod('a', 'much'),
      pod('b', ONE, { containers: 3 }),
      service('c', { type: 'NodePort', ports: 3 }),
      rolling('d', 1, ONE, { template: [] }),
    ];

    expect(new Set(told([TWO, ...broken]))).toEqual(new Set(['error kubernetes/type']));
    expect(
      told([TWO, pod('a', ONE), web(1)], { existing: [...broken, rolling('web', 1, ONE, { template: { spec: 3 } })] }),
    ).toEqual([]);
  });
});

describe('a quota and what exists', () => {
  const set = stored(ownedBy('Deployment', 'web', replicaSet('web-abc', 2, ONE)));
  const pods = ['a', 'b'].map((name) => stored(ownedBy('ReplicaSet', 'web-abc', pod(`web-abc-${name}`, ONE))));
  const tool = pod('tool', ONE);

  it.each([
    ['counts a dump of one workload once', [web(2)], [stored(web(2)), set, ...pods], []],
    ['counts it once without its ReplicaSet', [web(2)], pods, []],
    ['counts pods whose workload is not at hand', [tool], [set, ...pods], ['error tool']],
    ['counts a stored workload', [tool], [web(2)], ['error tool']],
    ['leaves out what the input replaces', [web(1), tool], [stored(web(2)), set, ...pods], []],
    ['leaves out a pod that has ended', [web(2)], [stored(tool, { phase: 'Succeeded' })], []],
    ['refuses a Job that never finds room', [job('a', ONE)], [web(2)], ['error a']],
    ['lets a Job wait for a pod that finishes', [job('a', ONE)], [finite('b', cpu('2'))], ['warning a']],
    ['lets a hook wait', [hook(job('a', ONE))], [web(2)], ['warning a']],
    ['accepts an update that adds nothing', [web(3)], [web(3)], []],
    ['accepts an update that frees some', [web(3)], [web(4)], []],
    ['refuses an update that adds some', [web(4)], [web(3)], ['error web']],
  ])('%s', (_, input, existing, expected) => {
    expect(told(input, { existing: [TWO, ...existing] })).toEqual(expected);
  });

  it('finds no fault in a dump that is the input', () => {
    expect(told([using('2'), stored(web(2)), set, ...pods])).toEqual([]);
  });

  it('warns of a quota that is lowered below what exists', () => {
    expect(admissionFindings([TWO, web(3)], { base: [quota({ 'requests.cpu': '3' }), web(3)] })).toMatchObject([
      { name: 'team', severity: 'warning', field: 'spec.hard[requests.cpu]' },
    ]);
  });

  it.each([
    ['adds a new workload to it', [web(1)], [using('1500m')], ['error web']],
    ['has room', [web(1)], [using('1')], []],
    ['takes the old version out of it', [web(2)], [using('2'), stored(web(2))], []],
    ['adds what the new version adds', [web(2)], [using('1500m'), stored(web(1))], ['error web']],
    [
      'takes out the pods of a rollout under way',
      [web(2, cpu('900m'))],
      [using('2'), stored(web(1), { replicas: 2 })],
      [],
    ],
    [
      'takes out the defaults of the old version',
      [web(2)],
      [using('2'), stored(web(2, {})), stored(limitRange({ default: { cpu: '1' } }))],
      [],
    ],
    ['gives one workload the room that another frees', [web(1), tool], [using('2'), stored(web(2))], []],
    ['refuses a pod that would finish', [finite('a')], [using('2')], ['error a']],
    ['lets a Job wait', [job('a', ONE)], [using('2')], ['warning a']],
    [
      'keeps it for a quota that the input changes',
      [quota({ 'requests.cpu': '2500m' }), web(1)],
      [using('2')],
      ['error web'],
    ],
    ['goes by the limit that the input sets', [quota({ 'requests.cpu': '3' }), web(1)], [using('2')], []],
    ['is in doubt of claims that may have been retained', [database(1)], [using('2Gi', STORAGE)], ['warning db']],
    ['is certain of a new claim', [claim('data', '1Gi')], [using('2Gi', STORAGE)], ['error data']],
  ])("with a live quota's status, %s", (_, input, live, expected) => {
    expect(told(input, { live })).toEqual(expected);
  });

  it('keeps the live replicas of a workload that sets none, also for a sync', () => {
    const managedFields = [
      { manager: 'keelguard', operation: 'Apply', apiVersion: 'apps/v1', fieldsType: 'FieldsV1', fieldsV1: {} },
      {
        manager: 'scaler',
        operation: 'Update',
        apiVersion: 'apps/v1',
        fieldsType: 'FieldsV1',
        fieldsV1: { 'f:spec': { 'f:replicas': {} } },
      },
    ];
    const live = [using('2'), stored(withMetadata(web(4, cpu('500m')), { managedFields }))];

    for (const judgesUpdates of [false, true])
      expect(told([web(undefined)], { live, judgesUpdates })).toEqual(['error web']);
  });

  it('sums although the cluster withheld some kind', () => {
    expect(told([web(1)], { live: [using('2')], unreadKinds: [{ group: '', kind: 'Secret' }] })).toEqual(['error web']);
  });

  it('doubts the status of an existing quota, which may hold the input already', () => {
    expect(told([web(2)], { existing: [using('2')] })).toEqual(['warning web']);
    expect(told([web(2)], { existing: [using('2'), stored(web(2))] })).toEqual([]);
  });

  it('is certain of that status where each object is an update, or is missing from a dump of its kind', () => {
    const api = stored(deployment('api', 1, cpu('100m')));

    expect(told([web(2)], { existing: [using('1500m'), stored(web(1))] })).toEqual(['error web']);
    expect(told([web(1)], { existing: [using('1500m'), api] })).toEqual(['error web']);
    expect(told([web(1)], { existing: [using('1500m'), stored(pod('tool', cpu('100m')))] })).toEqual(['error web']);
    expect(told([web(1), tool], { existing: [using('1500m'), stored(web(1))] })).toEqual(['warning tool']);
  });

  it('frees the share of a workload that the change renames', () => {
    const [renamed, base] = [(replicas) => [deployment('api', replicas, ONE)], [web(2)]];

    expect(told(renamed(2), { base, live: [using('2')] })).toEqual([]);
    expect(told(renamed(2), { base, existing: [using('2'), stored(web(2)), set, ...pods] })).toEqual([]);
    expect(told(renamed(3), { base, live: [using('2')] })).toEqual(['error api']);
  });

  it('ignores the status in a manifest', () => {
    expect(told([using('2'), web(2)])).toEqual([]);
  });
});

describe('a quota in several overlays', () => {
  const file = (name, ...objects) => ({ file: name, text: objects.map((one) => JSON.stringify(one)).join('\n---\n') });
  const api = (replicas) => deployment('api', replicas, ONE);

  it.each([
    ['counts an object once', [file('quota.yaml', TWO), file('dev/a.yaml', web(2)), file('prod/a.yaml', web(2))], []],
    [
      'keeps each sum apart',
      [file('quota.yaml', TWO), file('dev/a.yaml', web(3)), file('prod/a.yaml', web(1))],
      ['error web'],
    ],
    [
      'goes by the quota of each',
      [file('dev/a.yaml', TWO, web(2)), file('prod/a.yaml', quota({ 'requests.cpu': '9' }), web(9))],
      [],
    ],
    [
      'doubts a sum across them',
      [file('quota.yaml', TWO), file('dev/a.yaml', web(2)), file('prod/a.yaml', api(1))],
      ['warning web'],
    ],
  ])('%s', (_, files, expected) => {
    expect(told(files)).toEqual(expected);
  });
});

describe('a quota and many overlays', () => {
  it('gives one error for what they all share', () => {
    const overlays = Array.from({ length: 20 }, (_, index) => ({
      file: `overlays/o${index}/a.json`,
      text: JSON.stringify(pod(`p${index}`, cpu('2'))),
    }));

    expect(told([TWO, ...['a', 'b', 'c'].map((name) => pod(name, ONE)), ...overlays])).toEqual(['error c']);
  });

  it('finds the one that asks for too much', () => {
    const overlays = Array.from({ length: 60 }, (_, index) => ({
      file: `overlays/o${index}/a.json`,
      text: JSON.stringify(pod(`p${index}`, cpu(index === 41 ? '2' : '1'))),
    }));

    expect(told([TWO, pod('a', ONE), ...overlays])).toEqual(['error p41']);
  });
});

describe('the room for a rolling update', () => {
  const updating = (replicas, rollingUpdate, name = 'web') =>
    rolling(name, replicas, ONE, { strategy: { rollingUpdate } });
  const room = (cpus) => quota({ 'requests.cpu': cpus });

  it.each([
    [3, {}, 4, undefined],
    [3, {}, 3, /maxUnavailable \(25% of 3\) rounds down to 0, so an update gets stuck; raise the quota to 4,/],
    [4, {}, 4, /stops old pods before it can start new ones; raise the quota to 5,/],
    [4, { maxUnavailable: 0 }, 4, /maxUnavailable is 0, so an update gets stuck/],
    [5, {}, 6, /surge of 2 pods \(2\), so an update is slower/],
    [2, { maxSurge: 9 }, 4, undefined],
    [3, { maxSurge: 0, maxUnavailable: 1 }, 3, undefined],
    [0, {}, 1, undefined],
  ])('of %d replicas with %j in a quota of %d', (replicas, bounds, cpus, message) => {
    const field = 'spec.strategy.rollingUpdate.maxSurge';

    expect(admissionFindings([room(cpus), updating(replicas, bounds)])).toMatchObject(
      message ? [{ severity: 'warning', field, message: expect.stringMatching(message) }] : [],
    );
  });

  it('is not asked for where the replicas do not fit', () => {
    expect(told([room(2), updating(3, {})])).toEqual(['error web']);
  });

  it('has the larger pods of the old version', () => {
    expect(told([rolling('web', 2, cpu('500m'))], { live: [using('2'), stored(rolling('web', 2, ONE))] })).toEqual([
      'warning web',
    ]);
  });

  it('includes a ReplicaSet', () => {
    expect(messages([quota({ 'count/replicasets.apps': 1 }), web(1)])).toEqual([
      expect.stringContaining('ReplicaSet of the next version'),
    ]);
  });

  it('is told to a few of many Deployments', () => {
    const many = Array.from({ length: 20 }, (_, index) => updating(1, {}, `web${index}`));

    expect(messages([room(20), ...many])).toEqual(Array(5).fill(expect.stringContaining('15 more Deployments')));
  });
});
