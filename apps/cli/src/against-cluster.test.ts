import { createAccount } from '@keelguard/testkit';
import { describeCluster, scratchFolder, scratchProxy } from '@keelguard/testkit/vitest';
import { describe, expect, it, vi } from 'vitest';
import { keelguard, manifest } from '../test/support.js';

const configMap = (name, rest) => manifest('ConfigMap', name, rest);
const service = (selector) =>
  manifest('Service', selector, `spec: {selector: {app: ${selector}}, ports: [{port: 80}]}`);
const needing = (name, key) =>
  manifest(
    'PodTemplate',
    `${name}-${key}`.replace(/\W+/g, 'x'),
    `template: {spec: {containers: [{name: a, image: a, env: [{name: A, valueFrom: {secretKeyRef: {name: "${name}", key: ${key}}}}]}]}}`,
  );
const asInput = (manifests) => manifests.join('\n---\n');

describe('keelguard check cannot do its job', () => {
  it.each([
    [['--cluster'], 'no kubeconfig'],
    [['--cluster', '--kubeconfig', 'gone'], 'gone'],
    [['--kubeconfig', 'a'], '--kubeconfig needs --cluster'],
    [['--context', 'a'], '--context needs --cluster'],
  ])('with %j', async (args, message) => {
    expect(await keelguard(['check', ...args], { cwd: scratchFolder(), input: configMap('a') })).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

await describeCluster('against a cluster', (cluster) => {
  let count = 0;
  /** A namespace with the Secret `db`, reached through a proxy, and with `grants` as an account that has only those. */
  async function site({ grants, intercept } = {}) {
    const plane = cluster();
    const namespace = `site-${++count}`;
    const create = (plural, body, root = 'api/v1') =>
      plane.api.create(`/${root}/namespaces/${namespace}/${plural}`, body);
    await plane.api.create('/api/v1/namespaces', { metadata: { name: namespace } });
    await create('secrets', { metadata: { name: 'db' }, stringData: { user: 'hunter2' } });
    const proxy = await scratchProxy(plane, intercept);
    const user = grants && { user: { token: (await createAccount(plane, namespace, 'narrow', grants)).token } };
    const env = { KUBECONFIG: plane.kubeconfigWith({ namespace, cluster: { server: proxy.url }, ...user }) };
    const run = (args, manifests, files) =>
      keelguard(args, { cwd: scratchFolder(files), env, input: asInput(manifests) });
    return {
      namespace,
      create,
      proxy,
      run,
      sync: (manifests) => run(['sync', '-', '--source', 'shop'], manifests),
      async check(manifests, args = []) {
        const { status, stdout, stderr } = await run(['check', '--cluster', '-o', 'json', ...args], manifests);
        const faults = JSON.parse(stdout).objects.flatMap(({ name, findings }) =>
          findings.map(({ severity, rule }) => `${name} ${severity} ${rule}`),
        );
        return { status, stderr, faults };
      },
      asked: (plural) =>
        proxy.requests
          .filter(({ path }) => path.includes(`/${plural}`))
          .map(({ path, query }) =>
            [path.replace(`/api/v1/namespaces/${namespace}/`, ''), ...query.getAll('labelSelector')].join('?'),
          )
          .sort(),
    };
  }

  it('check finds what is referred to, asks only for what the input leaves open, and only reads', async () => {
    const { create, check, asked, proxy } = await site();
    const template = { metadata: { labels: { app: 'idle' } }, spec: { containers: [{ name: 'a', image: 'a' }] } };
    const spec = { replicas: 0, selector: { matchLabels: { app: 'idle' } }, template };
    await create('deployments', { metadata: { name: 'idle' }, spec }, 'apis/apps/v1');

    const input = [
      needing('db', 'user'),
      needing('db', 'host'),
      needing('gone', 'a'),
      service('idle'),
      service('none'),
    ];

    expect(await check(input)).toEqual({
      status: 0,
      stderr: '',
      faults: [
        'dbxhost warning references/secret',
        'gonexa warning references/secret',
        'none warning references/service-selector',
      ],
    });
    expect(asked('secrets')).toEqual(['secrets/db', 'secrets/gone']);
    expect(asked('pods')).toEqual(['pods?app=idle', 'pods?app=none']);
    expect(asked('configmaps')).toEqual([]);
    expect(new Set(proxy.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
  });

  it("check looks up a route's Gateway and grants, also where they are not served or may not be read", async () => {
    const group = 'gateway.networking.k8s.io';
    const route = (namespace) =>
      JSON.stringify({
        apiVersion: `${group}/v1`,
        kind: 'HTTPRoute',
        metadata: { name: 'web' },
        spec: { parentRefs: [{ name: 'edge' }], rules: [{ backendRefs: [{ name: 'db', namespace, port: 80 }] }] },
      });
    const [home, other, narrow] = [await site(), await site(), await site({ grants: [] })];
    await other.create('services', { metadata: { name: 'db' }, spec: { ports: [{ port: 80 }] } });
    const referencesOf = async ({ check }) =>
      (await check([route(other.namespace)])).faults.filter((fault) => fault.includes('references/'));

    expect(await referencesOf(home)).toEqual([
      'web warning references/route-backend',
      'web warning references/route-parent',
    ]);

    const from = [{ group, kind: 'HTTPRoute', namespace: home.namespace }];
    for (const [kind, { create }, spec] of [
      ['Gateway', home, {}],
      ['ReferenceGrant', other, { from, to: [{ group: '', kind: 'Service' }] }],
    ]) {
      const plural = `${kind.toLowerCase()}s`;
      const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
      await cluster().api.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
        metadata: { name: `${plural}.${group}`, annotations: { 'api-approved.kubernetes.io': 'unapproved, a test' } },
        spec: {
          group,
          scope: 'Namespaced',
          names: { kind, plural },
          versions: [{ name: 'v1', served: true, storage: true, schema }],
        },
      });
      const object = { apiVersion: `${group}/v1`, kind, metadata: { name: 'edge' }, spec };
      await vi.waitFor(() => create(plural, object, `apis/${group}/v1`), { timeout: 30_000 });
    }

    await expect.poll(() => referencesOf(home)).toEqual([]);
    expect(await referencesOf(narrow)).toEqual([]);
  });

  it('check makes no path of a name that is none', async () => {
    const { check, asked } = await site();

    expect((await check([needing('..', 'a')])).faults).toContain('xa warning references/secret');
    expect([...asked('secrets'), ...asked('..')]).toEqual([]);
  });

  it('check refuses a change to an immutable object, in the namespace that -n names', async () => {
    const [home, other] = [await site(), await site()];
    await other.create('configmaps', { metadata: { name: 'fixed' }, immutable: true, data: { a: 'old' } });
    const changed = [configMap('fixed', 'immutable: true\ndata: {a: new}')];

    expect(await home.check(changed)).toMatchObject({ status: 0, faults: [] });
    expect(await home.check(changed, ['-n', other.namespace])).toMatchObject({
      status: 1,
      faults: [expect.stringMatching(/^fixed error kubernetes\//)],
    });
  });

  it("check validates against the cluster's CRDs, also with no right to read them", async () => {
    const spec = { type: 'object', properties: { size: { type: 'integer', maximum: 3 } } };
    const versions = [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
      },
    ];
    await cluster().api.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
      metadata: { name: 'widgets.example.com' },
      spec: { group: 'example.com', scope: 'Namespaced', names: { kind: 'Widget', plural: 'widgets' }, versions },
    });
    const input = [manifest('Widget', 'big', 'spec: {size: 4}', 'example.com/v1')];

    for (const { check } of [await site(), await site({ grants: [] })])
      await expect.poll(async () => (await check(input)).faults).toEqual(['big error kubernetes/schema']);
  });

  it('check takes no catalogue for the cluster, and sync takes none at all', async () => {
    const { check, sync } = await site();
    const input = [manifest('Issuer', 'a', 'spec: {selfSinged: {}}', 'cert-manager.io/v1')];

    expect((await check(input)).faults.sort()).toEqual([
      'a error kubernetes/unknown-field',
      'a warning kubernetes/unknown-kind',
    ]);
    const refused = await sync(input);
    expect(refused.status).not.toBe(0);
    expect(refused.stdout + refused.stderr).not.toMatch(/selfSigned|bundled/);

    const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    await cluster().api.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
      metadata: { name: 'issuers.cert-manager.io' },
      spec: {
        group: 'cert-manager.io',
        scope: 'Namespaced',
        names: { kind: 'Issuer', plural: 'issuers' },
        versions: [{ name: 'v1', served: true, storage: true, schema }],
      },
    });
    await expect.poll(async () => (await check(input)).faults).toEqual([]);
  });

  it('check says what a narrow account cannot read, and does not take it for absent', async () => {
    const { check } = await site({ grants: [{ verbs: ['get'], resources: ['podtemplates'] }] });

    const { status, stderr, faults } = await check([needing('db', 'user'), configMap('a')]);

    expect({ status, faults }).toEqual({ status: 0, faults: [] });
    expect(stderr).toContain("not checked against the cluster's secrets");
    expect(stderr).toContain('configmaps that cannot be read are checked as new');
  });

  it('check counts what it may not read for --fail-on warning, and reports it', async () => {
    const { run } = await site({ grants: [{ verbs: ['list'], resources: ['configmaps'] }] });

    const { status, stdout } = await run(
      ['check', '--cluster', '--fail-on', 'warning', '-o', 'json'],
      [configMap('a')],
    );

    expect(status).toBe(1);
    expect(JSON.parse(stdout).notices).toEqual([
      expect.stringContaining('configmaps that cannot be read are checked as new'),
      expect.stringContaining("not checked against the cluster's policies"),
    ]);
  });

  it('check passes --fail-on warning if it may read all but what it skips', async () => {
    const { check } = await site({
      intercept: ({ path }) => (path.includes('/secrets') ? { status: 403 } : undefined),
    });

    const flags = ['--fail-on', 'warning', '--skip', 'Secret'];

    expect(await check([configMap('a'), manifest('Secret', 'db')], flags)).toEqual({
      status: 0,
      stderr: '',
      faults: [],
    });
  });

  const OUTAGE = { status: 503, body: { kind: 'Status', message: 'etcd is down' } };
  const gadget = manifest('Gadget', 'a', '', 'outage.example.com/v1');
  const GADGETS = '/apis/outage.example.com/v1';
  const hasGadgets = async () => (await cluster().api.request('GET', GADGETS)).status === 200;
  async function defineGadgets() {
    if (await hasGadgets()) return;
    const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }];
    const names = { kind: 'Gadget', plural: 'gadgets' };
    await cluster().api.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
      metadata: { name: 'gadgets.outage.example.com' },
      spec: { group: 'outage.example.com', scope: 'Namespaced', names, versions },
    });
    await expect.poll(hasGadgets).toBe(true);
  }
  const CHECK = ['check', '--cluster'];
  const SYNC = ['sync', '-', '--source', 'shop'];

  it.each([
    ['refuses a document of its kind that lost its apiVersion', 'outage.example.com/v1', 1],
    ['passes over such a document where the input has no use for it', 'other.example.com/v1', 0],
  ])("a cluster's CRD %s", async (_, apiVersion, status) => {
    await defineGadgets();
    const { run } = await site();
    const files = { 'a.yaml': manifest('Gadget', 'a', '', apiVersion), 'b.yaml': 'kind: Gadget\nspec: {}' };

    await expect.poll(() => run([...CHECK, '.'], [], files)).toMatchObject({ status });
  });

  it("check takes a kind's scope from the cluster's CRD, also at a version that is not served", async () => {
    const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }];
    await cluster().api.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
      metadata: { name: 'zones.example.com' },
      spec: { group: 'example.com', scope: 'Cluster', names: { kind: 'Zone', plural: 'zones' }, versions },
    });
    const { run } = await site();

    await expect
      .poll(async () => (await run(CHECK, [manifest('Zone', 'north', '', 'example.com/v2')])).stdout)
      .toContain('error kubernetes/api-version in Zone north');
  });

  it.each([
    ['an old version', CHECK, /podtemplates/],
    ['the policies', CHECK, /validatingadmissionpolicybindings/],
    ...[CHECK, SYNC].flatMap((args) => [
      ['the version', args, /^\/version/],
      ['what is referred to', args, /secrets/],
      ['a CRD', args, /customresourcedefinitions/],
    ]),
  ])('an outage in reading %s ends %j with exit 2', async (_, args, failing) => {
    await defineGadgets();
    const { run, proxy } = await site({ intercept: ({ path }) => (failing.test(path) ? OUTAGE : undefined) });

    expect(await run(args, [needing('db', 'user'), gadget])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^keelguard: cannot read .*: etcd is down\n$/),
    });
    expect(proxy.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  it.each([
    ["a firewall's refusal", { status: 403, body: '<html>Blocked</html>' }],
    ["a gateway's own JSON", { status: 200, body: { ok: true } }],
  ])('check takes %s for no answer of the cluster', async (_, answer) => {
    const { run } = await site({ intercept: ({ path }) => (path.includes('/configmaps') ? answer : undefined) });

    expect(await run(CHECK, [configMap('a')])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^keelguard: cannot read .*\n$/),
    });
  });

  it.each([
    ['of the input', GADGETS, 2],
    ['of the policies', '/apis/admissionregistration.k8s.io/v1', 2],
    ['of what is referred to', '/apis/apps/v1', 2],
    ['that it does not need', '/apis/storage.k8s.io/v1', 0],
  ])('check meets a failing API group %s', async (_, failing, status) => {
    await defineGadgets();
    const { run } = await site({
      intercept({ path, headers }) {
        // The older form of discovery, which asks for each group.
        headers.accept = 'application/json';
        return path === failing ? OUTAGE : undefined;
      },
    });

    expect(await run(CHECK, [service('web'), gadget])).toMatchObject({
      status,
      stderr: status ? expect.stringContaining(`the API group ${failing.split('/')[2]} fails`) : '',
    });
  });

  it('check exits 2 if the cluster refuses the credentials', async () => {
    const { run } = await site({ intercept: () => ({ status: 401 }) });

    expect(await run(['check', '--cluster'], [configMap('a')])).toMatchObject({ status: 2, stdout: '' });
  });

  it('sync warns of a missing Secret, and lists none', async () => {
    const { sync, asked } = await site();

    const { status, stderr } = await sync([needing('db', 'user'), needing('gone', 'a')]);

    expect(status).toBe(0);
    expect(stderr.match(/found no .*? in/g)).toEqual(['found no Secret "gone" in']);
    expect(asked('secrets')).toEqual(['secrets/db', 'secrets/gone']);
  });

  it('sync says nothing of references that a narrow account cannot follow', async () => {
    const verbs = ['get', 'list', 'create', 'update', 'patch', 'delete'];
    const { sync } = await site({
      grants: [{ verbs, resources: ['configmaps', 'leases', 'podtemplates', 'services'] }],
    });

    expect(await sync([needing('db', 'user'), service('web')])).toMatchObject({ status: 0, stderr: '' });
  });
});
