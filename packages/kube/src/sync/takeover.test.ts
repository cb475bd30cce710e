import { describeCluster } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { annotated, claim, configMap, crd, deployment, object, secret, widget } from '../../test/manifests.js';
import { actionsOf, PART_OF, site } from '../../test/support.js';

const APPS = 'apis/apps/v1';
const ADOPT = { adopt: true };
const web = (image, env = [], spec = {}) =>
  deployment('web', {
    ...spec,
    template: {
      metadata: { labels: { run: 'web' } },
      spec: { containers: [{ name: 'web', image, env: env.map((name) => ({ name, value: '1' })) }] },
    },
  });
const containerOf = async (here) => (await here.get('deployments', 'web', APPS)).spec.template.spec.containers[0];
const keysOf = async (here) => Object.keys((await here.get('secrets', 'db')).data ?? {});
const managersOf = ({ metadata }) => metadata.managedFields.map(({ manager }) => manager).sort();

/** How each tool writes: under which name, and whether by server-side apply. */
const APPLIERS = [
  ['kubectl apply', 'apply -f -'],
  ['kubectl apply --server-side', 'apply --server-side -f -'],
  ['kubectl create', 'create -f -'],
  ['Helm 3', 'create --field-manager=helm -f -'],
  ['Helm 4', 'apply --server-side --field-manager=helm -f -'],
  ["Flux's Kustomization", 'apply --server-side --field-manager=kustomize-controller -f -'],
  ["Flux's HelmRelease", 'create --field-manager=helm-controller -f -'],
  ['Argo CD', 'apply --field-manager=argocd-controller -f -'],
  ['Argo CD with server-side apply', 'apply --server-side --field-manager=argocd-controller -f -'],
  ['a pipeline with a name of its own', 'apply --server-side --field-manager=release-manager -f -'],
  ['a client library', 'create --field-manager=OpenAPI-Generator -f -'],
];

await describeCluster('an adoption', (cluster) => {
  it.each(APPLIERS)('takes over the fields of %s', async (_, command) => {
    const here = await site(cluster());
    await here.kubectl(command, web('web:1', ['KEPT', 'OLD'], { replicas: 4, minReadySeconds: 7 }));
    await here.kubectl(command, secret('db', { user: 'a', generated: 'b' }));
    const manifests = [web('web:2', ['KEPT']), secret('db', { user: 'c' })];

    const planned = await here.sync(manifests, { ...ADOPT, dryRun: true });
    const result = await here.sync(manifests, ADOPT);

    expect(planned).toEqual({ ...result, dryRun: true });
    expect(
      result.objects.map(({ reason }) => reason.replace(/metadata\S+last-applied-configuration(, |; )/, '')),
    ).toEqual([
      'adopted; removed spec.minReadySeconds and spec.template.spec.containers[name=web].env[name=OLD]',
      expect.stringMatching(/^adopted; .*left data.generated, which the manifest lacks/),
    ]);
    await here.given([web('web:3', ['KEPT']), secret('db', { user: 'd' })]);
    expect(await containerOf(here)).toMatchObject({ image: 'web:3', env: [{ name: 'KEPT' }] });
    expect((await here.get('deployments', 'web', APPS)).spec.replicas).toBe(4);
    expect((await here.get('secrets', 'db')).data).toEqual({ user: btoa('d'), generated: btoa('b') });
  });

  it('takes the fields of a pipeline beside those of a known tool', async () => {
    const here = await site(cluster());
    await here.kubectl('apply --server-side --field-manager=ci -f -', web('web:1', ['KEPT', 'OLD']));
    await here.kubectl('apply --server-side -f -', annotated(object('apps/v1', 'Deployment', 'web'), { a: 'b' }));

    await here.given([web('web:2', ['KEPT'])], ADOPT);

    expect(await containerOf(here)).toMatchObject({ image: 'web:2', env: [{ name: 'KEPT' }] });
  });

  it.each([
    ['apply -f -', ['KEPT']],
    ['create -f -', ['KEPT', 'OLD']],
  ])('takes what it can know of an object with no managers, made by kubectl %s', async (command, names) => {
    const here = await site(cluster());
    await here.kubectl(command, web('web:1', ['KEPT', 'OLD']));
    await here.kubectl('patch deployment web --type=merge -p {"metadata":{"managedFields":[{}]}}');

    const planned = await here.sync([web('web:2', ['KEPT'])], { ...ADOPT, dryRun: true });
    expect(planned).toEqual({ ...(await here.sync([web('web:2', ['KEPT'])], ADOPT)), dryRun: true });
    await here.given([web('web:3', ['KEPT'])]);

    expect(await containerOf(here)).toMatchObject({ image: 'web:3', env: names.map((name) => ({ name })) });
  });

  it.each([true, false])('fails, with dryRun %s, to remove a field that is immutable', async (dryRun) => {
    const here = await site(cluster());
    const { spec, ...rest } = claim('data');
    await here.kubectl('apply -f -', { ...rest, spec: { ...spec, volumeName: 'disk' } });

    const { objects } = await here.sync([claim('data')], { ...ADOPT, dryRun });

    expect(objects).toMatchObject([{ action: 'failed', reason: expect.stringContaining('immutable') }]);
  });

  it('knows Helm under another name by its annotation', async () => {
    const here = await site(cluster());
    const installed = annotated(configMap('a', { n: '1', old: '1' }), { 'meta.helm.sh/release-name': 'shop' });
    await here.kubectl('create --field-manager=Go-http-client -f -', installed);

    await here.given([configMap('a', { n: '2' })], ADOPT);

    expect((await here.get('configmaps', 'a')).data).toEqual({ n: '2' });
  });

  it('takes the fields of another source, and of kubectl beside it', async () => {
    const here = await site(cluster());
    await here.given([configMap('a', { theirs: '1' })], { source: 'other' });
    await here.kubectl('apply -f -', configMap('a', { changed: '1', removed: '1' }));

    const { objects } = await here.sync([configMap('a', { changed: '2' })], ADOPT);

    expect(objects[0].reason).toMatch(/^adopted; removed data.removed, data.theirs and metadata.annotations.kubectl/);
    expect(managersOf(await here.get('configmaps', 'a'))).toEqual(['keelguard']);
  });

  it("frees a member that still has another tool's fields", async () => {
    const here = await site(cluster());
    await here.given([configMap('a', { n: '1' })]);
    await here.kubectl('apply --server-side --field-manager=helm -f -', configMap('a', { n: '1', old: '1' }));

    const { objects } = await here.sync([configMap('a', { n: '2' })], ADOPT);

    expect(objects).toMatchObject([{ action: 'configured', reason: 'removed data.old' }]);
    expect((await here.get('configmaps', 'a')).data).toEqual({ n: '2' });
  });

  describe('leaves alone', () => {
    it.each([
      ['an autoscaler', 'scale deployment web --replicas=6', { replicas: 6 }],
      ['a hand edit', 'patch deployment web -p {"spec":{"paused":true}}', { paused: true }],
      ['a controller that applies', 'apply --server-side --field-manager=tuner -f -', { minReadySeconds: 9 }],
    ])('what %s has set', async (_, command, spec) => {
      const here = await site(cluster());
      await here.kubectl('apply --server-side --field-manager=pipeline -f -', web('web:1'));
      await here.kubectl(command, object('apps/v1', 'Deployment', 'web', { spec }));

      expect((await here.sync([web('web:2')], ADOPT)).objects).toMatchObject([{ reason: 'adopted' }]);
      expect((await here.get('deployments', 'web', APPS)).spec).toMatchObject(spec);
    });

    it('the fields of a controller that made the object, but not its copy of the marks', async () => {
      const here = await site(cluster());
      const made = configMap('a', { n: '1' }, { labels: { [PART_OF]: 'theirs' } });
      await here.kubectl('apply --server-side --field-manager=shop-operator -f -', made);

      expect(actionsOf(await here.sync([configMap('a', { n: '2' })], ADOPT))).toEqual(['failed ConfigMap/a']);
      expect(actionsOf(await here.sync([configMap('a', { n: '1' })], ADOPT))).toEqual(['configured ConfigMap/a']);
    });

    it('the finalizer that Flux sets as a controller', async () => {
      const here = await site(cluster());
      await here.given([crd(here.group)], { source: 'operator' });
      await here.kubectl('apply --server-side -f -', widget(here.group, 'a', { size: 1 }));
      const patch = JSON.stringify({ metadata: { finalizers: ['a.io/b'] } });
      await here.kubectl(`patch widgets.${here.group} a --type=merge --field-manager=helm-controller -p ${patch}`);

      await here.given([widget(here.group, 'a', { size: 2 })], ADOPT);

      const stored = await here.get('widgets', 'a', `apis/${here.group}/v1`);
      expect(stored.metadata.finalizers).toEqual(['a.io/b']);
      expect(managersOf(stored)).toEqual(['helm-controller', 'keelguard']);
    });
  });

  describe("holds on to a Secret's key that the manifest lacks", () => {
    async function adopted(rest = {}) {
      const here = await site(cluster());
      await here.kubectl('create --field-manager=helm -f -', secret('db', { generated: 'b' }, rest));
      await here.given([object('v1', 'Secret', 'db', rest)], ADOPT);
      return here;
    }

    it('and says so in each run, until deleteStateful', async () => {
      const here = await adopted();
      const bare = [object('v1', 'Secret', 'db')];

      expect((await here.sync(bare)).objects).toMatchObject([
        { action: 'unchanged', reason: expect.stringMatching(/^left data.generated, .* --delete-stateful/) },
      ]);
      expect(await keysOf(here)).toEqual(['generated']);

      const planned = await here.sync(bare, { deleteStateful: true, dryRun: true });
      const result = await here.sync(bare, { deleteStateful: true });
      expect(result.objects).toMatchObject([{ action: 'configured', reason: 'removed data.generated' }]);
      expect(planned).toEqual({ ...result, dryRun: true });
      expect(await keysOf(here)).toEqual([]);
    });

    it('until the manifest sets it', async () => {
      const here = await adopted();

      await here.given([secret('db', { generated: 'c' })], { dryRun: true });
      await here.given([secret('db', { generated: 'c' })]);

      expect(managersOf(await here.get('secrets', 'db'))).toEqual(['keelguard']);
    });

    it('even against a replacement', async () => {
      const here = await adopted({ type: 'example.com/a' });
      const changed = object('v1', 'Secret', 'db', { type: 'example.com/b' });

      const { objects } = await here.sync([annotated(changed, { 'keelguard.dev/replace': 'enabled' })]);

      expect(objects).toMatchObject([{ action: 'failed', reason: expect.stringContaining('lacks its key generated') }]);
      expect(await keysOf(here)).toEqual(['generated']);
    });
  });

  it('gives the replicas to the manifest once that sets them', async () => {
    const here = await site(cluster());
    await here.kubectl('apply --server-side -f -', web('web:1', [], { replicas: 4 }));
    await here.given([web('web:1')], ADOPT);

    await here.given([web('web:1', [], { replicas: 2 })]);

    expect((await here.get('deployments', 'web', APPS)).spec.replicas).toBe(2);
  });
});
