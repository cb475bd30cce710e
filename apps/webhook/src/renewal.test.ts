import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSelfSigned } from '@keelguard/testkit';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { defineOverrides } from '@keelguard/testkit/webhook';
import { beforeAll, expect, it } from 'vitest';
import { keepSending, requiring, scratchInstallation, site } from '../test/support.js';

const SECRET = '/api/v1/namespaces/keelguard-system/secrets/keelguard-webhook-tls';
const SERVING = /^serving a certificate$/;
const FAILURES = 'keelguard_config_reloads_total{result="failure"}';

await describeCluster('while it runs', (cluster) => {
  beforeAll(() => defineOverrides(cluster()), 60_000);

  /** Each request is on a new connection, so the API server checks the certificate every time. */
  async function keepConnecting({ balancer }, labels = { team: 'a' }) {
    const { tryLabels } = await site(cluster());
    return keepSending(() => tryLabels(labels).finally(() => balancer.dropConnections()), 1);
  }

  it('replicas that start together share one certificate, and rotate it with no failed request', async () => {
    const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
    const replicas = await Promise.all([1, 2, 3].map(() => installation.start(['--cert-lifetime', '20s'])));
    const serials = async (count) =>
      new Set(await Promise.all(replicas.map(async (one) => (await one.logged(SERVING, count)).serial)));
    const stop = await keepConnecting(installation);

    const [first, second] = [await serials(1), await serials(2)];
    await cluster().api.request('DELETE', SECRET);
    const third = await serials(3);

    expect(await stop()).toEqual([201]);
    expect([first, second, third].map(({ size }) => size)).toEqual([1, 1, 1]);
    expect(new Set([...first, ...second, ...third]).size).toBe(3);
  });

  it('is not ready once a certificate that it cannot renew has expired', async () => {
    const installation = await scratchInstallation(cluster());
    const clock = installation.adjustableClock();
    const replica = await installation.start(['--cert-lifetime', '1h']);

    await cluster().api.patch(SECRET, { metadata: { labels: null } });
    expect(await replica.probe('/readyz')).toMatchObject({ status: 200 });
    clock.skip(3_600_000);

    await expect.poll(() => replica.probe('/readyz')).toEqual({ status: 503, body: 'the certificate has expired\n' });
  });

  it("mends a damaged Secret of its own, and leaves someone else's", async () => {
    const installation = await scratchInstallation(cluster());
    const replica = await installation.start();
    const data = { 'tls.key': btoa('damaged') };

    await cluster().api.patch(SECRET, { data });
    await replica.logged(SERVING, 2);
    await cluster().api.patch(SECRET, { data, metadata: { labels: null } });
    await replica.logged(/Keelguard did not make it/);

    expect((await cluster().api.get(SECRET)).data).toMatchObject(data);
  });

  it('supplied files are reloaded with no failed request, and never written', async () => {
    const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
    const make = () => createSelfSigned('CN=supplied', ['keelguard-webhook.keelguard-system.svc']);
    const [first, second] = [await make(), await make()];
    const [cert, key] = ['certificate', 'key'].map((name) => join(scratchFolder({ [name]: first[name] }), name));
    const replica = await installation.start(['--tls-cert', cert, '--tls-key', key]);
    const stop = await keepConnecting(installation);

    const stranger = await createSelfSigned('CN=supplied', ['elsewhere']);
    writeFileSync(cert, stranger.certificate);
    writeFileSync(key, stranger.key);
    await replica.logged(/its alternative names lack keelguard-webhook/);
    writeFileSync(cert, second.certificate);
    await expect.poll(() => replica.log.at(-1).msg).toMatch(/its key cannot be used/);
    writeFileSync(key, second.key);
    await replica.logged(SERVING, 2);

    expect(await replica.certificate()).toBe(second.certificate);
    expect(await stop()).toEqual([201]);
    expect(await (await site(cluster())).tryLabels({})).toBe(403);
    expect([cert, key].map((file) => readFileSync(file, 'utf8'))).toEqual([second.certificate, second.key]);
    expect(await cluster().api.request('GET', SECRET)).toMatchObject({ status: 404 });
  });

  it('a new config file takes effect with no failed request, and a bad one leaves the last good one', async () => {
    const installation = await scratchInstallation(cluster());
    const replica = await installation.start(['--config', 'keelguard.yaml']);
    const { tryLabels, create } = await site(cluster());
    await create('first', ['web']);
    const valid = keepSending(() => tryLabels({ team: 'a', tier: 'web' }));
    const rival = keepSending(async () => (await create('second', ['web'])).code);

    installation.mountConfig(requiring('ConfigMap'));
    await expect.poll(() => tryLabels({})).toBe(403);
    installation.mountConfig('labels:\n  requier: []\n');
    await replica.logged(/last good one stays: .*keelguard.yaml:2:3: .*requier/);
    rmSync(join(installation.folder, '..data'));
    await replica.logged(/last good one stays: .*no such file/);
    expect([
      await tryLabels({}),
      await replica.metric(FAILURES),
      await replica.metric('keelguard_config_current'),
    ]).toEqual([403, 2, 0]);
    installation.mountConfig(requiring('ConfigMap', 'tier'));
    await expect.poll(() => tryLabels({ team: 'a' })).toBe(403);

    expect([await valid(), await rival()]).toEqual([[201], [403]]);
    expect(await replica.metric('keelguard_config_current')).toBe(1);

    // A file that a shell is about to fill is empty too, so this one must stay so for a while.
    const emptied = performance.now();
    installation.mountConfig('');
    await replica.logged(/^the config was reloaded$/, 3);
    expect(performance.now() - emptied).toBeGreaterThan(5000);
  });

  it('a config that needs more rights waits for them', async () => {
    const installation = await scratchInstallation(cluster(), `rules: { fleet/*: ignore }\n${requiring('ConfigMap')}`);
    const replica = await installation.start();
    const { tryLabels, create } = await site(cluster());
    await create('first', ['web']);

    await installation.editConfig('rules: { references/service-account: warning }');
    await replica.logged(/last good one stays: the account may not .*list serviceaccounts/);
    expect([await tryLabels({}), await replica.metric(FAILURES)]).toEqual([403, 1]);

    await installation.kubectl(['auth', 'reconcile', '-f', '-'], installation.print());
    await expect.poll(async () => (await create('second', ['web'], '?dryRun=All')).code).toBe(403);
  });

  it('verdicts are right again after a restart of the API server', async () => {
    const installation = await scratchInstallation(cluster());
    const replica = await installation.start();
    const { create, remove } = await site(cluster());
    await create('kept', ['web']);
    await create('dropped', ['db']);
    const held = await replica.metric('keelguard_inventory_objects');
    const writes = () => replica.log.filter(({ msg }) => msg.startsWith('wrote the')).length;
    const writesBefore = writes();

    await cluster().restart();
    await remove('dropped');

    await expect.poll(() => replica.metric('keelguard_inventory_objects')).toBe(held - 1);
    expect([(await create('rival', ['web'])).code, (await create('heir', ['db'])).code]).toEqual([403, 201]);
    expect(writes()).toBe(writesBefore);
  });
});
