// Holds what Keelguard makes of a workload against what kube-controller-manager does.
import { describeCluster, waitUntil } from '@keelguard/testkit/vitest';
import { beforeAll, describe, expect, it } from 'vitest';
import { claimTemplate, ephemeralVolume, gradesOf, main, policyOn, workloadOf } from '../../../../test/made.js';
import { testRule } from '../../../../test/support.js';
import { veiled } from '../../../object/unknown-value.js';
import { checkFiles } from '../../../workflows/check/check-files.js';
import { toInput } from '../../../workflows/library-input.js';

const T = 'spec.template';
const JOB = 'spec.jobTemplate';
const long = (length, start) => start.padEnd(length, 'n');
const containers = (fields) => ({ containers: [main(fields)] });
const term = { topologyKey: 'zone', labelSelector: { matchLabels: { a: 'b' } }, matchLabelKeys: ['pod-template-hash'] };
const tolerating = (key, fields) => ({ key: `node.kubernetes.io/${key}`, operator: 'Exists', ...fields });
const inZone = { nodeSelectorTerms: [{ matchExpressions: [{ key: 'zone', operator: 'DoesNotExist' }] }] };

const MADE = {
  'a Deployment': workloadOf('Deployment', {
    name: 'deployment',
    minReadySeconds: 3,
    metadata: { annotations: { a: 'b' }, finalizers: ['example.com/hold'] },
    pod: { ...containers({ resources: { limits: { cpu: '1' } } }), initContainers: [main({ name: 'first' })] },
  }),
  'a Deployment whose defaults go deep': workloadOf('Deployment', {
    name: 'deep',
    pod: {
      ...containers({ ports: [{ containerPort: 80 }] }),
      hostNetwork: true,
      priorityClassName: 'system-node-critical',
      automountServiceAccountToken: false,
      affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } },
    },
  }),
  'a ReplicaSet with an ephemeral volume': workloadOf('ReplicaSet', {
    name: 'replica-set',
    pod: { volumes: [ephemeralVolume('scratch', { labels: { a: 'b' } })] },
  }),
  'a ReplicationController': workloadOf('ReplicationController', { name: 'controller' }),
  'a StatefulSet': workloadOf('StatefulSet', {
    name: 'stateful-set',
    serviceName: 'peers',
    ordinals: { start: 4 },
    pod: { hostname: 'ignored', volumes: ['first', 'data'].map((name) => ({ name, emptyDir: {} })) },
    volumeClaimTemplates: [claimTemplate('data', { labels: { a: 'b' }, annotations: { c: 'd' } })],
  }),
  'a DaemonSet': workloadOf('DaemonSet', {
    name: 'daemon-set',
    pod: {
      hostNetwork: true,
      tolerations: [tolerating('unreachable', { effect: 'NoExecute', tolerationSeconds: 5 }), tolerating('not-ready')],
      affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: inZone } },
    },
  }),
  'a Job': workloadOf('Job', { name: 'job' }),
  'an Indexed Job': workloadOf('Job', {
    name: 'indexed',
    completionMode: 'Indexed',
    completions: 3,
    backoffLimitPerIndex: 1,
    pod: { hostname: 'ignored', initContainers: [main({ name: 'first', env: [{ name: 'A', value: 'b' }] })] },
  }),
  'a Job with its own selector': workloadOf('Job', {
    name: 'manual',
    manualSelector: true,
    selector: { matchLabels: { app: 'manual' } },
  }),
  'a CronJob': workloadOf('CronJob', { name: 'cron-job', job: { metadata: { labels: { a: 'b' } } } }),
  'a CronJob whose Jobs have no labels': workloadOf('CronJob', { name: 'plain-cron-job' }),
};

const indexed = (completions) => ({ spec: { completionMode: 'Indexed', completions } });
const twoPorts = ['a', 'b'].map((name) => main({ name, ports: [{ containerPort: 80 }] }));

/** The kind, the workload's parts, and the field of the finding if it gets no pods. */
const VERDICTS = [
  ['Deployment', { pod: containers({ image: 'app:1\n' }) }, `${T}.spec.containers[0].image`],
  ['ReplicaSet', { pod: { initContainers: [main({ name: 'a', image: ' b' })] } }, `${T}.spec.initContainers[0].image`],
  ['Deployment', { pod: { overhead: { cpu: '1' } } }, `${T}.spec.overhead`],
  ['Deployment', { pod: { priorityClassName: 'system-critical' } }, `${T}.spec.priorityClassName`],
  ['Deployment', { pod: { nodeName: 'one', schedulingGates: [{ name: 'wait' }] } }, `${T}.spec.nodeName`],
  ['Deployment', { pod: { hostNetwork: true, containers: twoPorts } }, `${T}.spec.containers[1].ports[0].hostPort`],
  ['Deployment', { pod: { containers: twoPorts } }],
  ['Deployment', { metadata: { finalizers: ['hold'] } }, `${T}.metadata.finalizers[0]`],
  [
    'Deployment',
    { pod: { resources: { requests: { cpu: '1' } }, ...containers({ resources: { limits: { cpu: '2' } } }) } },
    `${T}.spec.resources.requests[cpu]`,
  ],
  [
    'Deployment',
    {
      pod: {
        topologySpreadConstraints: [{ ...term, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', matchLabelKeys: ['a'] }],
      },
      metadata: { labels: { a: 'b' } },
    },
    `${T}.spec.topologySpreadConstraints[0].matchLabelKeys[0]`,
  ],
  ['Deployment', { name: long(253, 'longest') }],
  ['ReplicaSet', { name: long(253, 'longest-set') }],
  ['DaemonSet', { name: long(242, 'long-daemon') }],
  ['DaemonSet', { pod: containers({ image: 'app:1 ' }) }, `${T}.spec.containers[0].image`],
  ['StatefulSet', { name: long(52, 'fits') }],
  ['StatefulSet', { name: long(56, 'too-long') }, 'metadata.name'],
  ['StatefulSet', { name: long(63, 'far-too-long') }, 'metadata.name'],
  ['StatefulSet', { pod: { hostname: 'Not_A_Name' } }],
  [
    'StatefulSet',
    { volumeClaimTemplates: [claimTemplate('data', { labels: { a: 'b c' } })] },
    'spec.volumeClaimTemplates[0].metadata.labels',
  ],
  [
    'StatefulSet',
    { volumeClaimTemplates: [claimTemplate('data', { finalizers: ['hold'] })] },
    'spec.volumeClaimTemplates[0].metadata.finalizers[0]',
  ],
  ['Job', { name: long(63, 'long-job') }],
  ['Job', { pod: containers({ image: 'app:1\n' }) }, `${T}.spec.containers[0].image`],
  ['CronJob', { pod: containers({ image: 'app:1\n' }) }, `${JOB}.${T}.spec.containers[0].image`],
  ['CronJob', { job: { metadata: { labels: { a: 'b c' } } } }, `${JOB}.metadata.labels`],
  ['CronJob', { job: { metadata: { finalizers: ['hold'] } } }],
  ['CronJob', { metadata: { labels: { 'job-name': 'mine' } } }, `${JOB}.${T}.metadata.labels[job-name]`],
  ['CronJob', { name: long(52, 'ten'), job: indexed(10) }],
  ['CronJob', { name: long(52, 'eleven'), job: indexed(11) }, 'metadata.name'],
].map(([kind, parts, field], index) => ({
  title: `${kind} ${JSON.stringify(parts).slice(0, 100)}`,
  workload: workloadOf(kind, { name: `case-${index}`, ...parts }),
  field,
}));

const COLLECTIONS = {
  Pod: 'api/v1',
  PersistentVolumeClaim: 'api/v1',
  ReplicaSet: 'apis/apps/v1',
  Job: 'apis/batch/v1',
};
const pathOf = (base, kind) => `/${base}/namespaces/shop/${kind.toLowerCase()}s`;

/** As a policy is shown them. */
function madeFrom(workload, kubernetesVersion) {
  const seen = [];
  const check = (object, { madeFrom, unknownFields }) => {
    if (madeFrom) seen.push({ object, unknownFields });
    return [];
  };
  const spy = testRule({ id: 'test/spy', checks: [{ group: '*', kind: '*' }], judgesMade: true, check });
  const input = toInput(workload, { policies: policyOn(['*'], 'true') });
  const config = { ...input.config, addedRules: [...input.config.addedRules, spy] };
  checkFiles({ ...input, config, kubernetesVersions: [kubernetesVersion] });
  return seen;
}

/** Without empty maps, and without what the server fills in for any object of the kind. */
function comparable({ kind, metadata, spec }, unknownFields) {
  const { name, generateName, namespace, labels, annotations, finalizers, ownerReferences } = metadata;
  const kept = { name, generateName, namespace, labels, annotations, finalizers, ownerReferences };
  const known = veiled({ kind, metadata: kept, spec }, unknownFields);
  const isEmpty = (value) => value === null || (typeof value === 'object' && Object.keys(value).length === 0);
  return JSON.parse(JSON.stringify(known), (_, value) => (isEmpty(value) ? undefined : value));
}

await describeCluster(
  'kube-controller-manager',
  (cluster) => {
    const list = async (base, kind) =>
      (await cluster().api.get(pathOf(base, kind))).items.map((one) => ({ ...one, kind }));
    const isOf = (workload) => (one) =>
      (one.spec.template ?? one).metadata.labels?.app === JSON.stringify(workload).match(/"app":"(.*?)"/)[1] ||
      (one.kind === 'PersistentVolumeClaim' && one.metadata.name.startsWith(workload.metadata.name));

    beforeAll(async () => {
      const { api } = cluster();
      await api.create('/api/v1/namespaces', { metadata: { name: 'shop' } });
      await api.create('/api/v1/nodes', { metadata: { name: 'one' } });
      await api.patch('/api/v1/nodes/one', { spec: { taints: null } });
      await waitUntil(async () => (await list('api/v1', 'ServiceAccount')).length > 0);
      for (const workload of [...Object.values(MADE), ...VERDICTS.map((one) => one.workload)]) {
        const { apiVersion, kind, metadata } = workload;
        const path = pathOf(apiVersion === 'v1' ? 'api/v1' : `apis/${apiVersion}`, kind);
        await api.create(path, workload);
        // A missed run is made up for at once.
        const lastScheduleTime = new Date(Date.now() - 2 * 86_400_000).toISOString();
        if (kind === 'CronJob') await api.patch(`${path}/${metadata.name}/status`, { status: { lastScheduleTime } });
      }
    }, 120_000);

    it.each(Object.entries(MADE))(
      'makes of %s what Keelguard does, but for the unknown fields',
      async (_, workload) => {
        const made = madeFrom(workload, cluster().version);
        expect(made.map(({ object }) => object.kind)).toContain('Pod');
        for (const { object, unknownFields } of made) {
          const find = async () => (await list(COLLECTIONS[object.kind], object.kind)).find(isOf(workload));
          await waitUntil(find);
          expect.soft(comparable(object, unknownFields)).toEqual(comparable(await find(), unknownFields));
        }
      },
    );

    it('makes no pods of a DaemonSet whose revision can have no name, and leaves no event of that', async () => {
      const [tooLong, later] = [long(246, 'too-long-daemon'), 'later'].map((name) => workloadOf('DaemonSet', { name }));
      for (const set of [tooLong, later]) await cluster().api.create(pathOf('apis/apps/v1', 'DaemonSet'), set);
      await waitUntil(async () => (await list('api/v1', 'Pod')).some(isOf(later)));

      expect((await list('api/v1', 'Pod')).some(isOf(tooLong))).toBe(false);
      expect(gradesOf(tooLong)).toEqual(['error admission/pod metadata.name']);
    });

    describe('makes pods unless admission/pod says otherwise:', () => {
      it.each(VERDICTS)('$title', async ({ workload, field }) => {
        const hasPod = async () => (await list('api/v1', 'Pod')).some(isOf(workload));
        const prefix = workload.metadata.name;
        const hasFailed = async () =>
          (await list('api/v1', 'Event')).some(
            ({ reason, involvedObject: { name } }) =>
              reason === 'FailedCreate' && (name === prefix || name.startsWith(`${prefix}-`)),
          );
        await waitUntil(async () => (await hasPod()) || hasFailed());

        expect(await hasPod()).toBe(!field);
        expect(gradesOf(workload, { kubernetesVersion: cluster().version })).toEqual(
          field ? [`error admission/pod ${field}`] : [],
        );
      });
    });
  },
  { controllers: true, serviceAccounts: true },
);
