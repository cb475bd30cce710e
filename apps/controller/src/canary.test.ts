import { execFile, execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startProxy } from '@keelguard/testkit';
import {
  builtProgram,
  CONTROLLER_USER,
  ControllerInstallation,
  deployment,
  runCommandsIn,
  writesThrough,
} from '@keelguard/testkit/controller';
import { describeCluster, programsForTests, waitUntil } from '@keelguard/testkit/vitest';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { canarySite } from '../test/canary.js';
import { saying, statusAt, until } from '../test/support.js';

await describeCluster(
  'a CanaryWatch',
  (cluster) => {
    let installation = null;
    let proxy = null;
    /** By namespace, what decides the fate of its writes. */
    const saboteurs = new Map();
    beforeAll(async () => {
      proxy = await startProxy(cluster(), (request) =>
        request.method === 'PATCH' ? saboteurs.get(/stage-\d+/.exec(request.path)?.[0])?.(request) : undefined,
      );
      installation = await ControllerInstallation.create(cluster());
      await installation.lead([], { server: proxy.url });
    });
    afterAll(async () => {
      await installation?.remove();
      await proxy?.stop();
    });
    const writesTo = ({ stage }) => writesThrough(proxy).filter((write) => write.includes(`/${stage.namespace}/`));

    async function running(fields, ready = 2, granted = undefined) {
      const site = await canarySite(cluster(), granted);
      const pods = await site.stage.deploy('canary', ready);
      await cluster().api.create(
        site.stage.deployments,
        deployment('stable', { image: 'web:0', replicas: 1, labels: { role: 'stable' } }),
      );
      await site.watch({ stableDeployment: 'stable', ...fields });
      const { startedAt } = await site.reaches({ phase: 'Running' });
      return {
        ...site,
        startedAt,
        pods,
        pod: `${site.stage.pods}/${pods[0]}`,
        end: () => site.change({ validationPeriod: '1s' }),
      };
    }

    it.concurrent('succeeds after the period, and gives the stable Deployment the pod spec, once', async () => {
      const site = await running({ validationPeriod: '4s' });
      const before = await site.spec('stable');

      await site.reaches({ phase: 'Succeeded', Succeeded: { status: 'True' }, Updated: { reason: 'Promoted' } });

      expect(Date.now() - Date.parse(site.startedAt)).toBeGreaterThanOrEqual(4000);
      const { template } = await site.spec();
      expect(await site.spec('stable')).toEqual({ ...before, template: { ...before.template, spec: template.spec } });
      expect((await cluster().api.get(`${site.stage.deployments}/stable`)).metadata.labels).toEqual({ role: 'stable' });
      await until(site.events, ['Normal Watching', 'Normal PeriodPassed', 'Normal Promoted']);

      await site.stage.setImage('stable', 'web:rolled-back');
      await site.stage.label(site.canary);
      await site.change({ initialDelay: '1s' });
      await site.reaches({ phase: 'Succeeded', observedGeneration: 2 });
      expect([await site.imageOf('stable'), (await site.spec()).replicas]).toEqual(['web:rolled-back', 2]);
    });

    it.concurrent('fails for a label that a pod has for a moment, and holds the canary at zero', async () => {
      const site = await running();

      await site.stage.flash(site.pod);

      await site.reaches({
        phase: 'Failed',
        message: `Pod ${site.pods[0]} carries failed=true`,
        heldReplicas: 2,
        Failed: { status: 'True' },
        Updated: { reason: 'ScaledToZero' },
      });
      expect((await site.spec()).replicas).toBe(0);
      await cluster().api.patch(site.canary, { spec: { replicas: 5 } });
      await until(site.spec, { replicas: 0 });
      expect(await site.status()).toMatchObject({ phase: 'Failed', heldReplicas: 2 });
      expect(await site.imageOf('stable')).toBe('web:0');
      await until(site.events, ['Normal Watching', 'Warning Invalidated', 'Normal ScaledToZero']);
    });

    it.concurrent('fails for a write that both labels a pod and takes it out of the selector', async () => {
      const site = await running();

      await cluster().api.patch(site.pod, { metadata: { labels: { track: 'quarantine', failed: 'true' } } });

      await site.reaches({ phase: 'Failed', message: saying(site.pods[0]) });
    });

    it.concurrent('counts neither a stable pod, a look-alike, nor a pod of the last attempt', async () => {
      const site = await running();
      const { stage } = site;
      await stage.setImage('canary', 'web:2');
      const { startedAt } = await site.reaches({
        phase: 'Running',
        startedAt: expect.not.stringContaining(site.startedAt),
      });
      const { template } = await site.spec();

      await stage.label(site.pod);
      await stage.label(`${stage.pods}/${(await stage.podsOf('stable', 'web:0', 1))[0]}`);
      await stage.label(`${stage.deployments}/stable`);
      await cluster().api.create(stage.pods, {
        metadata: { name: 'look-alike', labels: { ...template.metadata.labels, failed: 'true' } },
        spec: { containers: [{ name: 'web', image: 'other' }] },
      });
      await site.end();

      // The old pods are ready, but they are no evidence either.
      await site.reaches({ phase: 'Failed', reason: 'NotReady', message: saying('0 of 2 replicas'), startedAt });
    });

    // Only ready pods are scaled away: one that leaves unready, and late, would be the reason instead.
    it.concurrent.each([
      ['one replica is not ready', 1, 2, '1 of 2 replicas'],
      ['it has no replicas', 2, 0, 'no replicas'],
    ])('fails at the end if %s', async (_, ready, replicas, message) => {
      const site = await running({}, ready);
      await cluster().api.patch(site.canary, { spec: { replicas } });

      await site.end();

      await site.reaches({ phase: 'Failed', reason: 'NotReady', message: saying(message) });
      expect(await site.imageOf('stable')).toBe('web:0');
    });

    it.concurrent('starts again with a new template, but not while the Deployment still has the label', async () => {
      const site = await running();
      await site.stage.label(site.canary);
      await site.reaches({
        phase: 'Failed',
        message: 'Deployment canary carries failed=true',
        Updated: { status: 'True' },
      });

      await site.stage.setImage('canary', 'web:2');
      const pending = await site.reaches({
        phase: 'Pending',
        reason: 'StillInvalidated',
        message: saying('failed=true'),
      });
      expect([pending.heldReplicas, pending.Updated, (await site.spec()).replicas]).toEqual([undefined, undefined, 2]);

      await site.stage.label(site.canary, null);
      await site.reaches({ phase: 'Running' });
      await site.stage.setReady(await site.stage.podsOf('canary', 'web:2'));
      await site.end();
      await site.reaches({ phase: 'Succeeded' });
      expect(await site.imageOf('stable')).toBe('web:2');
    });

    it.concurrent('keeps a failure when the label goes, and a count that comes with the new template', async () => {
      const site = await running();
      await site.stage.flash(site.canary);
      await site.reaches({ phase: 'Failed', Updated: { reason: 'ScaledToZero' } });

      await cluster().api.patch(site.canary, { spec: deployment('canary', { image: 'web:2', replicas: 3 }).spec });

      await site.reaches({ phase: 'Running' });
      expect((await site.spec()).replicas).toBe(3);
    });

    async function failed() {
      const site = await running();
      await site.stage.flash(site.pod);
      await site.reaches({ phase: 'Failed', Updated: { reason: 'ScaledToZero' } });
      return site;
    }

    it.concurrent('does not judge again a failed template that is rolled back to', async () => {
      const site = await failed();
      await site.stage.setImage('canary', 'web:2');
      await site.reaches({ phase: 'Running' });

      await site.stage.setImage('canary', 'web:1');

      await site.reaches({
        phase: 'Failed',
        reason: 'FailedBefore',
        heldReplicas: 2,
        Updated: { reason: 'ScaledToZero' },
      });
    });

    it.concurrent('fails a new template that brings a label which the last one did not have', async () => {
      const site = await failed();

      await cluster().api.patch(site.canary, deployment('canary', { image: 'web:2', labels: { failed: 'true' } }));

      await site.reaches({
        phase: 'Failed',
        message: 'Deployment canary carries failed=true',
        Updated: { reason: 'ScaledToZero' },
      });
    });

    it.concurrent('keeps the count through a mistyped name, noUpdate and a refused write', async () => {
      const site = await failed();
      await site.change({ canaryDeployment: 'canray' });
      await site.reaches({ reason: 'CanaryNotFound' });
      await site.change({ canaryDeployment: 'canary', noUpdate: true });
      await site.reaches({ phase: 'Failed', Updated: { reason: 'NoUpdate' } });
      await site.stage.setImage('canary', 'web:2');
      await site.reaches({ phase: 'Running', message: saying('unless it has replicas'), heldReplicas: 2 });

      saboteurs.set(site.stage.namespace, ({ path }) => (path.includes('/deployments/') ? { status: 403 } : undefined));
      await site.change({ noUpdate: false });
      await site.reaches({ Updated: { reason: 'UpdateFailed' } });
      saboteurs.delete(site.stage.namespace);

      await until(site.spec, { replicas: 2 });
    });

    it.concurrent('restores the count that was asked for after a failure with no replicas', async () => {
      const site = await running();
      await cluster().api.patch(site.canary, { spec: { replicas: 0 } });
      await site.end();
      await site.reaches({ phase: 'Failed', heldReplicas: 0 });

      await cluster().api.patch(site.canary, { spec: { replicas: 3 } });
      await site.reaches({ heldReplicas: 3 });
      await site.change({ validationPeriod: '1h' });
      await site.stage.setImage('canary', 'web:2');

      await site.reaches({ phase: 'Running' });
      expect((await site.spec()).replicas).toBe(3);
    });

    it.concurrent('has its success on record before it promotes, so that no later label undoes it', async () => {
      const site = await running();
      saboteurs.set(site.stage.namespace, ({ body }) =>
        body.includes('"phase":"Succeeded"') ? { status: 403 } : undefined,
      );
      await site.end();
      await until(() => site.imageOf('stable'), 'web:1');
      expect(await site.status()).toMatchObject({ phase: 'Running', reason: 'Promoting' });

      await site.stage.label(site.canary);
      saboteurs.delete(site.stage.namespace);

      await site.reaches({ phase: 'Succeeded', reason: 'PeriodPassed', Updated: { reason: 'Promoted' } });
    });

    it.concurrent('backs off from a write that is refused in other words each time', async () => {
      const site = await running();
      const refuse = ({ number }) => ({ status: 403, body: { kind: 'Status', message: `request ${number}` } });
      const tries = [];
      saboteurs.set(site.stage.namespace, (request) => {
        if (!request.path.includes('/deployments/')) return undefined;
        tries.unshift(performance.now());
        return refuse(request);
      });
      await site.end();
      await site.reaches({ Updated: { reason: 'UpdateFailed' } });

      await waitUntil(() => tries[0] - tries[1] > 1000);

      expect(tries.length).toBeLessThan(10);
    });

    it.concurrent('watches from the start where the namespace has another CanaryWatch', async () => {
      const site = await running();
      const path = `${site.watches}/second`;
      await cluster().api.create(site.watches, { ...site.manifest({ noUpdate: true }), metadata: { name: 'second' } });

      expect(await until(() => statusAt(cluster(), path), { phase: expect.any(String) })).toMatchObject({
        phase: 'Running',
      });
      await site.stage.flash(site.pod);
      await until(() => statusAt(cluster(), path), { phase: 'Failed' });
    });

    it.concurrent('starts no period for a template that a pause keeps from its pods', async () => {
      const site = await running();
      await cluster().api.patch(site.canary, { spec: { paused: true } });

      await site.stage.setImage('canary', 'web:2');

      await site.reaches({ phase: 'Pending', reason: 'Paused' });
      await cluster().api.patch(site.canary, { spec: { paused: false } });
      await site.reaches({ phase: 'Running' });
    });

    it.concurrent('holds a canary that fails right after one that was promoted', async () => {
      const site = await running();
      await site.end();
      await site.reaches({ Updated: { reason: 'Promoted' } });

      await cluster().api.patch(site.canary, deployment('canary', { image: 'web:2', labels: { failed: 'true' } }));

      await site.reaches({ phase: 'Failed', Updated: { reason: 'ScaledToZero' } });
    });

    it.concurrent('is Pending until the Deployment exists and the delay has passed, and looks at nothing meanwhile', async () => {
      const site = await canarySite(cluster());
      await site.watch({ initialDelay: '1h' });
      await site.reaches({ phase: 'Pending', reason: 'CanaryNotFound' });
      await site.stage.deploy('canary');
      await site.reaches({ phase: 'Pending', reason: 'InitialDelay' });
      await site.stage.flash(site.canary);

      const { metadata } = await cluster().api.get(`${site.watches}/web`);
      const delay = Math.ceil((Date.now() - Date.parse(metadata.creationTimestamp)) / 1000) + 2;
      await site.change({ initialDelay: `${delay}s`, validationPeriod: '1s' });

      const { startedAt } = await site.reaches({ phase: 'Succeeded' });
      expect(Date.parse(startedAt) - Date.parse(metadata.creationTimestamp)).toBeGreaterThanOrEqual(delay * 1000);
    });

    it.concurrent.each([[[]], [['example.com/keep']]])(
      'waits again if the Deployment is deleted with the finalizers %j',
      async (finalizers) => {
        const site = await running();
        await cluster().api.patch(site.canary, { metadata: { finalizers } });

        await cluster().api.request('DELETE', site.canary);

        expect((await site.reaches({ phase: 'Pending', reason: 'CanaryNotFound' })).startedAt).toBeUndefined();
      },
    );

    it.concurrent('only reports with noUpdate, and promotes once that is taken off', async () => {
      const [failing, passing] = [await running({ noUpdate: true }), await running({ noUpdate: true })];

      await failing.stage.flash(failing.pod);
      await passing.end();

      await failing.reaches({ phase: 'Failed', Updated: { status: 'False', reason: 'NoUpdate' } });
      await passing.reaches({ phase: 'Succeeded', Updated: { status: 'False', reason: 'NoUpdate' } });
      expect([(await failing.spec()).replicas, await passing.imageOf('stable')]).toEqual([2, 'web:0']);
      await passing.change({ noUpdate: false });
      await until(() => passing.imageOf('stable'), 'web:1');
    });

    it.concurrent('only reports on a Deployment that a sync source owns', async () => {
      const site = await canarySite(cluster());
      const input = [deployment('canary'), deployment('stable', { image: 'web:0' })]
        .map((one) => JSON.stringify(one))
        .join('\n');
      const args = ['sync', '-', '--source', 'shop', '-n', site.stage.namespace, '--kubeconfig', cluster().kubeconfig];
      execFileSync(process.execPath, [builtProgram('keelguard'), ...args], { input, cwd: installation.folder });
      await site.stage.setReady(await site.stage.podsOf('canary', 'web:1'));
      const Updated = { status: 'False', reason: 'OwnedBySyncSource', message: saying('"shop"') };

      await site.watch({ stableDeployment: 'stable', validationPeriod: '1s' });
      await site.reaches({ phase: 'Succeeded', Updated });
      await cluster().api.patch(site.canary, deployment('canary', { image: 'web:2', labels: { failed: 'true' } }));
      await site.reaches({ phase: 'Failed', Updated });

      expect([(await site.spec()).replicas, await site.imageOf('stable')]).toEqual([2, 'web:0']);
    });

    it.concurrent('says that the stable Deployment is missing, and does not overwrite one that comes later', async () => {
      const site = await running({ stableDeployment: 'late' });
      await site.end();
      await site.reaches({ phase: 'Succeeded', Updated: { status: 'False', reason: 'StableNotFound' } });

      await cluster().api.create(site.stage.deployments, deployment('late', { image: 'web:0', replicas: 0 }));

      await site.reaches({ phase: 'Succeeded', Updated: { status: 'False', reason: 'StableChanged' } });
      expect(await site.imageOf('late')).toBe('web:0');
    });

    it.concurrent('promotes to a stable Deployment that one apply creates just after it', async () => {
      const site = await canarySite(cluster());
      await site.stage.deploy('canary');
      await site.watch({ stableDeployment: 'stable', validationPeriod: '1s' });
      await site.reaches({ phase: 'Pending' });

      await cluster().api.create(site.stage.deployments, deployment('stable', { image: 'web:0' }));

      await site.reaches({ Updated: { reason: 'Promoted' } });
    });

    it.concurrent('fails for a restart in the last half, though the pod is ready', async () => {
      const site = await running({ validationPeriod: '6s' });

      const verdict = await site.crashLoop(site.pods[0], async () => (await site.status()).phase !== 'Running');

      expect(verdict).toMatchObject({ phase: 'Failed', reason: 'NotReady', message: saying('container restart') });
      expect(Date.now() - Date.parse(site.startedAt)).toBeGreaterThan(3000);
      expect(await site.imageOf('stable')).toBe('web:0');
    });

    it.concurrent('says that it extends the period for a pod that scaling adds', async () => {
      const site = await running({ validationPeriod: '6s' });
      await site.stage.scale('canary', 3);
      await site.reaches({ phase: 'Running', message: saying('the period is extended') });
      // In real time: the controller takes a jump of its clock for a frozen process.
      await sleep(Date.parse(site.startedAt) + 5000 - Date.now());

      await site.stage.setReady(await site.stage.podsOf('canary', 'web:1', 3));

      await site.reaches({ phase: 'Succeeded', message: saying('3 of 3'), startedAt: site.startedAt });
    });

    it.concurrent('erases no hotfix, until the canary is judged again', async () => {
      const site = await running();
      await site.stage.setImage('stable', 'web:hotfix');
      const Updated = { status: 'False', reason: 'StableChanged' };
      await site.reaches({ phase: 'Running', Updated });

      await site.end();

      await site.reaches({ phase: 'Succeeded', Updated });
      expect(await site.imageOf('stable')).toBe('web:hotfix');
      await site.change({ validationPeriod: '1h' });
      await site.stage.setImage('canary', 'web:2');
      await site.reaches({ phase: 'Running' });
      await site.stage.setReady(await site.stage.podsOf('canary', 'web:2'));
      await site.end();
      await until(() => site.imageOf('stable'), 'web:2');
    });

    async function recreate({ stage, canary }) {
      const old = await stage.podsOf('canary', 'web:1');
      await cluster().api.request('DELETE', canary);
      await until(
        async () =>
          (await cluster().api.get(`${stage.pods}?labelSelector=track=canary`)).items.filter(({ metadata }) =>
            old.includes(metadata.name),
          ).length,
        0,
      );
      await stage.deploy('canary');
    }

    it.concurrent.each([
      ['a selector is mistyped', { labelWatch: { podInvalidationLabels: { matchLabels: { failed: 'not ok' } } } }],
      ["the canary's name is mistyped", { canaryDeployment: 'absent' }],
    ])('erases no hotfix after %s, and mended', async (_, mistake) => {
      const site = await running();
      await site.stage.setImage('stable', 'web:hotfix');
      await site.change(mistake);
      await site.reaches({ phase: 'Pending' });

      await site.change(site.manifest({ validationPeriod: '1s' }).spec);

      await site.reaches({ phase: 'Succeeded', Updated: { reason: 'StableChanged' } });
      expect(await site.imageOf('stable')).toBe('web:hotfix');
    });

    it.concurrent('judges a Deployment that is made again, and erases no hotfix that followed its promotion', async () => {
      const site = await running();
      await site.end();
      await site.reaches({ Updated: { reason: 'Promoted' } });
      await site.stage.setImage('stable', 'web:hotfix');
      await site.change({ validationPeriod: '1h' });

      await recreate(site);

      expect((await site.reaches({ phase: 'Running' })).passed).toBeUndefined();
      await site.end();
      await site.reaches({ phase: 'Succeeded', Updated: { reason: 'StableChanged' } });
      expect(await site.imageOf('stable')).toBe('web:hotfix');
    });

    it.concurrent.each([
      ['carries failed=true', ({ stage, pod }) => stage.label(pod)],
      [
        'had restarted',
        ({ stage, pods }) => stage.setRestarts(pods[0], 37).then(() => stage.setReady([pods[0]], false)),
      ],
      ['none of its pods', ({ stage, pods }) => stage.setReady(pods, false)],
    ])('holds a promotion that had to wait, and says "%s"', async (symptom, decline) => {
      const site = await running({ noUpdate: true });
      await site.end();
      await site.reaches({ Updated: { reason: 'NoUpdate' } });
      await decline(site);

      await site.change({ noUpdate: false });

      await site.reaches({ Updated: { reason: 'CanaryUnhealthy', message: saying(symptom) } });
      expect(await site.imageOf('stable')).toBe('web:0');
    });

    it.concurrent('erases no hotfix while a promotion waits, and takes scaling for none', async () => {
      const [fixed, scaled] = await Promise.all([running({ noUpdate: true }), running({ noUpdate: true })]);
      for (const site of [fixed, scaled]) await site.end();
      for (const site of [fixed, scaled]) await site.reaches({ Updated: { reason: 'NoUpdate' } });
      await fixed.stage.setImage('stable', 'web:hotfix');
      for (const replicas of [2, 3]) await scaled.stage.scale('stable', replicas);

      for (const site of [fixed, scaled]) await site.change({ noUpdate: false });

      await fixed.reaches({ Updated: { reason: 'StableChanged' } });
      await scaled.reaches({ Updated: { reason: 'Promoted' } });
      expect(await fixed.imageOf('stable')).toBe('web:hotfix');
    });

    it.concurrent('does not promote again over a roll-back of a promotion that it could not record', async () => {
      const site = await running();
      saboteurs.set(site.stage.namespace, ({ body }) => (body.includes('"Promoted"') ? { status: 403 } : undefined));
      await site.end();
      await until(() => site.imageOf('stable'), 'web:1');

      await site.stage.setImage('stable', 'web:0');

      await site.reaches({ phase: 'Succeeded', Updated: { reason: 'StableChanged' } });
      expect(await site.imageOf('stable')).toBe('web:0');
    });

    it.concurrent('goes by the times of writes where the status has no record of the stable Deployment', async () => {
      const site = await running({ stableDeployment: undefined });
      await site.end();
      await site.reaches({ phase: 'Succeeded' });
      await cluster().api.create(site.stage.deployments, deployment('late', { image: 'web:0' }));
      await site.stage.setImage('late', 'web:hotfix');

      await site.change({ stableDeployment: 'late' });
      await site.reaches({ Updated: { reason: 'StableChanged' } });
      await site.change({ stableDeployment: 'stable' });

      await site.reaches({ Updated: { reason: 'Promoted' } });
      expect([await site.imageOf('late'), await site.imageOf('stable')]).toEqual(['web:hotfix', 'web:1']);
    });

    it.concurrent("only reports until the namespace's admin has run the commands in its condition", async () => {
      const [failing, passing] = await Promise.all([running({}, 2, []), running({}, 2, [])]);
      const NotPermitted = { status: 'False', reason: 'NotPermitted', message: saying('kubectl create role') };
      const conditions = await Promise.all(
        [failing, passing].map((site) => site.reaches({ phase: 'Running', Permitted: NotPermitted })),
      );
      await failing.stage.flash(failing.pod);
      await passing.end();
      const { heldReplicas } = await failing.reaches({ phase: 'Failed', Updated: NotPermitted });
      await passing.reaches({ phase: 'Succeeded', Updated: NotPermitted });
      expect([heldReplicas, (await failing.spec()).replicas, await passing.imageOf('stable')]).toEqual([
        undefined,
        2,
        'web:0',
      ]);

      for (const [index, { stage }] of [failing, passing].entries())
        await runCommandsIn(cluster(), conditions[index].Permitted.message, stage.namespace);

      await failing.reaches({ heldReplicas: 2, Permitted: { status: 'True' }, Updated: { reason: 'ScaledToZero' } });
      await passing.reaches({ Updated: { reason: 'Promoted' } });
      expect([(await failing.spec()).replicas, await passing.imageOf('stable')]).toEqual([0, 'web:1']);
    });

    it.concurrent('copies no pod spec from a Deployment that is not granted into one that is', async () => {
      const site = await running({ validationPeriod: '2s' }, 2, ['stable']);

      const { Updated } = await site.reaches({ phase: 'Succeeded', Updated: { reason: 'NotPermitted' } });

      expect(Updated.message.match(/--resource-name=\w+/g)).toEqual(['--resource-name=canary']);
      expect(await site.imageOf('stable')).toBe('web:0');
    });

    it.concurrent('does not fail a new template for replicas that it may no longer give back', async () => {
      const site = await failed();
      const bindings = `/apis/rbac.authorization.k8s.io/v1/namespaces/${site.stage.namespace}/rolebindings`;
      await cluster().api.request('DELETE', bindings);
      const canI = ['auth', 'can-i', 'patch', 'deployment/canary', '-n', site.stage.namespace, '--as', CONTROLLER_USER];
      await until(() => cluster().kubectl(canI), { stdout: 'no\n' });
      await site.change({ validationPeriod: '0s' });

      await site.stage.setImage('canary', 'web:2');

      const { message } = await site.reaches({ phase: 'Pending', reason: 'NotPermitted', heldReplicas: 2 });
      await site.change({ validationPeriod: '1h' });
      await runCommandsIn(cluster(), message, site.stage.namespace);
      await site.reaches({ phase: 'Running' });
      expect((await site.spec()).replicas).toBe(2);
    });

    it.concurrent('records no count for a canary that it was refused to scale', async () => {
      const site = await running();
      saboteurs.set(site.stage.namespace, ({ path }) => (path.includes('/deployments/') ? { status: 403 } : undefined));

      await site.stage.flash(site.pod);

      await until(async () => {
        const { Updated, heldReplicas = 'none' } = await site.status();
        return [Updated?.reason, heldReplicas];
      }, ['UpdateFailed', 'none']);
    });

    /** Runs the manual's commands in a shell, or only the last of them. Tells whether they succeed. */
    async function waitAsDocumented({ stage }, timeout, { onlyLast = false, server = cluster().api.url } = {}) {
      const manual = readFileSync(new URL('../../../docs/canary.md', import.meta.url), 'utf8');
      const [, first, last] = /```sh\n(kubectl rollout status.*\n)([^`]*)```/.exec(manual);
      const script = `${onlyLast ? '' : first}${last}`.replaceAll('web-canary', 'canary').replace('35m', timeout);
      const env = {
        HOME: installation.folder,
        PATH: dirname((await programsForTests()).kubectl),
        KUBECONFIG: cluster().kubeconfigWith({ namespace: stage.namespace, cluster: { server } }),
      };
      return new Promise((resolve) =>
        execFile('/bin/sh', ['-c', script], { env }, (error, _, stderr) => resolve(error ? stderr.trim() : 'passes')),
      );
    }

    it.concurrent("lets the manual's kubectl wait pass only on the verdict for the present template", async ({
      onTestFinished,
    }) => {
      const site = await running();
      const { stage } = site;
      // kubectl sends no token without TLS.
      const observer = await startProxy(cluster(), ({ headers }) => {
        headers.authorization = `Bearer ${cluster().api.token}`;
      });
      onTestFinished(() => observer.stop());
      const waiting = waitAsDocumented(site, '60s', { server: observer.url });
      await waitUntil(() =>
        observer.requests.some(({ path, query }) => path.endsWith('/canarywatches') && query.has('watch')),
      );
      await stage.scale('canary', 1);
      await site.end();
      expect(await waiting).toBe('passes');
      await site.reaches({ phase: 'Succeeded', revision: '1' });
      // From here on the status is as stale as that of a controller which is down.
      saboteurs.set(stage.namespace, () => ({ status: 403 }));
      const isRefused = async (options) => expect(await waitAsDocumented(site, '1s', options)).toContain('timed out');

      // A pause keeps the last revision on the Deployment, as every apply does for a moment.
      await cluster().api.patch(site.canary, {
        spec: { ...deployment('canary', { image: 'web:2' }).spec, paused: true },
      });
      await isRefused({ onlyLast: true });
      await cluster().api.request('DELETE', site.canary);
      await cluster().api.create(stage.deployments, deployment('canary', { image: 'web:3' }));
      await stage.setReady(await stage.podsOf('canary', 'web:3'));
      await isRefused();
      expect(await site.status()).toMatchObject({ phase: 'Succeeded', revision: '1' });
    });

    it.concurrent('shows the revision of the template that it judges, also after a roll-back', async () => {
      const site = await running();
      await site.reaches({ revision: '1' });
      await site.stage.setImage('canary', 'web:2');
      await site.reaches({ phase: 'Running', revision: '2' });

      await cluster().kubectl(['rollout', 'undo', 'deployment/canary', '-n', site.stage.namespace]);

      const waiting = waitAsDocumented(site, '60s');
      await site.reaches({ phase: 'Running', revision: '3' });
      await site.end();
      expect(await waiting).toBe('passes');
    });

    it.concurrent.each([
      [{ labelWatch: { podInvalidationLabels: { matchLabels: {} } } }, 'podInvalidationLabels: the selector is empty'],
      [{ labelWatch: { podInvalidationLabels: { matchLabels: { 'a b': 'c' } } } }, '"a b"'],
      [{ stableDeployment: 'canary' }, 'spec.stableDeployment is the canary itself'],
      [{ validationPeriod: '999999999h999999999h999999999h' }, 'spec.validationPeriod'],
    ])('refuses %j in its status, and changes nothing', async (fields, message) => {
      const site = await canarySite(cluster());
      await cluster().api.create(site.stage.deployments, deployment('canary', { replicas: 1 }));

      await site.watch({ validationPeriod: '0s', ...fields });

      await site.reaches({ phase: 'Pending', reason: 'InvalidSpec', message: saying(message) });
      await until(site.events, ['Warning InvalidSpec']);
      expect((await site.spec()).replicas).toBe(1);
    });

    it.concurrent.each([
      [{ labelWatch: {} }, 'spec.labelWatch'],
      [{ labelWatch: { podInvalidationLabels: {} } }, 'spec.labelWatch.podInvalidationLabels'],
      [{ validationPeriod: '15 minutes' }, 'spec.validationPeriod'],
    ])('is refused by the server with %j', async (fields, field) => {
      const site = await canarySite(cluster());

      await expect(site.watch(fields)).rejects.toThrow(`"field":"${field}"`);
    });

    it('writes nothing while nothing changes, and shows its phase in kubectl', async () => {
      const site = await running();
      await until(site.events, ['Normal Watching']);
      const before = writesTo(site);

      const since = proxy.requests.length;
      await cluster().api.patch(site.canary, { metadata: { labels: { note: 'harmless' } } });
      await waitUntil(() => proxy.requests.slice(since).some(({ path }) => path === `${site.watches}/web`));
      await until(() => installation.replicas[0].metric('keelguard_queue_depth'), 0);

      expect(writesTo(site)).toEqual(before);
      expect((await cluster().kubectl(['get', 'canarywatch', '-n', site.stage.namespace])).stdout).toMatch(
        /web +canary +stable +Running +1 /,
      );
    });
  },
  { controllers: true },
);
