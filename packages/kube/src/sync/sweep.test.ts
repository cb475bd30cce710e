import { describeCluster } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  annotated,
  autoscaler,
  claim,
  configMap,
  crd,
  deployment,
  job,
  namespace,
  object,
  role,
  secret,
  statefulSet,
  widget,
  within,
} from '../../test/manifests.js';
import {
  ANEW,
  actionsOf,
  clientOf,
  failure,
  kept,
  leftoversOf,
  NOT_PRUNED,
  PART_OF,
  site,
  TRACKING_ID,
  UNCHECKED,
} from '../../test/support.js';
import { discover } from '../client/discovery.js';
import { ValidatorStore } from './store.js';

const stays = configMap('stays');

await describeCluster('the sweep of a sync', (cluster) => {
  it('is what a store does with the objects that were not added', async () => {
    const here = await site(cluster());
    const store = () => new ValidatorStore(clientOf(cluster()), { source: 'shop', namespace: here.namespace });
    await store().add(stays).add(secret('old')).apply();

    expect(actionsOf(await store().add(stays).apply())).toEqual(['unchanged ConfigMap/stays', 'deleted Secret/old']);
    expect(await here.names('secrets')).toEqual([]);
  });

  it('deletes in reverse order, in the background, and only the version that it saw', async () => {
    const here = await site(cluster());
    const annex = `${here.namespace}-annex`;
    const webhooks = object('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', annex);
    await here.given([crd(here.group), namespace(annex), within(annex, widget(here.group, 'a')), role('a'), webhooks]);
    const { uid, resourceVersion } = (await here.get('roles', 'a', 'apis/rbac.authorization.k8s.io/v1')).metadata;
    const { sync, writes } = await here.proxied();

    expect(await sync([], { allowEmpty: true, deleteStateful: true })).toMatchObject({
      status: 'synced',
      warnings: [],
    });

    const deletes = writes().filter(({ method }) => method === 'DELETE');
    expect(deletes.map(({ path }) => path.split('/').at(-2))).toEqual([
      'validatingwebhookconfigurations',
      'widgets',
      'roles',
      'namespaces',
      'customresourcedefinitions',
      'configmaps',
      'leases',
    ]);
    expect(JSON.parse(deletes[2].body)).toMatchObject({
      propagationPolicy: 'Background',
      preconditions: { uid, resourceVersion },
    });
    expect(await here.recorded()).toBeUndefined();
  });

  it.each([2, 12])('finds members in %i other namespaces, and narrows the parent', async (count) => {
    const here = await site(cluster());
    const others = await Promise.all(Array.from({ length: count }, () => site(cluster())));
    await here.given([stays, ...others.map((other) => within(other.namespace, secret('a')))]);

    const result = await here.sync([stays], { maxDeletions: count });

    expect(leftoversOf(result).map(({ action }) => action)).toEqual(Array(count).fill('deleted'));
    expect([await here.recorded(), await here.recorded('additional-namespaces')]).toEqual(['ConfigMap', '']);
  });

  describe('does not happen', () => {
    it('after a failed apply', async () => {
      const here = await site(cluster());
      await here.given([secret('old')]);

      const result = await here.sync([job('bad', 'a:1', 'Always'), stays], { ...ANEW, ...UNCHECKED });

      expect(result).toMatchObject({
        status: 'incomplete',
        objects: [{ action: 'failed' }, { action: 'created' }, kept(/failed apply/)],
      });
      expect(await here.names('secrets')).toEqual(['old']);
      expect(await here.recorded()).toContain('Secret');
    });

    it.each([403, 404, 500])('after a list that gives %i', async (status) => {
      const here = await site(cluster());
      await here.given([secret('old'), configMap('old')]);
      const { sync } = await here.proxied(({ path }) => (path.endsWith('/secrets') ? failure(status) : undefined));

      const results = [await sync([stays], ANEW), await sync([stays])];

      const stopped = {
        status: 'incomplete',
        problems: [expect.stringContaining('cannot list Secret')],
        objects: [{}, kept(/failed list/)],
      };
      expect(results).toMatchObject([stopped, stopped]);
      expect(await here.names('configmaps')).toEqual(['old', 'stays']);
    });
  });

  it('takes a kind that is no longer served as empty', async () => {
    const here = await site(cluster());
    await here.given([crd(here.group)], { source: 'operator' });
    await here.given([widget(here.group, 'a'), secret('old')]);
    await here.kubectl(`delete crd widgets.${here.group}`);

    await expect.poll(async () => (await here.sync([stays], ANEW)).status).toBe('synced');

    expect(await here.names('secrets')).toEqual([]);
    expect(await here.recorded()).toBe('ConfigMap');
  });

  it('goes on beside a broken API group, unless members may be in it', async () => {
    const here = await site(cluster());
    const annex = `${here.namespace}-annex`;
    await here.given([stays, secret('first'), secret('second'), namespace(annex)]);
    const spec = {
      group: here.group,
      version: 'v1',
      groupPriorityMinimum: 1,
      versionPriority: 1,
      insecureSkipTLSVerify: true,
      service: { namespace: 'default', name: 'absent' },
    };
    await here.kubectl('create -f -', object('apiregistration.k8s.io/v1', 'APIService', `v1.${here.group}`, { spec }));
    onTestFinished(() => here.kubectl(`delete apiservice v1.${here.group}`));
    await expect.poll(async () => [...(await discover(clientOf(cluster()))).brokenGroups]).toContain(here.group);

    const beside = await here.sync([stays, secret('second')]);
    const withNamespace = await here.sync([stays], { deleteStateful: true });
    const annotations = { 'applyset.kubernetes.io/contains-group-kinds': `ConfigMap,Secret,Widget.${here.group}` };
    await cluster().api.patch(here.path('configmaps', 'keelguard-shop'), { metadata: { annotations } });
    const withMembers = await here.sync([stays]);

    expect(beside.status).toBe('synced');
    expect(withNamespace.problems).toEqual([expect.stringMatching(/cannot tell what Namespace .* holds: discovery/)]);
    expect(withMembers.problems).toEqual([expect.stringMatching(/cannot list Widget.* discovery/)]);
    expect(await here.names('secrets')).toEqual(['second']);
  });

  it.each([
    ['no tracking id', () => undefined],
    ['a malformed one', () => 'shop'],
    ["another object's", (namespace) => `shop:/ConfigMap:${namespace}/stays`],
    ['that of another kind', (namespace) => `shop:/Secret:${namespace}/child`],
    ['that of another namespace', () => 'shop:/ConfigMap:elsewhere/child'],
    ["another source's", (namespace) => `other:/ConfigMap:${namespace}/child`],
  ])('keeps an object with the label and %s, and does not count it as a member', async (_, trackingId) => {
    const here = await site(cluster());
    await here.given([stays]);
    const { labels } = (await here.get('configmaps', 'stays')).metadata;
    await here.kubectl(
      'create -f -',
      configMap('child', {}, { labels, annotations: { [TRACKING_ID]: trackingId(here.namespace) } }),
    );

    const result = await here.sync([], { allowEmpty: true, maxDeletions: 1 });

    expect(result).toMatchObject({ status: 'synced', objects: [kept(/tracking id/), { action: 'deleted' }] });
    expect(await here.names('configmaps')).toEqual(['child']);
    expect(await here.recorded()).toBeUndefined();
  });

  it('deletes the owner of a child that has a copy of its marks', async () => {
    const here = await site(cluster());
    await here.given([configMap('owner')]);
    const { labels, annotations } = (await here.get('configmaps', 'owner')).metadata;
    await here.kubectl(
      'create -f -',
      configMap('child', {}, { labels, annotations, ...(await here.ownedBy('configmaps', 'owner')) }),
    );

    expect(actionsOf(await here.sync([stays], ANEW))).toEqual([
      'created ConfigMap/stays',
      'kept ConfigMap/child',
      'deleted ConfigMap/owner',
    ]);
  });

  it('still finds members when the parent is gone, and says that it may miss some', async () => {
    const here = await site(cluster());
    await here.given([configMap('old')]);
    await here.kubectl('delete configmap keelguard-shop');

    expect(await here.sync([stays], ANEW)).toMatchObject({
      objects: [{}, { action: 'deleted' }],
      warnings: [expect.stringContaining('is gone')],
    });
  });

  describe('judges again an object that after the plan is', () => {
    it.each([
      ['touched', (here) => here.kubectl('label secret old seen=yes'), { action: 'deleted' }, [], 'ConfigMap'],
      ['deleted', (here) => here.kubectl('delete secret old'), { action: 'deleted' }, [], 'ConfigMap'],
      [
        'protected',
        (here) => here.kubectl('annotate secret old keelguard.dev/prune=disabled'),
        kept(/prune/),
        ['old'],
        'ConfigMap,Secret',
      ],
      ['released', (here) => here.kubectl(`label secret old ${PART_OF}-`), kept(/no source/), ['old'], 'ConfigMap'],
      [
        'adopted',
        (here) => here.given([secret('old')], { source: 'other', adopt: true }),
        kept(/"other"/),
        ['old'],
        'ConfigMap',
      ],
      [
        'replaced',
        (here) => here.kubectl('replace --force -f -', secret('old')),
        kept(/no source/),
        ['old'],
        'ConfigMap',
      ],
    ])('%s', async (_, act, outcome, names, kinds) => {
      const here = await site(cluster());
      await here.given([secret('old')]);
      const { sync } = await here.before('DELETE', '/old', () => act(here));

      expect(await sync([stays], ANEW)).toMatchObject({ status: 'synced', objects: [{}, outcome] });
      expect([await here.names('secrets'), await here.recorded()]).toEqual([names, kinds]);
    });
  });

  it.each([403, 404])('goes on after a delete that gives %i, and tries it again next time', async (status) => {
    const here = await site(cluster());
    await here.given([secret('old'), role('old')]);
    const { sync } = await here.proxied(({ path }) => (path.endsWith('/secrets/old') ? failure(status) : undefined));

    expect(actionsOf(await sync([stays], ANEW))).toEqual([
      'created ConfigMap/stays',
      'failed Secret/old',
      'deleted Role/old',
    ]);
    expect(actionsOf(await here.sync([stays]))).toEqual(['unchanged ConfigMap/stays', 'deleted Secret/old']);
  });

  describe('deletes nothing for a change of', () => {
    const event = (apiVersion, fields) => (namespace) =>
      object(apiVersion, 'Event', 'a', {
        eventTime: '2026-01-01T00:00:00.000000Z',
        type: 'Normal',
        action: 'Test',
        reason: 'Test',
        reportingInstance: 'test',
        [fields[0]]: 'example.com/test',
        [fields[1]]: { namespace },
      });
    const coreEvent = event('v1', ['reportingComponent', 'involvedObject']);
    const newEvent = event('events.k8s.io/v1', ['reportingController', 'regarding']);

    it.each([
      [
        'version',
        () => autoscaler('a', 'autoscaling/v1'),
        () => autoscaler('a'),
        ['horizontalpodautoscalers', 'a', 'apis/autoscaling/v2'],
      ],
      ['group', coreEvent, newEvent, ['events', 'a']],
    ])('API %s', async (_, before, after, address) => {
      const here = await site(cluster());
      await here.given([before(here.namespace)]);
      const { uid } = (await here.get(...address)).metadata;

      const results = [await here.sync([after(here.namespace)]), await here.sync([after(here.namespace)])];

      expect(results).toMatchObject([{ status: 'synced', objects: [{}] }, { objects: [{ action: 'unchanged' }] }]);
      expect((await here.get(...address)).metadata.uid).toBe(uid);
    });

    it("a CRD's served version, but what is no longer declared", async () => {
      const here = await site(cluster());
      await here.given([crd(here.group), widget(here.group, 'a'), widget(here.group, 'b')]);
      const root = `apis/${here.group}/v2`;

      await here.given([crd(here.group, { versions: ['v2'], unserved: ['v1'] }), widget(here.group, 'a', {}, 'v2')]);

      expect(await here.names('widgets', root)).toEqual(['a']);
    });
  });

  describe('keeps, as a member,', () => {
    const volume = (name) =>
      object('v1', 'PersistentVolume', name, {
        spec: { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, hostPath: { path: '/a' } },
      });

    it('what may hold data, until deleteStateful', async () => {
      const here = await site(cluster());
      await here.given([claim('a'), volume(here.namespace), namespace(`${here.namespace}-annex`), crd(here.group)]);

      const first = await here.sync([stays], { maxDeletions: 0 });
      const second = await here.sync([stays], { deleteStateful: true });

      expect(first.status).toBe('synced');
      expect(leftoversOf(first)).toMatchObject(Array(4).fill(kept(/--delete-stateful/)));
      expect(leftoversOf(second)).toMatchObject(Array(4).fill({ action: 'deleted' }));
      expect(actionsOf(await here.sync([stays]))).toEqual(['unchanged ConfigMap/stays']);
    });

    it('a StatefulSet that would take its claims along', async () => {
      const here = await site(cluster());
      await here.given([statefulSet('a', 'db', 'Delete'), statefulSet('b', 'db', 'Retain')]);

      expect(leftoversOf(await here.sync([stays], ANEW))).toMatchObject([
        kept(/--delete-stateful/),
        { action: 'deleted' },
      ]);
    });

    it('a Service that would take declared Endpoints along', async () => {
      const here = await site(cluster());
      const endpoints = object('v1', 'Endpoints', 'db');
      await here.given([endpoints, object('v1', 'Service', 'db', { spec: { ports: [{ port: 80 }] } })]);

      expect(leftoversOf(await here.sync([endpoints]))).toMatchObject([kept(/owns Endpoints/)]);
    });

    it('a CRD whose objects cannot be seen', async () => {
      const here = await site(cluster());
      await here.given([crd(here.group, { versions: [], unserved: ['v1'] })]);

      expect(leftoversOf(await here.sync([stays], { deleteStateful: true }))).toMatchObject([kept(/no version/)]);
    });

    it('what opts out, until it no longer does', async () => {
      const here = await site(cluster());
      await here.given([annotated(secret('a'), NOT_PRUNED)]);

      expect(await here.sync([], { allowEmpty: true })).toMatchObject({
        status: 'synced',
        objects: [kept(/prune: disabled/)],
      });
      await here.kubectl('annotate secret a keelguard.dev/prune-');
      expect(actionsOf(await here.sync([], { allowEmpty: true }))).toEqual(['deleted Secret/a']);
    });

    it('what a hidden file declares, or may, and does not apply that', async () => {
      const here = await site(cluster());
      await here.given([configMap('a', { n: '1' }), configMap('b'), configMap('c'), configMap('d')]);
      const hidden = [
        { file: 'old/a.json', text: JSON.stringify(configMap('a', { n: '2' })) },
        { file: 'old/b.yaml', text: 'kind: ConfigMap\nmetadata:\n  name: "b"\n data: {' },
        { file: 'old/c.json', text: JSON.stringify(within('{{ .Values.namespace }}', configMap('c'))) },
      ];

      const result = await here.sync([stays, ...hidden], { config: { ignorePaths: ['old'] } });

      expect(leftoversOf(result)).toMatchObject([
        kept(/is declared in old\/a.json/),
        kept(/may be declared in old\/b.yaml/),
        kept(/may be declared in old\/c.json/),
        { action: 'deleted' },
      ]);
      expect((await here.get('configmaps', 'a')).data).toEqual({ n: '1' });
    });

    it("the parent's Namespace", async () => {
      const here = await site(cluster(), { create: false });
      await here.given([namespace(here.namespace)]);

      expect((await here.sync([], { allowEmpty: true, deleteStateful: true })).objects).toMatchObject([kept(/parent/)]);
    });

    it('the owner of an object that stays, since that would be collected with it', async () => {
      const here = await site(cluster());
      await here.given([stays, secret('owner')]);
      await cluster().api.patch(here.path('configmaps', 'stays'), { metadata: await here.ownedBy('secrets', 'owner') });

      expect(leftoversOf(await here.sync([stays]))).toMatchObject([kept(/owns ConfigMap/)]);
    });

    describe.each(['Namespace', 'CRD'])('a %s that holds', (container) => {
      async function setUp() {
        const here = await site(cluster());
        const annex = `${here.namespace}-annex`;
        const [held, other] =
          container === 'CRD' ? [crd(here.group), namespace(annex)] : [namespace(annex), crd(here.group)];
        await here.given([held, other]);
        const sweep = (manifests = [], sync = here.sync) => sync([other, ...manifests], { deleteStateful: true });
        return { here, held, other, sweep, content: within(annex, widget(here.group, 'content')) };
      }

      it('a declared object', async () => {
        const { sweep, content } = await setUp();

        expect(leftoversOf(await sweep([content]))).toMatchObject([kept(/holds Widget/)]);
      });

      it('a kept object', async () => {
        const { here, held, other, sweep, content } = await setUp();
        await here.given([held, other, annotated(content, NOT_PRUNED)]);

        expect(leftoversOf(await sweep())).toMatchObject([kept(/prune/), kept(/holds Widget/)]);
      });

      it('an object that could not be deleted', async () => {
        const { here, held, other, sweep, content } = await setUp();
        await here.given([held, other, content]);
        const { sync } = await here.proxied(({ method, path }) =>
          method === 'DELETE' && path.endsWith('/content') ? failure(403) : undefined,
        );

        expect(leftoversOf(await sweep([], sync))).toMatchObject([{ action: 'failed' }, kept(/holds Widget/)]);
      });

      it("another source's member, even one that comes after the plan", async () => {
        const { here, sweep, content } = await setUp();
        const { sync } = await here.before('PATCH', '/stays', () => here.given([content], { source: 'other' }));

        expect(leftoversOf(await sweep([stays], sync))).toMatchObject([kept(/source "other"/)]);
        expect(await sweep()).toMatchObject({ status: 'synced', objects: [{}, {}, kept(/source "other"/)] });
      });
    });

    it("a Namespace that holds another source's parent", async () => {
      const here = await site(cluster());
      const annex = `${here.namespace}-annex`;
      await here.given([namespace(annex)]);
      await here.given([within(here.namespace, secret('a'))], { source: 'other', namespace: annex });

      expect(leftoversOf(await here.sync([stays], { deleteStateful: true }))).toMatchObject([
        kept(/another source's parent/),
      ]);
    });
  });
});

await describeCluster(
  'the sweep of a sync, beside the controllers',
  (cluster) => {
    it('leaves the rules of an aggregated role to the controller', async () => {
      const here = await site(cluster());
      const clusterRoleSelectors = [{ matchLabels: { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' } }];
      const viewer = object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'viewer', {
        aggregationRule: { clusterRoleSelectors },
        rules: [],
      });
      await here.given([viewer]);
      const rulesOf = async () =>
        (await here.find('/apis/rbac.authorization.k8s.io/v1/clusterroles/viewer')).rules?.length ?? 0;
      await expect.poll(rulesOf, { timeout: 120_000 }).toBeGreaterThan(0);

      expect(actionsOf(await here.sync([viewer]))).toEqual(['unchanged ClusterRole/viewer']);
    });

    it('takes no copy of its marks for a member, and leaves no Pod behind', async () => {
      const here = await site(cluster());
      const annex = `${here.namespace}-annex`;
      const service = object('v1', 'Service', 'web', { spec: { selector: { run: 'web' }, ports: [{ port: 80 }] } });
      const manifests = [
        stays,
        job('once', 'a:1'),
        namespace(annex),
        ...[deployment('web'), service].map((one) => within(annex, one)),
      ];
      await here.given(manifests);
      const count = async (path) => (await here.find(path)).items.length;
      const patiently = { timeout: 120_000 };
      await expect
        .poll(() => count(`/api/v1/namespaces/${annex}/endpoints?labelSelector=${PART_OF}`), patiently)
        .toBe(1);
      await expect.poll(() => count(here.path('pods')), patiently).toBe(1);

      expect((await here.sync(manifests)).objects).toMatchObject(manifests.map(() => ({ action: 'unchanged' })));
      expect(leftoversOf(await here.sync([stays], { deleteStateful: true }))).toMatchObject(
        Array(4).fill({ action: 'deleted' }),
      );

      await expect.poll(() => count(here.path('pods')), patiently).toBe(0);
    });
  },
  { controllers: true },
);
