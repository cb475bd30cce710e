import { setTimeout as sleep } from 'node:timers/promises';
import { createAccount, startProxy } from '@keelguard/testkit';
import { deployment, Stage } from '@keelguard/testkit/controller';
import { adjustableClock, describeCluster, waitUntil } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { keelguard } from '../../test/support.js';

const BOTH = ['--pod-invalidation', 'failed=true', '--deployment-invalidation', 'failed=true'];

describe('keelguard canary', () => {
  it.each([
    [['--for', '1m'], 'give --pod-invalidation, --deployment-invalidation or both'],
    [['--for', '1m', '--pod-invalidation', ''], '--pod-invalidation: the selector is empty'],
    [['--for', '1m', '--deployment-invalidation', 'a in'], '--deployment-invalidation: invalid selector'],
    [['--for', '1m', ...BOTH, '--pod-invalidation', 'other'], '--pod-invalidation is given twice'],
    [['--for', '10', ...BOTH], '--for: "10" is not a duration'],
    [BOTH, "required option '--for"],
    [['--for', '1m', ...BOTH], 'kubeconfig'],
  ])('refuses %j', async (args, message) => {
    expect(await keelguard(['canary', 'web', ...args])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

await describeCluster(
  'keelguard canary, on a cluster',
  (cluster) => {
    /** Runs it as an account that can only read, and waits until it has looked. */
    async function gate(
      { onTestFinished },
      { period = '1h', ready = 2, args = [], name = 'canary', before, intercept } = {},
    ) {
      const stage = await Stage.create(cluster());
      const [pods] = await Promise.all([stage.deploy('canary', ready), stage.deploy('stable')]);
      const grants = [{ verbs: ['get', 'list', 'watch'], resources: ['deployments', 'replicasets', 'pods'] }];
      const { token } = await createAccount(cluster(), stage.namespace, 'pipeline', grants);
      const proxy = await startProxy(cluster(), intercept);
      onTestFinished(() => proxy.stop());
      const kubeconfig = cluster().kubeconfigWith({
        user: { token },
        cluster: { server: proxy.url },
        namespace: stage.namespace,
      });
      const site = { stage, pods, proxy, pod: `${stage.pods}/${pods[0]}`, canary: `${stage.deployments}/canary` };
      await before?.(site);
      const started = Date.now();
      const result = keelguard(['canary', name, '--for', period, ...BOTH, '--kubeconfig', kubeconfig, ...args]);
      const watches = () => proxy.requests.filter(({ query }) => query.has('watch')).length;
      return {
        ...site,
        result,
        started,
        watching: () => waitUntil(() => watches() >= 3),
      };
    }

    it.concurrent('exits 0 when the period has passed, whatever other pods carry, and changes nothing', async (test) => {
      const before = async ({ stage }) => stage.label(`${stage.pods}/${(await stage.podsOf('stable', 'web:1'))[0]}`);
      const { result, started, proxy } = await gate(test, { period: '2s', name: 'deployment.apps/canary', before });

      expect(await result).toEqual({
        status: 0,
        stdout: expect.stringMatching(/^Succeeded: .*2 of 2 replicas ready through the last half/),
        stderr: '',
      });
      expect(Date.now() - started).toBeGreaterThanOrEqual(2000);
      expect(proxy.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
    });

    it.concurrent('exits 1 as soon as a pod has the label, even for a moment, and names both', async (test) => {
      const { result, watching, stage, pod, pods } = await gate(test, { args: ['-o', 'json'] });
      await watching();

      await stage.flash(pod);

      const { status, stdout } = await result;
      expect(status).toBe(1);
      expect(JSON.parse(stdout)).toEqual({
        namespace: stage.namespace,
        deployment: 'canary',
        phase: 'Failed',
        reason: 'Invalidated',
        message: `Pod ${pods[0]} carries failed=true`,
        invalidations: [{ kind: 'Pod', name: pods[0], selector: 'failed=true', labels: { failed: 'true' } }],
      });
    });

    it.concurrent('judges a label that came and went while its connection was down', async (test) => {
      let isCut = false;
      const { result, watching, stage, canary, proxy } = await gate(test, {
        intercept: () => (isCut ? 'cut' : undefined),
      });
      await watching();

      isCut = true;
      proxy.dropConnections();
      await stage.flash(canary);
      const since = proxy.requests.length;
      await waitUntil(() => proxy.requests.slice(since).filter(({ path }) => path.endsWith('/pods')).length >= 3);
      isCut = false;

      expect(await result).toMatchObject({
        status: 1,
        stdout: 'Failed: Deployment canary carries failed=true.\n',
        stderr: expect.stringContaining('warning: cannot watch'),
      });
    });

    it.concurrent('does not count a pod of the last attempt, as a failure or as evidence', async (test) => {
      const before = async ({ stage, pod }) => {
        await stage.label(pod);
        await stage.setImage('canary', 'web:2');
      };
      const { result } = await gate(test, { period: '1s', before });

      expect(await result).toMatchObject({ status: 1, stdout: expect.stringContaining('0 of 2 replicas ready') });
    });

    it.concurrent.for([
      ['gets another template', ({ stage }) => stage.setImage('canary', 'web:2')],
      ['is deleted', ({ canary }) => cluster().api.request('DELETE', canary)],
    ])('exits 1 if the Deployment %s', async ([, change], test) => {
      const site = await gate(test);
      await site.watching();

      await change(site);

      expect(await site.result).toMatchObject({ status: 1, stdout: expect.stringContaining('during the period') });
    });

    const PERIOD_MS = 8000;
    // These stories keep to real time, since a gate takes a jump of its clock for a frozen process, and excuses the pods.
    const lastHalf = () => sleep(PERIOD_MS * 0.6);
    const newPods = async ({ stage, pods }, wanted) =>
      (await stage.podsOf('canary', 'web:1', wanted)).filter((pod) => !pods.includes(pod));
    async function blip({ stage, pods }) {
      await stage.setReady([pods[0]], false);
      await stage.setReady([pods[0]]);
    }

    /** Plays each story on a gate of its own, all at once. Gives the results by name. */
    async function play(test, stories) {
      const sites = await Promise.all(
        Object.entries(stories).map(async ([name, { story, ...options }]) => {
          const site = await gate(test, { period: `${PERIOD_MS}ms`, ...options });
          await site.watching();
          const done = await story(site);
          const result = await site.result;
          return [name, { ...result, afterStoryMs: Date.now() - done }];
        }),
      );
      return Object.fromEntries(sites);
    }

    it.concurrent('exits 1 unless every replica is ready, with no restart, through the last half', async (test) => {
      const results = await play(test, {
        crashLoop: {
          ready: 1,
          async story({ stage, pods }) {
            await lastHalf();
            await stage.setRestarts(pods[1], 37);
            await stage.setReady([pods[1]]);
          },
        },
        readyLate: { ready: 1, story: ({ stage, pods }) => lastHalf().then(() => stage.setReady([pods[1]])) },
        blip: { story: (site) => lastHalf().then(() => blip(site)) },
        scaledAway: {
          ready: 1,
          story: ({ stage }) => lastHalf().then(() => stage.scale('canary', 1)),
        },
        addedNeverReady: { story: ({ stage }) => lastHalf().then(() => stage.scale('canary', 3)) },
      });

      const failing = (text) => ({ status: 1, stdout: expect.stringContaining(text) });
      expect(results).toMatchObject({
        crashLoop: failing('had a container restart in the last half'),
        readyLate: failing('was not ready in the last half'),
        blip: failing('was not ready in the last half'),
        scaledAway: failing('was not ready in the last half'),
        addedNeverReady: failing('2 of 3 replicas ready for half a period, though the period was extended'),
      });
    });

    it.concurrent('exits 0 after trouble in the first half, and waits for pods that come later', async (test) => {
      const joining = (change, wanted) => async (site) => {
        await sleep(PERIOD_MS * 0.85);
        await change(site);
        const pods = await newPods(site, wanted);
        const now = Date.now();
        await site.stage.setReady(pods);
        return now;
      };
      const results = await play(test, {
        slowStart: {
          ready: 1,
          async story(site) {
            await site.stage.setRestarts(site.pods[1], 2);
            await site.stage.setReady([site.pods[1]]);
            await blip(site);
          },
        },
        scaledDown: { story: ({ stage }) => lastHalf().then(() => stage.scale('canary', 1)) },
        scaledUp: { story: joining(({ stage }) => stage.scale('canary', 3), 3) },
        evicted: { story: joining(({ stage, pods }) => stage.evict(pods[0]), 2) },
      });

      expect(Object.values(results)).toMatchObject(Array(4).fill({ status: 0, stderr: '' }));
      for (const { afterStoryMs } of [results.scaledUp, results.evicted])
        expect(afterStoryMs).toBeGreaterThanOrEqual(PERIOD_MS / 2);
    });

    it.concurrent('gives up after three gaps', async (test) => {
      const intercept = ({ path, query }) =>
        path.endsWith('/pods') && query.has('watch') ? { status: 410 } : undefined;
      const { result } = await gate(test, { period: '10s', intercept });

      expect(await result).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining('lost events 3 times'),
      });
    });

    it('gives no verdict if the cluster cannot be read at the end', async (test) => {
      const clock = adjustableClock();
      let isCut = false;
      const { result, watching, proxy } = await gate(test, {
        period: '10s',
        intercept: ({ path }) => (isCut && path.endsWith('/pods') ? { status: 503 } : undefined),
      });
      await watching();

      isCut = true;
      proxy.dropConnections();
      clock.skip(10_000);
      const since = proxy.requests.length;
      // All but the pods are then known up to the end of the period.
      for (const plural of ['/deployments', '/replicasets'])
        await waitUntil(() =>
          proxy.requests.slice(since).some(({ path, isAnswered }) => path.endsWith(plural) && isAnswered),
        );
      clock.skip(20_000);

      expect(await result).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringMatching(/there is no verdict.*cannot watch pods/),
      });
    });

    it.concurrent('exits 2 if it cannot start, unless the Deployment has the label already', async (test) => {
      const intercept = ({ path }) => (path.endsWith('/pods') ? { status: 403 } : undefined);
      const gates = await Promise.all([
        gate(test, { name: 'absent' }),
        gate(test, { intercept }),
        gate(test, {
          before: ({ canary }) =>
            cluster().api.patch(canary, { spec: { ...deployment('canary', { image: 'web:2' }).spec, paused: true } }),
        }),
        gate(test, { intercept, before: ({ stage, canary }) => stage.label(canary) }),
      ]);

      expect(await Promise.all(gates.map(({ result }) => result))).toMatchObject([
        { status: 2, stderr: expect.stringContaining('has no Deployment named absent') },
        { status: 2, stderr: expect.stringContaining('cannot watch pods') },
        { status: 2, stderr: expect.stringContaining('is paused') },
        { status: 1 },
      ]);
    });

    it('starts the period again, once, when a restart of the API server loses events', async (test) => {
      let isCut = false;
      const { result, watching, stage, pod, proxy } = await gate(test, {
        period: '4s',
        intercept: () => (isCut ? 'cut' : undefined),
      });
      await watching();
      isCut = true;
      proxy.dropConnections();
      await stage.flash(pod);

      await cluster().restart();
      const back = Date.now();
      isCut = false;

      const { status, stderr } = await result;
      expect([status, stderr.match(/the period starts again.*/g)]).toEqual([
        0,
        ['the period starts again, since the API server lost events'],
      ]);
      expect(Date.now() - back).toBeGreaterThanOrEqual(4000);
    });
  },
  { controllers: true },
);
