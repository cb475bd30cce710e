import { setTimeout as sleep } from 'node:timers/promises';
import { boundPolicy, streamOf } from '@keelguard/testkit';
import { runCommandsIn } from '@keelguard/testkit/controller';
import { describeCluster, scratchProxy, waitUntil } from '@keelguard/testkit/vitest';
import { defineKind, defineOverrides } from '@keelguard/testkit/webhook';
import { beforeAll, expect, it } from 'vitest';
import { admit, keepSending, scratchInstallation, site } from '../test/support.js';

const OFF = 'rules: { fleet/*: ignore }';
const RELOADED = /^the config was reloaded$/;
const CONFIG_MAP = /^apiVersion: v1\nkind: ConfigMap\n.*?^---\n/ms;
const ACCOUNT = 'system:serviceaccount:keelguard-system:keelguard-webhook';
/** Each object of those kinds claims the value of its label `key`. */
const claiming = (kind) => ({
  'keys.mjs': `const claims = ({ metadata }) => (metadata.labels?.key ? [{ key: metadata.labels.key, field: [] }] : []);
export default [{ id: 'team/keys', severity: 'error', checks: [${JSON.stringify(kind)}], claims }];`,
});
const SERVICES = claiming({ group: '', kind: 'Service' });
const keyed = (name, key, type = { apiVersion: 'v1', kind: 'Service', spec: { clusterIP: 'None' } }) => ({
  ...type,
  metadata: { name, labels: { key } },
});

await describeCluster('an upgrade whose ConfigMap reaches no volume', (cluster) => {
  beforeAll(() => defineOverrides(cluster()));

  /** Applies all that is printed but the ConfigMap, until the account may no longer list that. Gives the way to apply the rest. */
  async function applyRights(installation, config, resource) {
    installation.mountConfig(config);
    const printed = installation.print();
    await installation.applyText(printed.replace(CONFIG_MAP, ''));
    await expect
      .poll(async () => (await cluster().kubectl(['auth', 'can-i', 'list', resource, '-A', '--as', ACCOUNT])).stdout)
      .toMatch(/^no/);
    return () => installation.applyText(printed.match(CONFIG_MAP)[0]);
  }

  it('fails no request as a rule that claims is turned off, and on again', async () => {
    const installation = await scratchInstallation(cluster());
    const replicas = await Promise.all([installation.start(), installation.start()]);
    const { create, remove } = await site(cluster());
    let count = 0;
    const valid = keepSending(async () => {
      const name = `new-${++count}`;
      const { code } = await create(name, [name]);
      // A namespace may have only so many.
      await remove(name);
      return code;
    });
    const pair = async (target) =>
      (await Promise.all(['a', 'b'].map((side) => create(`${target}-${side}`, [target]))))
        .map(({ code }) => code)
        .sort();

    await installation.applyUnmounted(OFF);
    await Promise.all(replicas.map((replica) => replica.logged(RELOADED)));
    expect(await pair('off')).toEqual([201, 201]);

    await installation.applyUnmounted('');
    await Promise.all(replicas.map((replica) => replica.logged(RELOADED, 2)));
    await expect.poll(async () => (await create('rival', ['off'], '?dryRun=All')).code).toBe(403);
    expect(await pair('on')).toEqual([201, 403]);
    expect(await valid()).toEqual([201]);
  });

  it('fails no request to a replica that reads a file, while a default rule is on only there', async () => {
    const installation = await scratchInstallation(cluster());
    await installation.start(['--config', 'keelguard.yaml']);
    const { create } = await site(cluster());

    await installation.applyUnmounted(OFF);

    expect(await create('first', ['web'])).toMatchObject({ code: 201 });
    expect(await create('rival', ['web'])).toMatchObject({ code: 403 });
  });

  it('refuses nothing as a stamp and a requirement of its label come, and go', async () => {
    const installation = await scratchInstallation(cluster());
    const { tryLabels } = await site(cluster());
    let answered = 0;
    // Many requests meet each state in which only the mutating configuration is behind.
    const proxy = await scratchProxy(cluster(), async ({ method, path }) => {
      if (answered === 0 || method === 'GET' || !path.includes('/mutatingwebhookconfigurations')) return;
      // The write takes longer than the two seconds that the other replicas get.
      await sleep(2500);
      const enough = answered + 20;
      await waitUntil(() => answered >= enough);
    });
    const replica = await installation.start([], { server: proxy.url });
    const statuses = keepSending(() => tryLabels({}).finally(() => answered++));

    await installation.applyUnmounted(
      'labels: { require: [{ selector: app.kubernetes.io/instance }], stamp: [{ app: a }] }',
    );
    await replica.logged(RELOADED);
    const unstamped = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a', namespace: 'default' } };
    expect(await admit(replica, unstamped)).toMatchObject({ allowed: false });
    await installation.applyUnmounted('');
    await replica.logged(RELOADED, 2);

    expect(await statuses()).toEqual([201]);
  });

  it('holds what needs a lost right until the config comes, and does not wait for the next inventory', async () => {
    const frozen = boundPolicy('frozen', 'false', {
      binding: { matchResources: { namespaceSelector: { matchLabels: { frozen: 'true' } } } },
    });
    const installation = await scratchInstallation(
      cluster(),
      '{ policies: [policies.yaml], plugins: [keys.mjs] }',
      [],
      {
        ...SERVICES,
        'policies.yaml': streamOf(frozen),
      },
    );
    const proxy = await scratchProxy(cluster(), ({ path }) => (path.endsWith('/serviceaccounts') ? 'cut' : undefined));
    const replica = await installation.start([], { server: proxy.url });
    const { kubectl, namespace } = await site(cluster());
    await kubectl('create -f -', keyed('first', 'web'));
    const second = keyed('second', 'db');
    const applyConfig = await applyRights(installation, 'rules: { references/service-account: error }', 'services');
    const seen = proxy.requests.length;
    const hasAsked = (plural) =>
      proxy.requests.slice(seen).some(({ path, query }) => path.endsWith(plural) && !query.has('watch'));

    // The rule is still on, so a rival is refused.
    expect((await kubectl('create -f -', keyed('rival', 'web'))).stderr).toContain('[team/keys]');
    const answers = Promise.all([
      admit(replica, { ...second, metadata: { ...second.metadata, namespace } }),
      admit(replica, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a', namespace: 'unheard-of' } }),
    ]);
    await expect.poll(() => [hasAsked('/services'), hasAsked('/namespaces')]).toEqual([true, true]);
    await applyConfig();

    expect(await answers).toMatchObject([{ allowed: true }, { allowed: true }]);
    expect(replica.log.filter(({ msg }) => RELOADED.test(msg))).toEqual([]);

    // Nor does a config that cannot be taken up hold up the one after it.
    await installation.editConfig(OFF);
    await replica.logged(RELOADED);
    expect(await replica.metric('keelguard_config_reloads_total{result="failure"}')).toBe(0);
  });

  it('reaches a replica that is starting, and one whose ConfigMap is deleted keeps its config', async () => {
    const installation = await scratchInstallation(cluster(), 'plugins: [keys.mjs]', [], SERVICES);
    const applyConfig = await applyRights(installation, OFF, 'services');
    const replica = await installation.launch();
    await replica.logged(/^cannot watch services/);

    await applyConfig();

    await replica.logged(/^ready$/);
    await cluster().api.request('DELETE', installation.configMap);
    await replica.logged(/last good one stays: there is no ConfigMap keelguard-webhook-config/);
    expect(await replica.probe('/readyz')).toMatchObject({ status: 200 });
  });
});

await describeCluster(
  'a rule that claims on every kind',
  (cluster) => {
    it('is ready without a custom kind, says how to grant it, and guards its claims from then on', async () => {
      await defineKind(cluster(), 'example.com', 'Widget');
      const { kubectl } = await site(cluster());
      const widget = (name, key) => keyed(name, key, { apiVersion: 'example.com/v1', kind: 'Widget' });
      const refusal = async (object) => (await kubectl('create -f -', object)).stderr;

      await refusal(widget('stored', 'db'));
      const plugin = claiming({ group: '*', kind: '*' });
      const replica = await (await scratchInstallation(cluster(), 'plugins: [keys.mjs]', [], plugin)).start();

      expect(await refusal(keyed('first', 'web'))).toBe('');
      expect(await refusal(widget('claims-nothing'))).toBe('');
      expect(await refusal(widget('rival', 'db'))).toMatch(/ServiceUnavailable.*kubectl create clusterrole/);
      expect(await replica.metric('keelguard_inventory_ungranted_kinds')).toBe(1);
      const told = replica.log.filter(({ msg }) => msg.startsWith('cannot watch'));
      expect(told).toMatchObject([{ level: 'warn', msg: expect.stringContaining('widgets.example.com') }]);

      await runCommandsIn(cluster(), told[0].msg);

      await replica.logged(/^can watch widgets.example.com now$/);
      expect(await refusal(keyed('second', 'db'))).toContain('[team/keys]');
      expect(await replica.metric('keelguard_inventory_ungranted_kinds')).toBe(0);
    });
  },
  { controllers: true },
);
