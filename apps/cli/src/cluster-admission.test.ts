import { boundPolicy, createAccount, streamOf } from '@keelguard/testkit';
import { describeCluster, scratchFolder, scratchProxy, waitUntil } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { keelguard } from '../test/support.js';

const ENFORCE = 'pod-security.kubernetes.io/enforce';
const BASELINE = { [ENFORCE]: 'baseline' };
const REGISTRATION = 'admissionregistration.k8s.io';
const VERBS = ['get', 'list', 'create', 'update', 'patch', 'delete'];
const TENANT = { verbs: VERBS, resources: ['configmaps', 'leases', 'deployments', 'services'] };
const ON_PODS = { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] };

const object = (kind, name, rest, apiVersion = 'v1') => ({ apiVersion, kind, metadata: { name }, ...rest });
const podSpec = ({ cpu, image = 'app:1', ...rest } = {}) => ({
  containers: [{ name: 'app', image, resources: cpu && { requests: { cpu }, limits: { cpu } } }],
  ...rest,
});
const workload = (kind, name, pod, rest) => {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: podSpec(pod) };
  return object(kind, name, { spec: { selector: { matchLabels: labels }, template, ...rest } }, 'apps/v1');
};
const web = (pod, rest) => workload('Deployment', 'web', pod, rest);
const settings = object('ConfigMap', 'settings');
const limits = (cpu) => object('LimitRange', 'limits', { spec: { limits: [{ type: 'Container', max: { cpu } }] } });
const nodePort = (name, port) =>
  object('Service', name, { spec: { type: 'NodePort', ports: [{ port: 80, nodePort: port }] } });
const within = (namespace) => ({ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } } });

/** A mutating policy that turns `hostPID` off. */
function curing(namespace, { on = ON_PODS, path = '/spec/hostPID', paramKind, paramRef } = {}) {
  const apiVersion = `${REGISTRATION}/v1beta1`;
  const expression = `[JSONPatch{op: "add", path: "${path}", value: false}]`;
  const spec = {
    paramKind,
    matchConstraints: { resourceRules: [on], ...within(namespace) },
    reinvocationPolicy: 'Never',
    mutations: [{ patchType: 'JSONPatch', jsonPatch: { expression } }],
  };
  return [
    object('MutatingAdmissionPolicy', namespace, { spec }, apiVersion),
    object('MutatingAdmissionPolicyBinding', namespace, { spec: { policyName: namespace, paramRef } }, apiVersion),
  ];
}

const pinning = (namespace, tag = ':1') =>
  boundPolicy(namespace, `object.spec.containers.all(c, c.image.endsWith('${tag}'))`, {
    on: ON_PODS,
    binding: { matchResources: within(namespace) },
  });

const suite = (cluster) => {
  let count = 0;
  /** A namespace of its own. With `grants`, the programs run as an account that has only those. */
  async function site({ labels, grants, intercept } = {}) {
    const plane = cluster();
    const { api } = plane;
    const namespace = `site-${++count}`;
    const core = `/api/v1/namespaces/${namespace}`;
    await api.create('/api/v1/namespaces', { metadata: { name: namespace, labels } });
    const user = grants && { user: { token: (await createAccount(plane, namespace, 'narrow', grants)).token } };
    const proxy = await scratchProxy(plane, intercept);
    const env = { KUBECONFIG: plane.kubeconfigWith({ namespace, cluster: { server: proxy.url }, ...user }) };
    const run = async (args, objects, files) => {
      const options = { cwd: scratchFolder(files), env, input: streamOf(objects) };
      const { status, stdout, stderr } = await keelguard([...args, '-o', 'json'], options);
      if (status === 2) throw new Error(stderr);
      return { exit: status, ...JSON.parse(stdout) };
    };
    const told = (entries) =>
      entries
        .flatMap(({ findings }) => findings)
        .filter(({ rule }) => /^(admission|policy)\//.test(rule))
        .map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);
    const tryPod = (pod) =>
      api.request('POST', `${core}/pods?dryRun=All`, object('Pod', 'probe', { spec: podSpec(pod) }));
    return {
      namespace,
      core,
      proxy,
      async store(...objects) {
        for (const one of objects) {
          const root = one.apiVersion === 'v1' ? core : `/apis/${one.apiVersion}`;
          await api.create(`${root}/${one.kind.toLowerCase().replace(/y$/, 'ie').replace(/ss$/, 'sse')}s`, one);
        }
      },
      /** No controller runs, so this gives it the usage that one would count. */
      async quota(cpu, used) {
        await api.create(`${core}/resourcequotas`, { metadata: { name: 'share' }, spec: { hard: { cpu } } });
        await api.patch(`${core}/resourcequotas/share/status`, { status: { hard: { cpu }, used: { cpu: used } } });
        await waitUntil(async () => (await tryPod({ cpu: '100' })).body.includes('exceeded quota'));
      },
      untilPod: (pod, status) => waitUntil(async () => (await tryPod(pod)).status === status),
      async sync(objects, args = [], files = {}) {
        const { status, findings, warnings } = await run(['sync', '-', '--source', 'shop', ...args], objects, files);
        return { status, findings: told(findings), warnings };
      },
      async check(objects, args = []) {
        const { exit, objects: entries, notices } = await run(['check', '--cluster', ...args], objects);
        return { exit, findings: told(entries), notices };
      },
      asked: (pattern) =>
        proxy.requests.filter(({ method, path }) => method === 'GET' && pattern.test(path)).map(({ path }) => path),
    };
  }
  const finding = (severity, rule, words = '') =>
    expect.stringMatching(new RegExp(`^${severity} ${rule}: .*${words}`, 's'));
  const refused = (rule) => ({ status: 'refused', findings: [finding('error', rule, 'dry run confirms it')] });
  const warned = (rule, why) => ({ status: 'synced', findings: [finding('warning', rule, why)] });

  describe('check --cluster', () => {
    it("judges pods by the cluster's Namespace, LimitRange and quota", async () => {
      const { store, quota, check } = await site({ labels: BASELINE });
      await quota('4', '3');
      await store(limits('2'));

      expect(await check([web({ cpu: '1' }, { strategy: { type: 'Recreate' } })])).toMatchObject({
        exit: 0,
        findings: [],
      });
      expect((await check([web({ cpu: '5', hostPID: true })])).findings.sort()).toEqual(
        ['limit-range', 'pod-security', 'quota'].map((rule) => finding('error', `admission/${rule}`)),
      );
    });

    it("applies the cluster's mutating policy, with its parameter", async () => {
      const { namespace, store, check } = await site({ labels: BASELINE });
      const paramRef = { name: 'switch', parameterNotFoundAction: 'Allow' };
      await store(...curing(namespace, { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' }, paramRef }));
      expect((await check([web({ hostPID: true })])).findings).toEqual([
        expect.stringContaining('admission/pod-security'),
      ]);

      await store(object('ConfigMap', 'switch'));

      expect(await check([web({ hostPID: true })])).toMatchObject({ exit: 0, findings: [] });
    });

    it("names the cluster's webhook that could mend the pod", async () => {
      const { namespace, store, check } = await site({ labels: BASELINE });
      const hook = { name: 'mend.example.com', rules: [ON_PODS], sideEffects: 'None', admissionReviewVersions: ['v1'] };
      const webhooks = [{ ...hook, ...within(namespace), clientConfig: { service: { namespace, name: 'absent' } } }];
      await store(object('MutatingWebhookConfiguration', 'mender', { webhooks }, `${REGISTRATION}/v1`));

      expect((await check([web({ hostPID: true })])).findings).toEqual([
        finding('warning', 'admission/pod-security', 'mend'),
      ]);
    });

    it('says once what it may not read, and is not certain if that may be a mutator', async () => {
      const { check } = await site({
        labels: BASELINE,
        grants: [{ verbs: ['get'], resources: ['namespaces', 'deployments'] }],
      });

      const { exit, findings, notices } = await check([web({ hostPID: true, priorityClassName: 'high' })]);

      expect({ exit, findings }).toEqual({
        exit: 0,
        findings: [finding('warning', 'admission/pod-security', 'may not read')],
      });
      expect(notices.filter((notice) => notice.startsWith('admission'))).toEqual([
        expect.stringContaining('limitranges, resourcequotas, mutatingadmissionpolicies and priorityclasses, which'),
      ]);
    });

    it('passes --fail-on warning without the rights that only admission needs', async () => {
      const withheld = /namespaces\/[^/]+$|limitranges|resourcequotas|classes|mutating|services$/;
      const refusal = { status: 403, body: { kind: 'Status', reason: 'Forbidden', message: 'it is forbidden' } };
      const { check } = await site({ intercept: ({ path }) => (withheld.test(path) ? refusal : undefined) });

      expect(
        await check([web({ runtimeClassName: 'sandbox' }), nodePort('web', 30004)], ['--fail-on', 'warning']),
      ).toEqual({
        exit: 0,
        findings: [],
        notices: [
          "admission was checked without the cluster's namespaces, limitranges, resourcequotas, mutatingadmissionpolicies, runtimeclasses and services, which the account may not read",
        ],
      });
    });

    it('lists Services only for a fixed port, and then finds who has it', async () => {
      await (await site()).store(nodePort('first', 30001));
      const { check, asked } = await site();

      await check([nodePort('second')]);
      expect(asked(/services$/)).toEqual([]);
      expect((await check([nodePort('second', 30001)])).findings).toEqual([
        finding('error', 'admission/allocation', 'first'),
      ]);
    });

    it('reads many namespaces with one request for each kind', async () => {
      const { namespace, check, asked } = await site({ labels: BASELINE });
      const places = [namespace, ...Array.from({ length: 12 }, (_, index) => `new-${index}`)];

      const { findings } = await check(
        places.map((one) => ({ ...web({ hostPID: true }), metadata: { name: 'web', namespace: one } })),
      );

      expect(findings).toEqual([finding('error', 'admission/pod-security')]);
      expect(asked(/limitranges|resourcequotas/).sort()).toEqual(['/api/v1/limitranges', '/api/v1/resourcequotas']);
    });
  });

  describe('sync', () => {
    it('reads nothing of admission for ConfigMaps', async () => {
      const { sync, asked } = await site();

      expect((await sync([settings])).status).toBe('synced');
      expect(asked(/limitranges|resourcequotas|classes|webhook|admissionpolic|pods/)).toEqual([]);
    });

    it.each([
      ['admission/pod-security', web({ hostPID: true })],
      ['admission/pod-security', object('Pod', 'web', { spec: podSpec({ hostPID: true }) })],
      ['admission/pod', web({ image: 'app:1\n' })],
      ['admission/pod', workload('StatefulSet', 'w'.repeat(60))],
      ['admission/limit-range', web({ cpu: '3' })],
      [
        'admission/pod-security',
        object(
          'CronJob',
          'web',
          {
            spec: {
              schedule: '@daily',
              jobTemplate: { spec: { template: { spec: podSpec({ hostPID: true, restartPolicy: 'Never' }) } } },
            },
          },
          'batch/v1',
        ),
      ],
    ])('refuses what the dry run confirms, and writes nothing: %s (%#)', async (rule, subject) => {
      const { core, store, sync } = await site({ labels: BASELINE });
      await store(limits('2'));

      expect(await sync([settings, subject], ['--dry-run'])).toMatchObject(refused(rule));
      expect(await sync([settings, subject])).toMatchObject(refused(rule));
      for (const plural of ['configmaps', 'pods'])
        expect((await cluster().api.get(`${core}/${plural}`)).items).toEqual([]);
    });

    it('refuses a node port that is taken', async () => {
      const { store, sync } = await site();
      await store(nodePort('first', 30002));

      expect(await sync([nodePort('second', 30002)])).toMatchObject(refused('admission/allocation'));
    });

    it.each([
      ['the pod', {}],
      [
        'its workload',
        { on: { ...ON_PODS, apiGroups: ['apps'], resources: ['deployments'] }, path: '/spec/template/spec/hostPID' },
      ],
    ])('only warns where the cluster mends %s', async (_, how) => {
      const { namespace, store, sync } = await site({ labels: BASELINE });
      await store(...curing(namespace, how));

      await expect
        .poll(() => sync([web({ hostPID: true })], ['--dry-run']), { interval: 200, timeout: 30_000 })
        .toMatchObject(warned('admission/pod-security', 'accepts one such Pod'));
    });

    it('sends the manifest as it is written, though a policy of the source mends it', async () => {
      const { namespace, sync } = await site({ labels: BASELINE });
      const how = {
        on: { ...ON_PODS, apiGroups: ['apps'], resources: ['deployments'] },
        path: '/spec/template/spec/hostPID',
      };

      expect(await sync([...curing(namespace, how), web({ hostPID: true })])).toMatchObject({
        status: 'synced',
        findings: [],
      });
      const stored = await cluster().api.get(`/apis/apps/v1/namespaces/${namespace}/deployments/web`);
      expect(stored.spec.template.spec.hostPID).toBe(true);
    });

    it("is not locked out of a change to the parameter of the cluster's mutating policy", async () => {
      const { namespace, store, sync } = await site({ labels: BASELINE });
      const paramRef = { name: 'switch', parameterNotFoundAction: 'Allow' };
      await store(...curing(namespace, { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' }, paramRef }));

      expect(await sync([object('ConfigMap', 'switch'), web({ hostPID: true })])).toMatchObject(
        warned('admission/pod-security', 'creates ConfigMap'),
      );
    });

    it('takes a lack of the right to create pods for no confirmation', async () => {
      const { sync } = await site({ grants: [TENANT] });

      expect(await sync([web({ image: 'app:1\n' })])).toMatchObject(warned('admission/pod', 'may not create pods'));
    });

    it('tells a narrow account nothing of what it may not read', async () => {
      const { sync } = await site({ labels: BASELINE, grants: [TENANT] });

      expect(await sync([web({ priorityClassName: 'high' }), nodePort('web', 30003)])).toEqual({
        status: 'synced',
        findings: [],
        warnings: [],
      });
    });

    it('takes a refusal for another cause for no confirmation', async () => {
      const { sync } = await site({ labels: BASELINE });

      expect(await sync([web({ hostPID: true, priorityClassName: 'absent' })])).toMatchObject(
        warned('admission/pod-security', 'another cause'),
      );
    });

    it('only warns of a fault that the live object has, and refuses a new one beside it', async () => {
      const { namespace, sync, untilPod } = await site();
      await sync([web({ hostPID: true, hostIPC: true })]);
      await cluster().api.patch(`/api/v1/namespaces/${namespace}`, { metadata: { labels: BASELINE } });
      await untilPod({ hostPID: true }, 403);

      expect(await sync([web({ hostPID: true, image: 'app:2' })])).toMatchObject(
        warned('admission/pod-security', 'has this fault already'),
      );
      expect((await sync([web({ hostPID: true, hostIPC: true })])).findings.sort()).toEqual([
        finding('error', 'admission/pod-security'),
        finding('warning', 'admission/pod-security'),
      ]);
    });

    it('trusts the dry run only while the sync leaves alone what admission consults', async () => {
      const { sync, untilPod } = await site();
      await sync([limits('1')]);
      await untilPod({ cpu: '3' }, 403);

      expect(await sync([limits('1'), web({ cpu: '3' })])).toMatchObject(refused('admission/limit-range'));
      expect(await sync([limits('2'), web({ cpu: '3' })], ['--dry-run'])).toMatchObject(
        warned('admission/limit-range', 'changes LimitRange'),
      );
      expect(await sync([limits('3'), web({ cpu: '3' })], ['--dry-run'])).toMatchObject({
        status: 'synced',
        findings: [],
      });
      expect(await sync([web({ cpu: '3' })], ['--max-deletions', '1'])).toMatchObject({
        status: 'synced',
        findings: [],
      });
    });

    it('only warns in a Namespace, or with a ServiceAccount, that it has yet to create', async () => {
      const { sync } = await site({ labels: BASELINE });
      const own = { ...object('Namespace'), metadata: { name: 'fresh', labels: BASELINE } };
      const there = { ...web({ hostPID: true }), metadata: { name: 'web', namespace: 'fresh' } };

      expect(await sync([own, there], ['--dry-run'])).toMatchObject(
        warned('admission/pod-security', 'creates Namespace fresh'),
      );
      expect(
        await sync([object('ServiceAccount', 'web'), web({ hostPID: true, serviceAccountName: 'web' })]),
      ).toMatchObject(warned('admission/pod-security', 'creates ServiceAccount'));
    });

    it("is not put off by a chart's new version label, or by adopting a Namespace as it is", async () => {
      const { namespace, sync } = await site({ labels: BASELINE });
      const labelled = (one, labels) => ({ ...one, metadata: { ...one.metadata, labels } });
      const chart = (version) =>
        [object('ServiceAccount', 'web'), limits('2')].map((one) => labelled(one, { version }));
      const faulty = web({ hostPID: true, serviceAccountName: 'web' });
      const adopting = (labels) =>
        sync([labelled(object('Namespace', namespace), labels), faulty, ...chart('1')], ['--adopt', '--dry-run']);
      await sync(chart('1'));

      expect(await sync([...chart('2'), faulty])).toMatchObject(refused('admission/pod-security'));
      expect(await adopting(BASELINE)).toMatchObject(refused('admission/pod-security'));
      expect(await adopting({ ...BASELINE, mesh: 'on' })).toMatchObject(
        warned('admission/pod-security', 'changes Namespace'),
      );
    });

    it('only warns where the cluster exempts the pod', async () => {
      const { store, sync } = await site({ labels: BASELINE });
      await store(object('RuntimeClass', 'exempt', { handler: 'exempt' }, 'node.k8s.io/v1'));

      await expect
        .poll(() => sync([web({ hostPID: true, runtimeClassName: 'exempt' })], ['--dry-run']), {
          interval: 200,
          timeout: 30_000,
        })
        .toMatchObject(warned('admission/pod-security', 'accepts one such Pod'));
    });

    it('refuses a pod that exceeds the quota alone, and warns if only its replicas do', async () => {
      const { quota, sync } = await site();
      await quota('2', '0');

      expect(await sync([web({ cpu: '3' })])).toMatchObject(refused('admission/quota'));
      expect(await sync([web({ cpu: '1' }, { replicas: 3 })])).toMatchObject(
        warned('admission/quota', 'accepts one such Pod'),
      );
    });

    it('does not take a quota that the old pods fill for a confirmation', async () => {
      const { quota, sync } = await site();
      const sized = (name, replicas) =>
        workload('Deployment', name, { cpu: '1' }, { replicas, strategy: { type: 'Recreate' } });
      await sync([settings, sized('web', 2)]);
      await quota('2', '2');

      expect(await sync([settings, sized('web', 3)], ['--dry-run'])).toMatchObject(
        warned('admission/quota', 'still counts'),
      );
      expect(await sync([settings, sized('renamed', 3)], ['--dry-run'])).toMatchObject(
        warned('admission/quota', 'deletes Deployment'),
      );
    });

    it("is not misled by the name of a StatefulSet's running pod, or by a claim that it will reuse", async () => {
      const { namespace, store, sync, untilPod } = await site({ labels: BASELINE });
      const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '2Gi' } } };
      await store(
        object('Pod', 'db-0', { spec: podSpec() }),
        object('PersistentVolumeClaim', 'data-db-0', { spec: claim }),
      );
      await store(
        object('LimitRange', 'disks', {
          spec: { limits: [{ type: 'PersistentVolumeClaim', max: { storage: '1Gi' } }] },
        }),
      );
      const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claim }];

      expect(await sync([workload('StatefulSet', 'db', {}, { volumeClaimTemplates })], ['--dry-run'])).toMatchObject(
        warned('admission/limit-range', 'there already'),
      );
      expect(await sync([workload('StatefulSet', 'db', { hostPID: true })])).toMatchObject(
        refused('admission/pod-security'),
      );
      await store(...curing(namespace));
      await untilPod({ hostPID: true }, 201);
      expect(await sync([workload('StatefulSet', 'db', { hostPID: true })])).toMatchObject(
        warned('admission/pod-security', 'accepts one such Pod'),
      );
    });

    it('refuses by a policy of the source once that is in force, and while it stays as it is', async () => {
      const { namespace, sync, untilPod } = await site();
      const rule = `policy/${namespace}`;
      const unpinned = web({ image: 'app:latest' });

      expect(await sync([...pinning(namespace), unpinned], ['--dry-run'])).toMatchObject(
        warned(rule, 'creates Validating'),
      );
      await sync(pinning(namespace));
      await untilPod({ image: 'app:latest' }, 422);
      expect(await sync([...pinning(namespace), unpinned])).toMatchObject(refused(rule));
      expect(await sync([...pinning(namespace, ':2'), unpinned])).toMatchObject(warned(rule, 'changes Validating'));
    });

    it("warns of the config's policy on pods that the cluster lacks, and refuses what it says of a manifest", async () => {
      const { namespace, sync } = await site();
      const files = { 'keelguard.yaml': 'policies: [policies.yaml]', 'policies.yaml': streamOf(pinning(namespace)) };
      const rule = `policy/${namespace}`;

      expect(await sync([web({ image: 'app:latest' })], ['--dry-run'], files)).toMatchObject(warned(rule, 'accepts'));
      expect(await sync([object('Pod', 'web', { spec: podSpec({ image: 'app:latest' }) })], [], files)).toMatchObject({
        status: 'refused',
        findings: [finding('error', rule)],
      });
    });
  });
};

await describeCluster("against a cluster's admission", suite, {
  exemptions: { runtimeClasses: ['exempt'] },
  featureGates: { MutatingAdmissionPolicy: true },
  runtimeConfig: [`${REGISTRATION}/v1beta1`],
});
