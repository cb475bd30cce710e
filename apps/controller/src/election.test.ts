import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CONCURRENCY } from '@keelguard/kube/sync/run';
import { Repository } from '@keelguard/testkit';
import {
  createDeployer,
  defineReports,
  deployment,
  reportsIn,
  Stage,
  writesThrough,
} from '@keelguard/testkit/controller';
import { describeCluster, scratchFolder, scratchProxy, waitUntil } from '@keelguard/testkit/vitest';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { canarySite } from '../test/canary.js';
import { LEASE, OWN, requiring, saying, scratchInstallation, statusAt, until } from '../test/support.js';

await describeCluster(
  'the replicas of the controller',
  (cluster) => {
    beforeAll(() => defineReports(cluster()), 60_000);

    const addConfigMap = (namespace, name) =>
      cluster().api.create(`/api/v1/namespaces/${namespace}/configmaps`, { metadata: { name } });
    const reported = (namespace) => async () => Object.keys(await reportsIn(cluster(), namespace));
    const takeLease = () =>
      cluster().api.patch(LEASE, { spec: { holderIdentity: 'another', leaseDurationSeconds: 3600 } });
    const freeLease = () => cluster().api.patch(LEASE, { spec: { holderIdentity: null } });

    async function watching(fields) {
      const site = await canarySite(cluster());
      const [pod] = await site.stage.deploy('canary');
      if (fields?.stableDeployment)
        await cluster().api.create(site.stage.deployments, deployment('stable', { image: 'web:0' }));
      await site.watch(fields);
      onTestFinished(() => cluster().api.request('DELETE', site.watches));
      const { startedAt } = await site.reaches({ phase: 'Running' });
      return { ...site, pod: `${site.stage.pods}/${pod}`, podName: pod, startedAt };
    }

    it('let only the leader write, and replace a killed one with no blind spot for a canary', async () => {
      const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
      const first = await installation.lead();
      const proxy = await scratchProxy(cluster());
      const second = await installation.start([], { server: proxy.url });
      const [{ stage, pod, reaches }, good, crashing] = await Promise.all([
        watching(),
        watching({ validationPeriod: '8s' }),
        watching({ validationPeriod: '6s' }),
      ]);
      await addConfigMap(stage.namespace, 'early');
      await expect.poll(reported(stage.namespace)).toEqual(['early']);
      await expect.poll(async () => (await second.probe('/readyz')).status).toBe(200);
      expect([writesThrough(proxy), await second.metric('keelguard_leader')]).toEqual([[], 0]);
      expect((await cluster().api.get(LEASE)).spec.leaseDurationSeconds).toBe(10);

      await first.stop();
      await stage.flash(pod);
      await addConfigMap(stage.namespace, 'late');
      await crashing.crashLoop(crashing.podName, () => second.log.some(({ msg }) => msg === 'leading'));

      await reaches({ phase: 'Failed', reason: 'Invalidated' });
      await good.reaches({ phase: 'Succeeded', startedAt: good.startedAt });
      await crashing.reaches({ phase: 'Failed', reason: 'NotReady', startedAt: crashing.startedAt });
      await expect.poll(reported(stage.namespace)).toEqual(['early', 'late']);
      expect(await second.stop('SIGTERM')).toEqual({ status: 0, stderr: '' });
      expect((await cluster().api.get(LEASE)).spec.holderIdentity).toBeUndefined();
    });

    it('stop writing when the Lease is taken, even in the middle of a sync, and lead again later', async () => {
      const { api } = cluster();
      const { namespace } = await Stage.create(cluster());
      const verbs = ['get', 'list', 'create', 'update', 'patch', 'delete'];
      await createDeployer(cluster(), namespace, [{ verbs, resources: ['serviceaccounts', 'configmaps', 'leases'] }]);
      const repository = new Repository(join(scratchFolder(), 'shop'));
      const accounts = Array.from(
        { length: 100 },
        (_, index) => `{ apiVersion: v1, kind: ServiceAccount, metadata: { name: robot-${index} } }`,
      );
      repository.commit({ 'all.yaml': `# Accounts\n${accounts.join('\n---\n')}` });
      let isHeld = true;
      const proxy = await scratchProxy(cluster(), ({ method, path }) =>
        method !== 'GET' && path.includes('/robot-') ? waitUntil(() => !isHeld) : undefined,
      );
      const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
      const replica = await installation.lead(['--allow-git-protocols', 'file'], { server: proxy.url });
      const sources = `${OWN}/namespaces/${namespace}/syncsources`;
      const spec = { git: { url: repository.folder }, serviceAccountName: 'deployer' };
      await api.create(sources, {
        apiVersion: 'keelguard.dev/v1alpha1',
        kind: 'SyncSource',
        metadata: { name: 'shop' },
        spec,
      });
      onTestFinished(() => api.request('DELETE', sources));
      // The proxy must hold all that the sync sends at once, or it would record the rest after the Lease is taken.
      await expect
        .poll(() => writesThrough(proxy).filter((write) => write.includes('robot-')))
        .toHaveLength(CONCURRENCY);

      await takeLease();
      await replica.logged(/lost the Lease/);
      // The checkout goes when the process of the sync has ended.
      await waitUntil(() => !readdirSync(installation.folder).some((name) => name.startsWith('keelguard-source-')));
      isHeld = false;
      const writes = writesThrough(proxy);
      await addConfigMap(namespace, 'bare');
      const since = proxy.requests.length;
      await waitUntil(() => proxy.requests.slice(since).filter(({ path }) => path === LEASE).length >= 2);
      expect(writesThrough(proxy)).toEqual(writes);
      expect(writes.filter((write) => write.includes('robot-')).length).toBeLessThan(100);

      await freeLease();
      await expect.poll(reported(namespace)).toEqual(['bare']);
      await until(() => statusAt(cluster(), `${sources}/shop`), { Ready: { message: '100 objects in sync' } });
    });

    it('start a period again that none of them watched, and erase no hotfix of that time', async () => {
      const installation = await scratchInstallation(cluster());
      const first = await installation.lead();
      const fields = { validationPeriod: '4s', stableDeployment: 'stable' };
      const [flashed, fixed, bad] = await Promise.all([watching(fields), watching(fields), watching(fields)]);

      await first.stop();
      await flashed.stage.flash(flashed.pod);
      await fixed.stage.setImage('stable', 'web:hotfix');
      await bad.stage.label(bad.pod);
      await freeLease();
      const restart = Date.now();
      await installation.lead();

      await bad.reaches({ phase: 'Failed', startedAt: bad.startedAt });
      await flashed.reaches({ phase: 'Running', message: saying('started again, since the controller did not watch') });
      const { startedAt } = await flashed.reaches({ phase: 'Succeeded', lastGap: saying('did not watch') });
      expect(Date.parse(startedAt)).toBeGreaterThan(restart);
      expect(Date.now() - Date.parse(startedAt)).toBeGreaterThanOrEqual(4000);
      await fixed.reaches({ phase: 'Succeeded', Updated: { reason: 'StableChanged' } });
      expect(await fixed.imageOf('stable')).toBe('web:hotfix');
    });

    it('hand a period over in a rolling upgrade, but not to one that comes afterwards', async () => {
      const installation = await scratchInstallation(cluster());
      const first = await installation.lead();
      const { stage, change, reaches, startedAt, status } = await watching();
      const unwatched = await watching();
      let isBlind = true;
      const proxy = await scratchProxy(cluster(), ({ path }) =>
        isBlind && path.includes(`/${unwatched.stage.namespace}/pods`) ? { status: 403 } : undefined,
      );
      const second = await installation.start([], { server: proxy.url });
      const isWatched = ({ path, query }) => path.endsWith(`/${stage.namespace}/pods`) && query.has('watch');
      await expect.poll(() => proxy.requests.some(isWatched)).toBe(true);

      await first.stop('SIGTERM');
      await second.logged(/^leading$/);
      isBlind = false;
      await change({ validationPeriod: '1s' });

      await reaches({ phase: 'Succeeded', startedAt });
      expect((await status()).lastGap).toBeUndefined();
      await unwatched.reaches({ reason: 'Watching', lastGap: saying('did not watch') });
    });

    it('leave the Lease to one that can carry a period on, which knows an added pod from a slow one', async () => {
      const installation = await scratchInstallation(cluster());
      const first = await installation.lead();
      const { stage, change, reaches, startedAt } = await watching();
      await stage.scale('canary', 3);
      const pods = await stage.podsOf('canary', 'web:1', 3);
      const proxy = await scratchProxy(cluster());
      const blinding = await scratchProxy(cluster(), ({ path }) =>
        path.endsWith('/pods') ? { status: 403 } : undefined,
      );
      const [fit] = await Promise.all([proxy, blinding].map(({ url }) => installation.start([], { server: url })));
      await expect
        .poll(() => proxy.requests.some(({ path, query }) => path.endsWith('/pods') && query.has('watch')))
        .toBe(true);
      await change({ validationPeriod: '8s' });
      // To the second replica, the added pod then starts in the last half. It would take a jump of its clock for a freeze.
      await sleep(4500);
      await stage.setReady(pods);

      await first.stop('SIGTERM');

      await fit.logged(/^leading$/);
      await reaches({ phase: 'Succeeded', startedAt });
    });

    it('fail no canary for pods that got ready while the process was frozen', async () => {
      const installation = await scratchInstallation(cluster());
      const clock = installation.adjustableClock();
      const replica = await installation.lead();
      const { stage, watch, reaches, watches } = await canarySite(cluster());
      onTestFinished(() => cluster().api.request('DELETE', watches));
      const pods = await stage.deploy('canary', 0);
      await watch({ validationPeriod: '5s' });
      await reaches({ phase: 'Running' });

      replica.process.kill('SIGSTOP');
      await stage.setReady(pods);
      clock.skip(3000);
      replica.process.kill('SIGCONT');

      await reaches({ phase: 'Succeeded' });
    });

    it('pass no canary while its pods cannot be read, and then judge what they missed', async () => {
      let isCut = false;
      const proxy = await scratchProxy(cluster(), ({ path }) =>
        isCut && path.endsWith('/pods') ? { status: 403 } : undefined,
      );
      await (await scratchInstallation(cluster())).lead([], { server: proxy.url });
      const [good, flashed, labelled] = await Promise.all([watching(), watching(), watching()]);

      isCut = true;
      proxy.dropConnections();
      await flashed.stage.flash(flashed.pod);
      for (const { change } of [good, flashed]) await change({ validationPeriod: '1s' });
      await labelled.stage.label(labelled.canary);
      await labelled.reaches({ phase: 'Failed' });
      // The first watch to end by itself is a short one, which outlasts the period.
      for (const { stage } of [good, flashed])
        await waitUntil(() =>
          proxy.requests.some(
            ({ path, query, isAnswered }) => path === stage.deployments && query.has('watch') && isAnswered,
          ),
        );
      for (const { reaches } of [good, flashed])
        await reaches({ phase: 'Running', reason: 'ClusterUnreadable', message: saying('pods') });
      isCut = false;

      await good.reaches({ phase: 'Succeeded' });
      await flashed.reaches({ phase: 'Failed', reason: 'Invalidated' });
    });

    it('audit with neither their own CRDs nor the right to watch CRDs, and say why they are not ready', async () => {
      const { namespace } = await Stage.create(cluster());
      const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
      await installation.kubectl(['delete', 'crd', 'canarywatches.keelguard.dev', 'syncsources.keelguard.dev']);
      let refused = /customresourcedefinitions|leases/;
      const proxy = await scratchProxy(cluster(), ({ path }) => (refused.test(path) ? { status: 403 } : undefined));

      const replica = await installation.start([], { server: proxy.url });
      await expect
        .poll(() => replica.probe('/readyz'))
        .toEqual({
          status: 503,
          body: saying('cannot take part in the election'),
        });
      refused = /customresourcedefinitions/;
      await addConfigMap(namespace, 'bare');

      await expect.poll(reported(namespace)).toEqual(['bare']);
      await replica.logged(/does not serve CanaryWatch/);
    });

    it('start a period again when the API server has lost events of it', async () => {
      let isExpired = false;
      const proxy = await scratchProxy(cluster(), ({ path, query }) => {
        if (!isExpired || !path.endsWith('/pods') || !query.has('watch')) return undefined;
        isExpired = false;
        return { status: 410 };
      });
      await (await scratchInstallation(cluster())).lead([], { server: proxy.url });
      const { change, reaches, startedAt } = await watching();

      isExpired = true;
      proxy.dropConnections();

      const again = await reaches({
        phase: 'Running',
        message: saying('started again, since the API server lost events'),
      });
      await change({ validationPeriod: '1s' });
      await reaches({ phase: 'Succeeded', startedAt: again.startedAt, lastGap: 'the API server lost events' });
      expect(again.startedAt).not.toBe(startedAt);
    });

    it('carry on after the API server restarts', async () => {
      const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
      await installation.lead();
      const { stage, pod, reaches } = await watching();

      await cluster().restart();
      await addConfigMap(stage.namespace, 'bare');
      await stage.label(pod);

      await expect.poll(reported(stage.namespace)).toEqual(['bare']);
      await reaches({ phase: 'Failed', reason: 'Invalidated' });
    });
  },
  { controllers: true },
);
