import { adjustableClock, describeCluster, waitUntil } from '@keelguard/testkit/vitest';
import { expect, it } from 'vitest';
import { configMap, configMaps, crd, namespace, secret, widget } from '../../test/manifests.js';
import { ANEW, actionsOf, failure, site } from '../../test/support.js';
import { formatSyncText } from './report.js';
import { CONCURRENCY } from './run.js';

const LEASE = ['leases', 'keelguard-shop', 'apis/coordination.k8s.io/v1'];
/** How long a run goes on without a renewal, and how long the next one waits for it. */
const [HOLD_MS, EXPIRY_MS] = [8000, 10_000];
const isRenewal = ({ method, path }) => method === 'PUT' && path.includes('/leases/');

await describeCluster('the Lease of a source', (cluster) => {
  it('lets simultaneous syncs through one by one, each with a plan of its own', async () => {
    const here = await site(cluster(), { create: false });
    const writers = [];
    const contenders = new Set();
    const runs = ['a', 'b', 'c', 'd'].map(async (name) => {
      const { sync } = await here.proxied(async ({ method, path }) => {
        if (method === 'POST' && path.endsWith('/leases')) await waitUntil(() => contenders.add(name).size === 4);
        if (method !== 'GET' && /configmaps|secrets/.test(path)) writers.push(name);
      });
      return sync([namespace(here.namespace), configMap(name), secret(name)]);
    });

    expect(await Promise.all(runs)).toMatchObject(Array(4).fill({ status: 'synced' }));

    const turns = writers.filter((name, index) => name !== writers[index - 1]);
    expect(turns.toSorted()).toEqual(['a', 'b', 'c', 'd']);
    expect([await here.names('configmaps'), await here.names('secrets')]).toEqual([[turns[3]], [turns[3]]]);
    expect((await here.get(...LEASE)).spec.holderIdentity).toBeUndefined();
  });

  it('is held for as long as a sync takes, even when every request of that is stuck', async () => {
    const here = await site(cluster());
    const clock = adjustableClock();
    let next = null;
    let stuckAt = 0;
    const { sync } = await here.proxied(async (request) => {
      if (next && isRenewal(request)) clock.skip(2500);
      if (request.method !== 'PATCH' || !/\/c\d+$/.test(request.path)) return;
      stuckAt ||= performance.now();
      next ??= here.sync(configMaps(15));
      await waitUntil(() => performance.now() > stuckAt + EXPIRY_MS + 3000);
    });

    expect(await sync(configMaps(16))).toMatchObject({ status: 'synced' });
    expect(await next).toMatchObject({ warnings: [expect.stringContaining('waiting for another sync')] });
    expect(actionsOf(await next).at(-1)).toBe('deleted ConfigMap/c15');
  });

  it.each([
    ['is taken', (here) => cluster().api.patch(here.path(...LEASE), { spec: { holderIdentity: 'another' } })],
    ['is deleted', (here) => here.kubectl('delete lease keelguard-shop')],
    ['cannot be renewed', () => undefined],
  ])('stops the writing when it %s', async (how, act) => {
    const here = await site(cluster());
    await here.given([secret('old')]);
    const clock = adjustableClock();
    let isCutOff = false;
    const { sync, proxy } = await here.proxied(async ({ method, path }) => {
      if (isCutOff && path.includes('/leases/')) return failure(503);
      if (method !== 'PATCH' || !path.endsWith('/new')) return undefined;
      isCutOff = how === 'cannot be renewed';
      const since = proxy.requests.length;
      await act(here);
      // A run reads the Lease when its renewal meets a conflict.
      const hasTried = (one) => (isCutOff ? isRenewal(one) : one.method === 'GET' && one.isAnswered);
      await waitUntil(() => proxy.requests.slice(since).some(hasTried));
      return isCutOff ? clock.skip(HOLD_MS) : undefined;
    });

    const { objects, problems } = await sync([configMap('new')], ANEW);

    expect(problems).toEqual([expect.stringContaining('lost the Lease')]);
    expect(objects[1]).toMatchObject({ reason: 'the run was stopped' });
    expect(await here.names('secrets')).toEqual(['old']);
  });

  it('stays lost when it can be renewed again, and the run says so once', async () => {
    const here = await site(cluster());
    const manifests = configMaps(200);
    const clock = adjustableClock();
    let isWriting = false;
    const renewals = [];
    const { sync } = await here.proxied(async (request) => {
      if (isWriting && isRenewal(request)) {
        if (renewals.push(request) === 1) return failure(403);
        // The second is sent in time, and is still fresh at its answer, but the hold has run out by then.
        if (renewals.length === 2) clock.skip(HOLD_MS - 2000);
      }
      if (request.method !== 'PATCH' || !/\/c\d+$/.test(request.path)) return undefined;
      isWriting = true;
      return waitUntil(() => renewals[1]?.isAnswered);
    });

    const result = await sync(manifests);

    expect(result).toMatchObject({ status: 'incomplete', problems: [expect.stringContaining('lost the Lease')] });
    expect((await here.names('configmaps')).length).toBeLessThanOrEqual(CONCURRENCY);
    const lines = formatSyncText(result).trim().split('\n');
    expect(lines.filter((line) => line.startsWith('failed'))).toHaveLength(1);
  });

  it('voids the delete that a run which lost it still has under way', async () => {
    const here = await site(cluster());
    await here.given([configMap('a')]);
    const before = await here.get('configmaps', 'a');
    const clock = adjustableClock();
    const successor = await here.proxied(({ method, path }) => {
      if (method === 'GET' && path.includes('/leases/')) clock.skip(EXPIRY_MS);
    });
    let next = null;
    const { sync } = await here.proxied(async ({ method, path }) => {
      if (next && path.includes('/leases/')) return failure(503);
      if (method === 'DELETE') next ??= successor.sync([configMap('a')]);
      await next;
      return undefined;
    });

    expect(await sync([], { allowEmpty: true })).toMatchObject({ status: 'incomplete' });

    const { uid, annotations } = (await here.get('configmaps', 'a')).metadata;
    expect(actionsOf(await next)).toEqual(['unchanged ConfigMap/a']);
    expect({ uid, annotations }).toEqual({ uid: before.metadata.uid, annotations: before.metadata.annotations });
  });

  it('is released by a sync that is interrupted, which says what it did', async () => {
    const here = await site(cluster());
    await here.given([secret('old')]);
    const controller = new AbortController();
    const { sync } = await here.before('PATCH', '/new', () => controller.abort());

    const result = await sync([configMap('new')], { ...ANEW, signal: controller.signal });

    expect(result).toMatchObject({
      status: 'incomplete',
      problems: ['it was interrupted'],
      objects: [{ reason: 'the run was stopped' }, { action: 'kept' }],
    });
    expect((await here.get(...LEASE)).spec.holderIdentity).toBeUndefined();
  });

  it('may pass through a sync that brings a new kind, after the next one has read discovery', async () => {
    const here = await site(cluster());
    const { sync } = await here.before('GET', '/leases/keelguard-shop', () =>
      here.given([crd(here.group), widget(here.group, 'w')]),
    );

    expect(actionsOf(await sync([crd(here.group)]))).toContain('deleted Widget/w');
  });

  it('does not hold up a dry run', async () => {
    const here = await site(cluster());
    const spec = { holderIdentity: 'another', leaseDurationSeconds: 3600 };
    await cluster().api.create(here.path('leases', '', LEASE[2]), { metadata: { name: LEASE[1] }, spec });

    expect(await here.sync([configMap('a')], { dryRun: true })).toMatchObject({ status: 'synced', warnings: [] });
  });
});
