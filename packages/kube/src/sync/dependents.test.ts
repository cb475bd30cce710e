import { describeCluster } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import {
  annotated,
  claim,
  configMap,
  crd,
  deployment,
  namespace,
  object,
  role,
  secret,
  widget,
  within,
} from '../../test/manifests.js';
import { actionsOf, failure, kept, leftoversOf, NOT_PRUNED, site } from '../../test/support.js';

const stays = configMap('stays');
const STATEFUL = { deleteStateful: true };
const deleted = { action: 'deleted' };
const owned = (manifest, owner) => ({ ...manifest, metadata: { ...manifest.metadata, ...owner } });
const pod = (name, spec = {}, container = {}) =>
  object('v1', 'Pod', name, { spec: { containers: [{ name: 'a', image: 'a:1', ...container }], ...spec } });
const usingSettings = { envFrom: [{ configMapRef: { name: 'settings' } }] };

/** A source with the custom resource "db", for which an operator would make things. */
async function withOperator(plane) {
  const here = await site(plane);
  await here.given([crd(here.group)], { source: 'operator' });
  await here.given([stays, widget(here.group, 'db')]);
  const root = `apis/${here.group}/v1`;
  return { here, root, db: await here.ownedBy('widgets', 'db', root) };
}

await describeCluster('a sweep', (cluster) => {
  describe('keeps a member that owns', () => {
    it('a claim, at any depth, until deleteStateful', async () => {
      const { here, db } = await withOperator(cluster());
      await here.kubectl('create -f -', owned(role('middle'), db));
      const middle = await here.ownedBy('roles', 'middle', 'apis/rbac.authorization.k8s.io/v1');
      await here.kubectl('create -f -', owned(claim('data'), middle));

      expect(leftoversOf(await here.sync([stays]))).toMatchObject([
        kept(/^it owns PersistentVolumeClaim \S+data, which may hold data; --delete-stateful/),
      ]);
      expect(leftoversOf(await here.sync([stays], STATEFUL))).toMatchObject([
        { ...deleted, reason: `along with PersistentVolumeClaim ${here.namespace}/data` },
      ]);
    });

    it.each([
      ['a marked claim', claim('data')],
      ['a marked Secret', secret('key')],
    ])('%s, even with deleteStateful', async (_, child) => {
      const { here, db } = await withOperator(cluster());
      await here.kubectl('create -f -', owned(annotated(child, NOT_PRUNED), db));

      expect(leftoversOf(await here.sync([stays], STATEFUL))).toMatchObject([kept(/which has the annotation/)]);
    });

    it("another source's member, of a kind that only that source has", async () => {
      const { here, db } = await withOperator(cluster());
      await here.given([owned(role('theirs'), db)], { source: 'other' });

      expect(leftoversOf(await here.sync([stays], STATEFUL))).toMatchObject([kept(/owns Role .* source "other"/)]);
    });

    it('a claim that an operator made after the plan', async () => {
      const { here, db } = await withOperator(cluster());
      const { sync } = await here.before('PATCH', '/stays', () => here.kubectl('create -f -', owned(claim('a'), db)));

      expect(leftoversOf(await sync([stays]))).toMatchObject([kept(/owns PersistentVolumeClaim/)]);
    });
  });

  it('deletes a pod along with the claim of its ephemeral volume', async () => {
    const here = await site(cluster());
    await here.given([stays, pod('web')]);
    const [owner] = (await here.ownedBy('pods', 'web')).ownerReferences;
    await here.kubectl(
      'create -f -',
      owned(claim('web-scratch'), { ownerReferences: [{ ...owner, controller: true }] }),
    );

    expect(leftoversOf(await here.sync([stays]))).toMatchObject([deleted]);
  });

  it('deletes a member whose claim has another owner that stays', async () => {
    const { here, db } = await withOperator(cluster());
    const other = await here.ownedBy('configmaps', 'stays');
    const ownerReferences = [...db.ownerReferences, ...other.ownerReferences];
    await here.kubectl('create -f -', owned(claim('data'), { ownerReferences }));

    expect(leftoversOf(await here.sync([stays]))).toMatchObject([deleted]);
  });

  it('lists a few kinds to find that out, and not all', async () => {
    const { here } = await withOperator(cluster());
    const { sync, proxy } = await here.proxied();

    expect(leftoversOf(await sync([stays]))).toMatchObject([deleted]);

    const plurals = proxy.requests.filter(({ query }) => query.has('limit')).map(({ path }) => path.split('/').at(-1));
    expect(plurals).toContain('persistentvolumeclaims');
    expect(plurals).not.toContain('services');
    expect(new Set(plurals).size).toBeLessThan(10);
  });

  it('keeps a custom resource, and no other, if the account cannot list claims', async () => {
    const { here } = await withOperator(cluster());
    await here.given([stays, widget(here.group, 'db'), secret('old')]);
    const blind = await here.limitedTo(['widgets', 'secrets']);
    const seeing = await here.limitedTo(['widgets'], { verbs: ['list'], resources: ['persistentvolumeclaims'] });

    expect(await blind([stays])).toMatchObject({
      status: 'synced',
      objects: [{}, kept(`the right to list persistentvolumeclaims in the namespace ${here.namespace}`), deleted],
    });
    expect(leftoversOf(await seeing([stays]))).toMatchObject([deleted]);
  });

  it.each(['persistentvolumeclaims', 'pods'])('deletes nothing while the list of %s fails', async (plural) => {
    const here = await site(cluster());
    await here.given([stays, secret('old')]);
    const { sync } = await here.proxied(({ path }) => (path.endsWith(`/${plural}`) ? failure(500) : undefined));

    expect(await sync([stays])).toMatchObject({ status: 'incomplete' });
    expect(await here.names('secrets')).toEqual(['old']);
  });

  it('names the claims and volumes that would go with a Namespace, in a dry run', async () => {
    const here = await site(cluster());
    const annex = `${here.namespace}-annex`;
    await here.given([stays, namespace(annex)]);
    const data = await cluster().api.create(`/api/v1/namespaces/${annex}/persistentvolumeclaims`, claim('data'));
    const spec = {
      accessModes: ['ReadWriteOnce'],
      capacity: { storage: '1Gi' },
      csi: { driver: 'example.com', volumeHandle: 'a' },
      persistentVolumeReclaimPolicy: 'Delete',
      claimRef: { namespace: annex, name: 'data', uid: data.metadata.uid },
    };
    await here.kubectl('create -f -', object('v1', 'PersistentVolume', annex, { spec }));

    expect(leftoversOf(await here.sync([stays], { ...STATEFUL, dryRun: true }))).toMatchObject([
      { ...deleted, reason: `along with PersistentVolume ${annex} and PersistentVolumeClaim ${annex}/data` },
    ]);
  });

  it('replaces no object that owns a claim', async () => {
    const here = await site(cluster());
    const typed = (type) => annotated(secret('a', {}, { type }), { 'keelguard.dev/replace': 'enabled' });
    await here.given([typed('example.com/a')]);
    await here.kubectl('create -f -', owned(claim('data'), await here.ownedBy('secrets', 'a')));

    expect((await here.sync([typed('example.com/b')])).objects).toMatchObject([
      { action: 'failed', reason: expect.stringContaining('not replaced: it owns PersistentVolumeClaim') },
    ]);
  });

  describe("and other tools' marks:", () => {
    it.each([
      ['annotations', 'helm.sh/resource-policy', 'keep', 'kept'],
      ['annotations', 'helm.sh/resource-policy', ' Keep ', 'kept'],
      ['annotations', 'helm.sh/resource-policy', 'delete', 'deleted'],
      ['annotations', 'argocd.argoproj.io/sync-options', 'Prune=false', 'kept'],
      ['annotations', 'argocd.argoproj.io/sync-options', 'Validate=false, Prune=false,Replace=true', 'kept'],
      ['annotations', 'argocd.argoproj.io/sync-options', 'Prune=confirm', 'kept'],
      ['annotations', 'argocd.argoproj.io/sync-options', 'Delete=false', 'kept'],
      ['annotations', 'argocd.argoproj.io/sync-options', 'PruneLast=false', 'deleted'],
      ['annotations', 'kustomize.toolkit.fluxcd.io/prune', 'disabled', 'kept'],
      ['annotations', 'kustomize.toolkit.fluxcd.io/prune', 'Disabled', 'kept'],
      ['labels', 'kustomize.toolkit.fluxcd.io/prune', 'disabled', 'kept'],
      ['annotations', 'kustomize.toolkit.fluxcd.io/prune', 'enabled', 'deleted'],
      ['annotations', 'kustomize.toolkit.fluxcd.io/reconcile', 'disabled', 'kept'],
      ['annotations', 'kustomize.toolkit.fluxcd.io/ssa', 'Ignore', 'kept'],
      ['annotations', 'kapp.k14s.io/delete-strategy', 'orphan', 'kept'],
      ['annotations', 'kapp.k14s.io/delete-strategy', '', 'deleted'],
    ])('with %s %s: "%s", a member is %s', async (map, key, value, action) => {
      const here = await site(cluster());
      await here.given([stays, configMap('a', {}, { [map]: { [key]: value } })]);

      expect(leftoversOf(await here.sync([stays], STATEFUL))).toMatchObject([{ action }]);
    });
  });

  describe('keeps what a live pod uses', () => {
    const volume = (source) => ({ volumes: [{ name: 'v', ...source }] });
    it.each([
      ['by envFrom', configMap('settings'), pod('a', {}, usingSettings)],
      [
        'for one variable, even an optional one',
        secret('settings'),
        pod(
          'a',
          {},
          { env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 'settings', key: 'a', optional: true } } }] },
        ),
      ],
      ['as a volume', configMap('settings'), pod('a', volume({ configMap: { name: 'settings' } }))],
      [
        'in a projected volume',
        secret('settings'),
        pod('a', volume({ projected: { sources: [{ secret: { name: 'settings' } }] } })),
      ],
      ['to pull its image', secret('settings'), pod('a', { imagePullSecrets: [{ name: 'settings' }] })],
      [
        'in an init container',
        configMap('settings'),
        pod('a', { initContainers: [{ name: 'b', image: 'a:1', ...usingSettings }] }),
      ],
    ])('%s, until a later run', async (_, data, user) => {
      const here = await site(cluster());
      await here.given([stays, data]);
      await here.kubectl('create -f -', user);

      expect(leftoversOf(await here.sync([stays]))).toMatchObject([kept(/^Pod \S+\/a still uses it$/)]);
      await here.kubectl('delete pod a --force');
      expect(leftoversOf(await here.sync([stays]))).toMatchObject([deleted]);
    });

    it('but not for a pod that has finished', async () => {
      const here = await site(cluster());
      await here.given([stays, configMap('settings')]);
      await here.kubectl('create -f -', pod('a', {}, usingSettings));
      await cluster().api.patch(`${here.path('pods', 'a')}/status`, { status: { phase: 'Succeeded' } });

      expect(leftoversOf(await here.sync([stays]))).toMatchObject([deleted]);
    });

    it('nor for one that goes with its Namespace', async () => {
      const here = await site(cluster());
      const annex = `${here.namespace}-annex`;
      await here.given([stays, namespace(annex), within(annex, configMap('settings'))]);
      await cluster().api.create(`/api/v1/namespaces/${annex}/pods`, pod('a', {}, usingSettings));

      expect(leftoversOf(await here.sync([stays], STATEFUL))).toMatchObject([deleted, deleted]);
    });

    it('and only warns if the account cannot list pods', async () => {
      const here = await site(cluster());
      await here.given([stays, configMap('settings')]);

      expect(await (await here.limitedTo([]))([stays])).toMatchObject({
        status: 'synced',
        objects: [{}, deleted],
        warnings: [expect.stringContaining(`cannot list the pods of ${here.namespace}`)],
      });
    });
  });
});

await describeCluster(
  'a sweep, beside the controllers,',
  (cluster) => {
    const patiently = { timeout: 120_000 };

    it('gives the garbage collector no claim, until deleteStateful', async () => {
      const { here, db, root } = await withOperator(cluster());
      await here.kubectl('create -f -', owned(claim('data'), db));

      await here.given([stays]);
      expect([await here.names('widgets', root), await here.names('persistentvolumeclaims')]).toEqual([
        ['db'],
        ['data'],
      ]);

      await here.given([stays], STATEFUL);
      await expect.poll(() => here.names('persistentvolumeclaims'), patiently).toEqual([]);
    });

    it('keeps a generated ConfigMap through a rollout, and deletes the last with its Deployment', async () => {
      const here = await site(cluster());
      const release = (name) => {
        const { template } = deployment('web').spec;
        const spec = { ...template.spec, volumes: [{ name: 'v', configMap: { name } }] };
        return [stays, configMap(name), deployment('web', { template: { ...template, spec } })];
      };
      await here.given(release('settings-1'));
      await expect.poll(() => here.names('pods'), patiently).toHaveLength(1);

      expect(leftoversOf(await here.sync(release('settings-2')))).toMatchObject([kept(/still uses it/)]);
      expect(actionsOf(await here.sync([stays])).slice(1)).toEqual([
        'deleted Deployment/web',
        'deleted ConfigMap/settings-1',
        'deleted ConfigMap/settings-2',
      ]);
    });
  },
  { controllers: true },
);
