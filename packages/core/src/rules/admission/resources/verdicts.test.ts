import { describeCluster, programsForTests, waitUntil } from '@keelguard/testkit/vitest';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { holdsAsync } from '../../../../test/property.js';
import { claims, limitRanges, pods, quotas, services } from '../../../../test/resource-cases.js';
import {
  admissionFindings,
  claim,
  claimSpec,
  container,
  cpu,
  deployment,
  limitRange,
  object,
  pod,
  quota,
  rolling,
  service,
  statefulSet,
  withMetadata,
} from '../../../../test/resources.js';
import { objectsSeen } from '../../../../test/support.js';
import { formatQuantity, nanosOf } from '../../../object/quantity.js';
import { pluralOf } from '../../../release/plural.js';
import { parseKubernetesVersion } from '../../../release/version.js';

const programs = await programsForTests();
const kubernetesVersion = programs && parseKubernetesVersion(programs.version);

const CLASSES = [
  ...['high', 'low'].map((name) => ({
    apiVersion: 'scheduling.k8s.io/v1',
    kind: 'PriorityClass',
    metadata: { name },
    value: 1,
  })),
  {
    apiVersion: 'node.k8s.io/v1',
    kind: 'RuntimeClass',
    metadata: { name: 'heavy' },
    handler: 'heavy',
    overhead: { podFixed: { cpu: '250m', memory: '64Mi' } },
  },
];

function pathOf({ apiVersion, kind, metadata: { namespace } }) {
  const group = apiVersion.includes('/') ? apiVersion.split('/')[0] : '';
  return `/${group ? 'apis' : 'api'}/${apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${pluralOf({ group, kind })}`;
}
const errorsOf = (objects, options) =>
  admissionFindings(objects, { kubernetesVersion, ...options }).filter(({ severity }) => severity === 'error');

await describeCluster(
  'LimitRanges and quotas on the real server',
  (cluster) => {
    let spaces = 0;
    const create = (one) => cluster().api.create(pathOf(one), one);
    const read = (one) => cluster().api.get(`${pathOf(one)}/${one.metadata.name}`);
    const dryRun = (one) => cluster().api.request('POST', `${pathOf(one)}?dryRun=All`, one);
    const list = async (apiVersion, kind, namespace) =>
      (await cluster().api.get(pathOf({ apiVersion, kind, metadata: { namespace } }))).items.map((one) => ({
        apiVersion,
        kind,
        ...one,
      }));

    /** Gives what puts an object into it. */
    async function newNamespace() {
      const name = `space-${spaces++}`;
      await create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
      return (one) => withMetadata(one, { namespace: name });
    }

    /** False if it is not valid. */
    async function install(one) {
      const { status } = await cluster().api.request('POST', pathOf(one), one);
      const isCounted = async () => (await read(one)).status.hard !== undefined;
      if (status === 201 && one.kind === 'ResourceQuota') await waitUntil(isCounted);
      return status === 201;
    }

    /** Gives whether each was accepted. */
    async function compare(setting, manifests) {
      const place = await newNamespace();
      const installed = [];
      for (const one of setting.map(place)) if (await install(one)) installed.push(one);
      const one = async (manifest) => {
        const input = [...CLASSES, ...installed, manifest];
        const errors = errorsOf(input);
        // Admission learns of a quota's status a moment after a client does.
        if (errors.length > 0)
          await expect
            .poll(async () => (await dryRun(manifest)).status, {
              timeout: 5000,
              message: JSON.stringify([input, errors]),
            })
            .not.toBe(201);
        const { status, body } = await dryRun(manifest);
        const title = `${JSON.stringify([installed, manifest])}\n${status === 201 ? JSON.stringify(errors) : body}`;
        expect(errors.length === 0, title).toBe(status === 201);
        if (status === 201 && manifest.kind === 'Pod')
          expect(amountsOf(objectsSeen(input, { kubernetesVersion }).at(-1)), title).toEqual(
            amountsOf(JSON.parse(body)),
          );
        return status === 201;
      };
      return Promise.all(manifests.map(place).map(one));
    }

    const amountsOf = ({ metadata, spec }) => [
      metadata.annotations?.['kubernetes.io/limit-ranger'],
      [...spec.containers, ...(spec.initContainers ?? [])].map(({ resources }) => resources),
    ];
    const batchOf = (...kinds) => fc.array(fc.oneof(...kinds), { minLength: 20, maxLength: 20 });

    beforeAll(() => Promise.all(CLASSES.map(create)));

    it.each([
      ['a LimitRange', fc.tuple(limitRanges), batchOf(pods, pods, pods, claims)],
      ['a quota', fc.tuple(quotas), batchOf(pods, pods, claims, services)],
      ['both', fc.tuple(limitRanges, quotas), batchOf(pods)],
    ])('agrees on generated objects under %s', async (_, settings, batches) => {
      const verdicts = [];
      const agrees = async (setting, batch) => void verdicts.push(...(await compare(setting, batch)));
      await holdsAsync(fc.asyncProperty(fc.noShrink(settings), fc.noShrink(batches), agrees), 12);

      expect(new Set(verdicts)).toEqual(new Set([true, false]));
    });

    it('rounds a ratio as the server does', async () => {
      const range = limitRange({ maxLimitRequestRatio: { cpu: '2.007', memory: '1.1' } });
      const limited = (limit, memory) =>
        pod('web', { requests: { cpu: '1', memory: '10' }, limits: { cpu: limit, memory } });

      expect(await compare([range], [limited('2006m', '11'), limited('2007m', '11'), limited('2', '11001m')])).toEqual([
        true,
        false,
        false,
      ]);
    });

    it('sums an application to what the controllers use, once they have made it', async () => {
      const place = await newNamespace();
      const scratch = { name: 'scratch', ephemeral: { volumeClaimTemplate: { spec: claimSpec('100Mi') } } };
      const gpu = { 'example.com/gpu': 1, 'hugepages-2Mi': '4Mi', 'ephemeral-storage': '1Gi', memory: '1Gi' };
      const initContainers = [
        container(cpu('50m', '1'), 'side', { restartPolicy: 'Always' }),
        container({ limits: { memory: '1Gi' } }, 'init'),
      ];
      const volumeClaimTemplates = [
        { metadata: { name: 'data' }, spec: claimSpec('1Gi', { storageClassName: 'fast' }) },
      ];
      const range = place(limitRange({ default: { cpu: '300m', memory: '100Mi' }, defaultRequest: { cpu: '100m' } }));
      const hasDevices = (await cluster().api.request('GET', '/apis/resource.k8s.io/v1')).status === 200;
      const requests = [
        { name: 'all', exactly: { deviceClassName: 'gpu', allocationMode: 'All' } },
        { name: 'some', firstAvailable: [3, 2].map((count) => ({ name: `n${count}`, deviceClassName: 'gpu', count })) },
      ];
      const application = [
        deployment('web', 3, {}, { initContainers, runtimeClassName: 'heavy', volumes: [scratch] }),
        statefulSet('db', 2, { limits: gpu }, { podManagementPolicy: 'Parallel', volumeClaimTemplates }),
        pod('tool', cpu('10m')),
        claim('shared', '5Gi'),
        service('front', { type: 'LoadBalancer' }),
        service('back', {
          type: 'NodePort',
          ports: [
            { name: 'a', port: 1 },
            { name: 'b', port: 2 },
          ],
        }),
        object('v1', 'Secret', 'key'),
        ...(hasDevices
          ? [object('resource.k8s.io/v1', 'ResourceClaim', 'gpus', { spec: { devices: { requests } } })]
          : []),
      ].map(place);
      const names = `pods count/pods cpu requests.memory limits.cpu limits.memory limits.ephemeral-storage hugepages-2Mi
        requests.example.com/gpu persistentvolumeclaims requests.storage fast.storageclass.storage.k8s.io/requests.storage
        fast.storageclass.storage.k8s.io/persistentvolumeclaims services services.nodeports services.loadbalancers secrets
        count/replicasets.apps count/statefulsets.apps`.split(/\s+/);
      if (hasDevices) names.push('gpu.deviceclass.resource.k8s.io/devices');
      const roomy = place(quota(Object.fromEntries(names.map((name) => [name, '1Ti']))));
      const { namespace } = roomy.metadata;
      for (const one of [range, roomy]) await install(one);
      for (const one of application) await create(one);
      await expect
        .poll(async () => (await read(roomy)).status.used)
        .toMatchObject({ pods: '6', persistentvolumeclaims: '6' });
      const counted = await read(roomy);
      const { used } = counted.status;
      const less = (name) =>
        formatQuantity({
          nanos: nanosOf(used[name]) - nanosOf(name.includes('cpu') ? '1m' : '1'),
          notation: 'decimal',
        });
      const exact = [...CLASSES, range, place(quota(used)), ...application];

      expect(errorsOf(exact)).toEqual([]);
      for (const name of names)
        expect(errorsOf([...CLASSES, range, place(quota({ [name]: less(name) })), ...application]), name).toMatchObject(
          [{ rule: 'admission/quota' }],
        );

      const made = await Promise.all([
        list('v1', 'Pod', namespace),
        list('apps/v1', 'ReplicaSet', namespace),
        list('v1', 'PersistentVolumeClaim', namespace),
      ]);
      const old = await Promise.all(application.map(read));
      const more = [...exact, place(pod('extra', cpu('1m')))];
      for (const options of [
        { live: [counted, ...old] },
        { existing: [counted, ...old, ...made.flat()] },
        { existing: made.flat() },
      ]) {
        expect(errorsOf(exact, options)).toEqual([]);
        expect(new Set(errorsOf(more, options).map(({ name }) => name))).toEqual(new Set(['extra']));
      }
    });

    it('agrees on updates in a namespace that has been tightened', async () => {
      const place = await newNamespace();
      const [bare, data, front] = [pod('web'), claim('data', '2Gi'), service('front', { type: 'NodePort' })].map(place);
      await install(place(limitRange({ default: { cpu: '1' } }, 'defaults')));
      const old = await Promise.all([bare, data, front].map(create));
      const bounds = place(
        limitRange([
          { type: 'Pod', max: { cpu: '500m' } },
          { type: 'PersistentVolumeClaim', max: { storage: '1Gi' } },
        ]),
      );
      const full = place(quota({ 'requests.cpu': '100m', 'services.nodeports': 0 }));
      for (const one of [bounds, full]) await install(one);
      await expect.poll(async () => (await dryRun(place(claim('probe', '2Gi')))).status).toBe(403);
      const live = [...old, await read(full), ...(await list('v1', 'LimitRange', full.metadata.namespace))];
      const ports = [
        { name: 'a', port: 80 },
        { name: 'b', port: 81 },
      ];

      for (const [manifest, isAccepted] of [
        [bare, true],
        [data, false],
        [front, true],
        [place(service('front', { type: 'NodePort', ports })), false],
      ]) {
        const labelled = withMetadata(manifest, { labels: { tier: 'web' } });
        const path = `${pathOf(manifest)}/${manifest.metadata.name}?dryRun=All&fieldManager=test&force=true`;
        const { status } = await cluster().api.request('PATCH', path, labelled, 'application/apply-patch+yaml');

        expect([status === 200, errorsOf(labelled, { live }).length === 0], manifest.kind).toEqual([
          isAccepted,
          isAccepted,
        ]);
      }
    });

    it.each([
      [3, 'gets stuck', 0],
      [4, 'stops old pods before', 1],
    ])('tells what becomes of an update of %d replicas in a full quota', async (replicas, words, newPods) => {
      const place = await newNamespace();
      const [full, web] = [quota({ pods: replicas }), rolling('web', replicas, {})].map(place);
      const { namespace } = web.metadata;
      await install(full);
      await create(web);
      await waitUntil(async () => (await list('v1', 'Pod', namespace)).length === replicas);
      const ready = { status: { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] } };
      for (const one of await list('v1', 'Pod', namespace))
        await cluster().api.patch(`${pathOf(one)}/${one.metadata.name}/status`, ready);
      await waitUntil(async () => (await read(web)).status.availableReplicas === replicas);
      await cluster().api.patch(`${pathOf(web)}/web`, {
        spec: { template: { metadata: { labels: { version: 'next' } } } },
      });
      const isNext = ({ metadata }) => metadata.labels.version === 'next';
      const isRefused = ({ status }) => status.conditions?.some(({ type }) => type === 'ReplicaFailure');
      await waitUntil(async () => isRefused(await read(web)));

      await expect.poll(async () => (await list('v1', 'Pod', namespace)).filter(isNext).length).toBe(newPods);
      expect(admissionFindings([full, web])).toMatchObject([
        { severity: 'warning', message: expect.stringContaining(words) },
      ]);
    });
  },
  { controllers: true },
);
