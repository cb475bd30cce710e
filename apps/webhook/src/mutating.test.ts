import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { boundMutation, boundPolicy, streamOf } from '@keelguard/testkit';
import { describeCluster, scratchFolder, scratchProxy, waitUntil } from '@keelguard/testkit/vitest';
import { builtProgram, defineKind, Installation } from '@keelguard/testkit/webhook';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { keepSending, scratchInstallation, site, webhookOf } from '../test/support.js';

const STAMP = 'labels: { stamp: [{ match: { kinds: [Pod] }, app: shop, method: label }] }';
const CONFIG = `policies: [policies.yaml]\n${STAMP}`;
const labelling = (key, value) => `Object{metadata: Object.metadata{labels: {'${key}': ${value}}}}`;
const NEW_PODS = { operations: ['CREATE'], resources: ['pods'] };
const SIDECAR = boundMutation(
  'sidecar',
  `[JSONPatch{op: 'add', path: '/spec/containers/-', value: Object.spec.containers{
    name: 'proxy-' + string(size(object.spec.containers)), image: 'proxy:1', ports: [Object.spec.containers.ports{containerPort: 8080}]}}]`,
  { on: NEW_PODS },
);
const POLICIES = [
  ...SIDECAR,
  ...boundMutation('app', labelling('app', "object.metadata.labels['app.kubernetes.io/instance']"), { on: NEW_PODS }),
  ...boundMutation('owner', labelling('owner', 'params.data.owner'), {
    on: { resources: ['serviceaccounts'] },
    spec: { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' } },
    binding: {
      paramRef: { name: 'owners', parameterNotFoundAction: 'Allow' },
      matchResources: { namespaceSelector: { matchLabels: { team: 'shop' } } },
    },
  }),
  ...boundMutation('strict', labelling('strict', 'object.data.strict'), {
    binding: { matchResources: { objectSelector: { matchLabels: { try: 'strict' } } } },
  }),
  ...boundMutation('lenient', labelling('lenient', 'object.data.lenient'), { spec: { failurePolicy: 'Ignore' } }),
  ...boundMutation('first', labelling('first', "'yes'"), {
    on: { operations: ['CREATE'], resources: ['limitranges'] },
  }),
  ...boundMutation('sized', "[JSONPatch{op: 'add', path: '/spec/sizes/0', value: -1}]", {
    on: { apiGroups: ['example.com'], resources: ['shelfs'] },
  }),
];
const FILES = { 'policies.yaml': streamOf(POLICIES) };
const pod = (namespace) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'web', namespace },
  spec: { automountServiceAccountToken: false, containers: [{ name: 'web', image: 'web:1' }] },
});
const podsIn = (namespace) => `/api/v1/namespaces/${namespace}/pods`;
const FAILING = { metadata: { name: 'failing', labels: { try: 'strict' } }, data: { lenient: 'yes' } };

/** The object as the rules of a check see it. */
function judgedByCheck(object) {
  const cwd = scratchFolder({
    ...FILES,
    'keelguard.yaml': `${CONFIG}\nplugins: [echo.mjs]`,
    'echo.mjs': `export default [{ id: 'team/echo', severity: 'warning', checks: [{ group: '', kind: 'Pod' }],
      check: (pod) => (console.error(JSON.stringify(pod)), []) }];`,
  });
  const input = JSON.stringify(object);
  return JSON.parse(spawnSync(process.execPath, [builtProgram('keelguard'), 'check'], { cwd, input }).stderr);
}

await describeCluster('mutating policies at admission', (cluster) => {
  /** A LimitRange changes an added container after the webhook, and the server then calls again whoever asks for that. */
  async function siteThatReinvokes() {
    const made = await site(cluster());
    const spec = { limits: [{ type: 'Container', default: { cpu: '1' } }] };
    await cluster().api.create(`/api/v1/namespaces/${made.namespace}/limitranges`, { metadata: { name: 'a' }, spec });
    const tryPod = async () => (await made.send('POST', `${podsIn(made.namespace)}?dryRun=All`, pod())).spec;
    await waitUntil(async () => (await tryPod())?.containers[0].resources.limits);
    return { ...made, tryPod };
  }

  describe('that are enforced', () => {
    let installation = null;
    let replica = null;

    beforeAll(async () => {
      await defineKind(cluster(), 'example.com', 'Shelf');
      installation = await Installation.create(cluster(), CONFIG, [], FILES);
      replica = await installation.start();
      const { send, configMaps } = await site(cluster());
      await waitUntil(async () => (await send('POST', `${configMaps}?dryRun=All`, FAILING)).code === 403);
    });
    afterAll(() => installation?.remove());

    it('store the object that a check judged, and see the stamps', async () => {
      const { namespace } = await site(cluster());

      const stored = await cluster().api.create(podsIn(namespace), pod(namespace));

      const judged = judgedByCheck(pod(namespace));
      expect(judged.spec.containers).toHaveLength(2);
      expect(stored.metadata.labels).toEqual({ app: 'shop', 'app.kubernetes.io/instance': 'shop' });
      expect(stored.metadata.labels).toEqual(judged.metadata.labels);
      expect(stored.spec.containers).toEqual(judged.spec.containers.map((one) => ({ resources: {}, ...one })));
      expect(await replica.metric('keelguard_admission_mutations_total{rule="policy/sidecar"')).toBe(1);
    });

    it('are sent only the operations that they match', async () => {
      const { rules } = await webhookOf(cluster(), 'mutating');

      expect(rules.filter(({ resources }) => resources.includes('limitranges'))).toMatchObject([
        { operations: ['CREATE'] },
      ]);
    });

    it("spare the pods of kube-system and the webhook's own", async () => {
      const { send } = await site(cluster());

      for (const namespace of ['kube-system', installation.namespace])
        expect((await send('POST', `${podsIn(namespace)}?dryRun=All`, pod())).spec.containers).toHaveLength(1);
    });

    it('append once, though the server changes the object after them', async () => {
      const { tryPod } = await siteThatReinvokes();

      expect((await tryPod()).containers).toMatchObject([
        { name: 'web' },
        { name: 'proxy-1', resources: { limits: { cpu: '1' } } },
      ]);
    });

    it('read the Namespace and the parameter from the cluster', async () => {
      const { send, configMaps, namespace } = await site(cluster());
      const account = { metadata: { name: 'a' } };
      const labels = async () =>
        (await send('POST', `/api/v1/namespaces/${namespace}/serviceaccounts?dryRun=All`, account)).metadata.labels;
      expect(await labels()).toBeUndefined();

      await cluster().api.create(configMaps, { metadata: { name: 'owners' }, data: { owner: 'ops' } });
      await expect.poll(labels).toEqual({ owner: 'ops' });

      await send('PATCH', `/api/v1/namespaces/${namespace}`, { metadata: { labels: { team: 'other' } } });
      await expect.poll(labels).toBeUndefined();
    });

    it('refuse when they fail, unless their failure policy is Ignore', async () => {
      const { send, configMaps } = await site(cluster());

      expect(await send('POST', configMaps, FAILING)).toMatchObject({
        code: 403,
        message: expect.stringContaining('[policy/strict]'),
      });
      const { code, metadata } = await send('POST', configMaps, { ...FAILING, data: { strict: 'yes' } });
      expect({ code, labels: metadata.labels }).toEqual({ code: 201, labels: { try: 'strict', strict: 'yes' } });
    });

    it('let an object that is being deleted lose its finalizer', async () => {
      const { send, configMaps } = await site(cluster());
      const metadata = { ...FAILING.metadata, finalizers: ['example.com/wait'] };
      await cluster().api.create(configMaps, { metadata, data: { strict: 'yes' } });
      await send('DELETE', `${configMaps}/failing`);

      const released = await send('PATCH', `${configMaps}/failing`, { metadata: { finalizers: null }, data: null });

      expect(released).toMatchObject({ code: 200 });
    });

    it('patch a long list of a custom resource', async () => {
      const { send, namespace } = await site(cluster());
      const sizes = Array.from({ length: 20_000 }, (_, index) => index);
      const shelf = { apiVersion: 'example.com/v1', kind: 'Shelf', metadata: { name: 'a' }, spec: { sizes } };

      const stored = await send('POST', `/apis/example.com/v1/namespaces/${namespace}/shelfs`, shelf);

      expect(stored).toMatchObject({ code: 201, spec: { sizes: [-1, ...sizes] } });
    });
  });

  it('change objects under --warn-only too, where a failure is a warning', async () => {
    const installation = await scratchInstallation(cluster(), CONFIG, ['--warn-only'], FILES);
    await installation.start();
    const { configMaps } = await site(cluster());

    await expect
      .poll(() => cluster().api.request('POST', `${configMaps}?dryRun=All`, FAILING))
      .toMatchObject({
        status: 201,
        warnings: [expect.stringContaining('[policy/strict]')],
        body: expect.stringContaining('"lenient":"yes"'),
      });
  });

  it('come and go by a reload, with a rule that needs them, and no pod is refused or changed twice', async () => {
    const installation = await scratchInstallation(cluster(), STAMP);
    let isReloading = false;
    const proxy = await scratchProxy(cluster(), async ({ method, path }) => {
      if (isReloading && method !== 'GET' && path.includes('/mutatingwebhookconfigurations')) await sleep(500);
    });
    const replica = await installation.start([], { server: proxy.url });
    const { tryPod } = await siteThatReinvokes();
    expect(await webhookOf(cluster(), 'mutating')).toMatchObject({ reinvocationPolicy: 'IfNeeded' });
    const counts = keepSending(async () => (await tryPod())?.containers.length);
    const policies = [...SIDECAR, ...boundPolicy('proxied', 'size(object.spec.containers) > 1', { on: NEW_PODS })];

    isReloading = true;
    await installation.applyUnmounted(CONFIG, [], { 'policies.yaml': streamOf(policies) });
    await replica.logged(/^the config was reloaded$/);

    expect(await counts()).toEqual([1, 2]);

    await installation.applyUnmounted(`${STAMP}\nrules: { policy/sidecar: warning }`);
    await replica.logged(/policies have no "sidecar"/);
    await expect.poll(() => webhookOf(cluster(), 'mutating')).toMatchObject({ reinvocationPolicy: 'IfNeeded' });
    expect((await tryPod()).containers).toHaveLength(1);
  });
});
