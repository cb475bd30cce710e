import { createHash } from 'node:crypto';
import { describeCluster, waitUntil } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import {
  annotated,
  autoscaler,
  claim,
  configMap,
  configMaps,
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
import { ANEW, actionsOf, failure, PART_OF, site, TRACKING_ID, UNCHECKED } from '../../test/support.js';

const APPS = 'apis/apps/v1';
const replaceable = (manifest) => annotated(manifest, { 'keelguard.dev/replace': 'enabled' });
const service = object('v1', 'Service', 'web', { spec: { ports: [{ port: 80 }] } });

await describeCluster('the applying of a sync', (cluster) => {
  it('stores the marks and the parent of the ApplySet convention', async () => {
    const [here, there] = [await site(cluster()), await site(cluster())];
    const reader = object('rbac.authorization.k8s.io/v1', 'ClusterRole', `${here.namespace}:reader`);

    await here.given([deployment('web'), within(there.namespace, configMap('a')), reader, crd(here.group)]);

    const id = `applyset-${createHash('sha256').update(`keelguard-shop.${here.namespace}.ConfigMap.`).digest('base64url')}-v1`;
    const { metadata: parent } = await here.get('configmaps', 'keelguard-shop');
    expect(parent.labels).toEqual({ 'applyset.kubernetes.io/id': id });
    expect(parent.annotations).toEqual({
      'applyset.kubernetes.io/tooling': expect.stringMatching(/^keelguard\/\d/),
      'applyset.kubernetes.io/contains-group-kinds':
        'ClusterRole.rbac.authorization.k8s.io,ConfigMap,CustomResourceDefinition.apiextensions.k8s.io,Deployment.apps',
      'applyset.kubernetes.io/additional-namespaces': there.namespace,
    });
    expect((await here.get('deployments', 'web', APPS)).metadata).toMatchObject({
      labels: { [PART_OF]: id },
      annotations: { [TRACKING_ID]: `shop:apps/Deployment:${here.namespace}/web` },
      managedFields: [{ manager: 'keelguard', operation: 'Apply' }],
    });
    const definition = await here.find(`/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.${here.group}`);
    expect(definition.metadata.labels).toEqual({ [PART_OF]: id });
  });

  it('tells created, configured and unchanged apart', async () => {
    const here = await site(cluster());
    const same = [secret('s', { a: 'b' }), deployment('web'), service, job('once', 'a:1'), claim('data')];
    await here.given([...same, configMap('a', { n: '1' })]);

    const { objects } = await here.sync([configMap('new'), configMap('a', { n: '2' }), ...same]);

    expect(objects.map(({ action }) => action)).toEqual(['created', 'configured', ...same.map(() => 'unchanged')]);
  });

  it('sends values as they are written, and takes an exported manifest', async () => {
    const here = await site(cluster());
    const data = { text: '\x7f\x85\u2028\ufeff\u{1f600}\n\t"\\/', on: 'yes' };
    const exported = configMap('a', data, {
      uid: 'stale',
      resourceVersion: '7',
      managedFields: [{}],
      labels: { [PART_OF]: 'other' },
    });
    const big = `apiVersion: ${here.group}/v1\nkind: Widget\nmetadata: {name: a}\nspec: {size: 9007199254740993}`;

    await here.given([exported, crd(here.group), big]);

    expect((await here.get('configmaps', 'a')).data).toEqual(data);
    expect((await cluster().api.request('GET', here.path('widgets', 'a', `apis/${here.group}/v1`))).body).toContain(
      '9007199254740993',
    );
  });

  it("removes a key that is taken out of a Secret's stringData", async () => {
    const here = await site(cluster());
    await here.given([secret('s', { a: '1', b: '2' })]);

    await here.given([secret('s', { a: 'é' })]);

    expect((await here.get('secrets', 's')).data).toEqual({ a: 'w6k=' });
  });

  it('records old and new on the parent first, and then goes by stages', async () => {
    const here = await site(cluster());
    await here.given([secret('old')]);
    const { sync, writes } = await here.proxied();
    const webhooks = object('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', here.namespace);
    const annex = `${here.namespace}-annex`;

    const result = await sync(
      [webhooks, within(annex, widget(here.group, 'a')), namespace(annex), crd(here.group)],
      ANEW,
    );

    const order = writes().filter(({ path }) => !path.includes('/leases'));
    expect(result.status).toBe('synced');
    expect(order.map(({ path }) => path.split('/').at(-2))).toEqual([
      'configmaps',
      'customresourcedefinitions',
      'namespaces',
      'widgets',
      'validatingwebhookconfigurations',
      'secrets',
      'configmaps',
    ]);
    expect(order[0].body).toMatch(new RegExp(`Secret,.*Widget.*"${annex}"`));
    expect(await here.recorded()).not.toContain('Secret');
  });

  it('applies a stage concurrently', async () => {
    let arrived = 0;
    const { sync } = await (await site(cluster())).proxied(async ({ method, path }) => {
      if (method !== 'PATCH' || !/\/c\d$/.test(path)) return;
      arrived++;
      await waitUntil(() => arrived >= 8);
    });

    expect(await sync(configMaps(8))).toMatchObject({ status: 'synced' });
  });

  it('applies a field that the same input adds to the CRD', async () => {
    const here = await site(cluster());
    await here.given([crd(here.group), widget(here.group, 'a')]);

    await here.given([
      crd(here.group, { spec: { colour: { type: 'string' } } }),
      widget(here.group, 'a', { colour: 'red' }),
    ]);

    expect((await here.get('widgets', 'a', `apis/${here.group}/v1`)).spec).toEqual({ colour: 'red' });
  });

  it('fails a CRD whose names are taken, and a kind that nothing serves, and applies the rest', async () => {
    const here = await site(cluster());
    const shortNamed = (kind) => {
      const definition = crd(here.group, { kind });
      definition.spec.names.shortNames = ['w'];
      return definition;
    };
    await here.given([shortNamed('Gadget')], { source: 'operator' });

    const { objects } = await here.sync([
      shortNamed('Widget'),
      widget(here.group, 'a'),
      widget('absent.example.com', 'a'),
      configMap('a'),
    ]);

    expect(objects.map(({ reason, action }) => reason ?? action)).toEqual([
      expect.stringContaining('does not accept its names'),
      expect.stringContaining('its CRD failed'),
      expect.stringContaining('does not serve Widget'),
      'created',
    ]);
    expect(await here.recorded()).not.toContain('absent');
  });

  it("creates the parent's own Namespace, and says so if that is missing", async () => {
    const here = await site(cluster(), { create: false });

    expect((await here.sync([configMap('a')])).problems).toEqual([expect.stringContaining('does not exist')]);
    expect(actionsOf(await here.sync([configMap('a'), namespace(here.namespace)]))).toEqual([
      'created ConfigMap/a',
      `created Namespace/${here.namespace}`,
    ]);
  });

  describe('when an object changes after the plan', () => {
    it.each([
      ['creates', false],
      ['adopts', true],
    ])('does not overwrite one that another source %s', async (_, existed) => {
      const here = await site(cluster());
      if (existed) await here.given([configMap('a')]);
      const { sync } = await here.before('PATCH', '/a', () =>
        here.given([configMap('a', { by: 'other' })], { source: 'other', adopt: true }),
      );

      const { objects } = await sync([configMap('a', { by: 'shop' })], { forceConflicts: true });

      expect(objects).toMatchObject([{ action: 'failed', reason: expect.stringContaining('source "other"') }]);
      expect((await here.get('configmaps', 'a')).data).toEqual({ by: 'other' });
    });

    it('applies over one that is still ours', async () => {
      const here = await site(cluster());
      await here.given([configMap('a')]);
      const { sync } = await here.before('PATCH', '/a', () => here.kubectl('label configmap a seen=yes'));

      expect(actionsOf(await sync([configMap('a')]))).toEqual(['unchanged ConfigMap/a']);
    });

    it('creates one that was deleted', async () => {
      const here = await site(cluster());
      await here.given([service]);
      const { sync } = await here.before('PATCH', '/web', () => here.kubectl('delete service web'));

      expect(actionsOf(await sync([service]))).toEqual(['created Service/web']);
    });
  });

  it('names the other manager of a field, and takes the field only by force', async () => {
    const here = await site(cluster());
    await here.given([configMap('a', { n: '1' })]);
    await cluster().api.patch(here.path('configmaps', 'a'), { data: { n: 'theirs' } });

    expect((await here.sync([configMap('a', { n: '1' })])).objects).toMatchObject([
      { action: 'failed', reason: expect.stringMatching(/\.data\.n \("tester".*--force-conflicts/) },
    ]);
    expect(actionsOf(await here.sync([configMap('a', { n: '1' })], { forceConflicts: true }))).toEqual([
      'configured ConfigMap/a',
    ]);
    expect((await here.get('configmaps', 'a')).data).toEqual({ n: '1' });
  });

  describe('keeps the live replicas', () => {
    const replicasOf = async (here) => (await here.get('deployments', 'web', APPS)).spec.replicas;

    it.each([
      ['that an autoscaler of the cluster has set', 7, { replicas: 2 }, {}],
      ['even by force', 7, { replicas: 2 }, { forceConflicts: true }],
      ['that an autoscaler has not changed yet', undefined, { replicas: 2 }, {}],
      ['when the manifest stops giving them', undefined, {}, {}],
    ])('%s', async (_, scaledTo, spec, options) => {
      const here = await site(cluster());
      await here.given([deployment('web', { replicas: 3 })]);
      await here.kubectl('create -f -', autoscaler('web'));
      if (scaledTo) await here.kubectl(`scale deployment web --replicas ${scaledTo}`);

      await here.given([deployment('web', spec)], options);

      expect(await replicasOf(here)).toBe(scaledTo ?? 3);
    });

    it('for an autoscaler that the input brings, but not for that of another object', async () => {
      const here = await site(cluster());
      await here.given([deployment('web', { replicas: 3 }), autoscaler('other')]);

      await here.given([deployment('web', { replicas: 4 }), autoscaler('other')]);
      await here.given([deployment('web'), autoscaler('web')]);

      expect(await replicasOf(here)).toBe(4);
    });

    it('that anything has scaled, where the account cannot see the autoscalers', async () => {
      const here = await site(cluster());
      await here.given([deployment('web', { replicas: 3 })]);
      await here.kubectl('scale deployment web --replicas 7');

      const result = await (await here.limitedTo(['deployments']))([deployment('web', { replicas: 3 })], {
        forceConflicts: true,
      });

      expect(result.warnings).toEqual([expect.stringContaining('horizontalpodautoscalers')]);
      expect(await replicasOf(here)).toBe(7);
    });
  });

  it('fails a declared object that is terminating', async () => {
    const here = await site(cluster());
    await here.given([configMap('a', {}, { finalizers: ['example.com/hold'] })]);
    await here.kubectl('delete configmap a --wait=false');

    expect((await here.sync([configMap('a')])).objects).toMatchObject([
      { action: 'failed', reason: expect.stringContaining('being deleted') },
    ]);
  });

  describe('when a change is immutable', () => {
    const uidOf = async (here, plural, root) => (await here.get(plural, 'a', root)).metadata.uid;

    it.each([
      ['replaces an object that asks for it', replaceable(job('a', 'a:2')), 'configured', /created again/, true],
      ['fails one that does not', job('a', 'a:2'), 'failed', /immutable; with the annotation/, false],
      [
        'keeps the old one if the new is invalid',
        replaceable(job('a', 'a:2', 'Always')),
        'failed',
        /restartPolicy/,
        false,
        UNCHECKED,
      ],
      ['does not replace for a change that is allowed', replaceable(job('a', 'a:1')), 'configured', /^$/, false],
    ])('%s', async (_, manifest, action, reason, isReplaced, options = {}) => {
      const here = await site(cluster());
      await here.given([job('a', 'a:1')]);
      const uid = await uidOf(here, 'jobs', 'apis/batch/v1');

      const [outcome] = (await here.sync([manifest], options)).objects;

      expect([outcome.action, outcome.reason ?? '']).toEqual([action, expect.stringMatching(reason)]);
      expect((await uidOf(here, 'jobs', 'apis/batch/v1')) !== uid).toBe(isReplaced);
    });

    it('replaces a claim only with deleteStateful, once the old one is gone', async () => {
      const here = await site(cluster());
      await here.given([claim('a')]);
      const changed = [replaceable(claim('a', 'slow'))];
      const path = here.path('persistentvolumeclaims', 'a');

      expect((await here.sync(changed)).objects[0].reason).toContain('--delete-stateful');
      const replacing = here.sync(changed, { deleteStateful: true });
      await expect.poll(async () => (await here.find(path)).metadata.deletionTimestamp).toBeDefined();
      await cluster().api.patch(path, { metadata: { finalizers: null } });

      expect(actionsOf(await replacing)).toEqual(['configured PersistentVolumeClaim/a']);
      expect((await here.find(path)).spec.storageClassName).toBe('slow');
    });

    it.each([
      ['is only being adopted', (here) => here.given([job('a', 'a:1')], { source: 'other' }), /not this source's/],
      [
        'owns a declared object',
        async (here) => {
          await here.given([job('a', 'a:1'), configMap('child')]);
          await cluster().api.patch(here.path('configmaps', 'child'), {
            metadata: await here.ownedBy('jobs', 'a', 'apis/batch/v1'),
          });
        },
        /owns ConfigMap/,
      ],
    ])('does not replace an object that %s', async (_, setUp, reason) => {
      const here = await site(cluster());
      await setUp(here);
      const { sync, writes } = await here.proxied();

      const { objects } = await sync([replaceable(job('a', 'a:2')), configMap('child')], { adopt: true });

      expect(objects[0]).toMatchObject({ action: 'failed', reason: expect.stringMatching(reason) });
      expect(writes().filter(({ method }) => method === 'DELETE')).toEqual([]);
    });

    it('replaces a StatefulSet that takes its claims along only with deleteStateful, and at its autoscaled size', async () => {
      const here = await site(cluster());
      const scaler = autoscaler('a');
      scaler.spec.scaleTargetRef.kind = 'StatefulSet';
      await here.given([statefulSet('a', 'old', 'Delete'), scaler]);
      await here.kubectl('scale statefulset a --replicas 7');
      const changed = [replaceable(statefulSet('a', 'new', 'Delete')), scaler];

      expect((await here.sync(changed)).objects[0].reason).toContain('--delete-stateful');
      await here.given(changed, { deleteStateful: true });
      expect((await here.get('statefulsets', 'a', APPS)).spec).toMatchObject({ serviceName: 'new', replicas: 7 });
    });

    it('never replaces a CRD', async () => {
      const here = await site(cluster());
      const definition = replaceable(crd(here.group));
      await here.given([definition]);

      const { objects } = await here.sync([{ ...definition, spec: { ...definition.spec, scope: 'Cluster' } }], {
        deleteStateful: true,
      });

      expect(objects).toMatchObject([{ action: 'failed', reason: expect.stringContaining('not replaced') }]);
    });
  });

  describe('in a dry run', () => {
    async function expectSamePlan(here, manifests, options = {}) {
      const { sync, writes } = await here.proxied();
      const planned = await sync(manifests, { ...options, dryRun: true });
      expect(writes()).toEqual([]);
      expect(planned).toEqual({ ...(await here.sync(manifests, options)), dryRun: true });
      return actionsOf(planned).map((line) => line.split(' ')[0]);
    }

    it('foresees what needs a Namespace, a CRD or a class of the same input', async () => {
      const here = await site(cluster(), { create: false });
      const priority = object('scheduling.k8s.io/v1', 'PriorityClass', here.namespace, { value: 1 });
      const pod = object('v1', 'Pod', here.namespace, {
        spec: { priorityClassName: here.namespace, containers: [{ name: 'a', image: 'a' }] },
      });
      const manifests = [
        namespace(here.namespace),
        crd(here.group),
        widget(here.group, 'a'),
        configMap('a'),
        priority,
        within('default', pod),
      ];

      expect(await expectSamePlan(here, manifests)).toEqual(manifests.map(() => 'created'));
    });

    it('foresees changes, adoptions, replacements and deletions', async () => {
      const here = await site(cluster());
      await here.given([
        crd(here.group),
        widget(here.group, 'a'),
        configMap('same'),
        job('j', 'a:1'),
        role('old'),
        claim('kept'),
      ]);
      await here.kubectl('apply -f -', configMap('adopted', { n: '1' }));
      const manifests = [
        crd(here.group, { versions: ['v1', 'v2'], spec: { colour: { type: 'string' } } }),
        widget(here.group, 'a', { colour: 'red' }, 'v2'),
        replaceable(job('j', 'a:2')),
        configMap('adopted', { n: '2' }),
        configMap('same'),
      ];

      expect(await expectSamePlan(here, manifests, { adopt: true })).toEqual([
        ...Array(4).fill('configured'),
        'unchanged',
        'kept',
        'deleted',
      ]);
    });

    it('foresees that fields which are in the way will be removed', async () => {
      const here = await site(cluster());
      const servicing = (port) => ({ ...service, spec: { ports: [{ name: 'http', port }] } });
      await here.given([deployment('web')]);
      await here.kubectl('apply -f -', servicing(80));

      const manifests = [servicing(81), deployment('web', { strategy: { type: 'Recreate' } })];

      expect(await expectSamePlan(here, manifests, { adopt: true })).toEqual(['configured', 'configured']);
      expect((await here.get('deployments', 'web', APPS)).spec.strategy).toEqual({ type: 'Recreate' });
    });

    it.each([
      ['a refusal, if only the metadata of the CRD changes', { annotations: { a: 'b' } }, {}, 'size is wrong'],
      [
        'a refusal by admission, even if its schema does',
        {},
        { spec: { size: { type: 'number' } } },
        'admission webhook denied',
      ],
    ])('does not excuse %s', async (_, { annotations }, schema, message) => {
      const here = await site(cluster());
      await here.given([crd(here.group)]);
      const { sync } = await here.proxied(({ method, path }) =>
        method === 'PATCH' && path.endsWith('/widgets/a') ? failure(422, message) : undefined,
      );

      const { objects } = await sync([annotated(crd(here.group, schema), annotations), widget(here.group, 'a')], {
        dryRun: true,
      });

      expect(objects).toMatchObject([{ action: 'configured' }, { action: 'failed', reason: message }]);
    });

    it('foresees what the server refuses', async () => {
      const here = await site(cluster());
      await here.given([configMap('old')]);

      const manifests = [job('a', 'a:1', 'Always'), within('absent', configMap('a'))];

      expect(await expectSamePlan(here, manifests, { ...ANEW, ...UNCHECKED })).toEqual(['failed', 'failed', 'kept']);
    });
  });

  it("passes on the server's warnings, with their object", async () => {
    const here = await site(cluster());
    const spec = { nodeSelector: { 'beta.kubernetes.io/os': 'linux' }, containers: [{ name: 'a', image: 'a' }] };

    const { warnings } = await here.sync([object('v1', 'Pod', 'a', { spec })]);

    expect(warnings).toEqual([expect.stringMatching(/^Pod \S+\/a: .*deprecated.* use "kubernetes.io\/os"/)]);
  });

  it.each([
    ['PATCH', [secret('s', { password: 'new-hunter2', pin: '4711' })]],
    ['DELETE', [configMap('a')]],
  ])("conceals a Secret's values in what a webhook says to a %s", async (verb, manifests) => {
    const here = await site(cluster());
    await here.given([secret('s', { password: 'old-hunter2\nsecond line', pin: '4711' })]);
    const { sync } = await here.proxied(({ method, path, body }) => {
      const echo = `denied ${body} ${verb === 'PATCH' ? 'new-hunter2' : ''} "old-hunter2\\nsecond line" pin=4711 []byte{0x34, 0x37}`;
      return method === verb && path.endsWith('/s')
        ? { ...failure(400, echo), headers: { warning: `299 - ${JSON.stringify(echo)}` } }
        : undefined;
    });

    const output = JSON.stringify(await sync(manifests, ANEW));

    expect(output.match(/denied/g)).toHaveLength(2);
    expect(output).not.toMatch(/hunter2|second|pin=4711|0x34|aHVudGVy|h1bnRlc|odW50ZX|NDcxMQ/);
  });
});
