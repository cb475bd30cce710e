import { boundPolicy, streamOf } from '@keelguard/testkit';
import { describeCluster, scratchProxy } from '@keelguard/testkit/vitest';
import { defineOverrides } from '@keelguard/testkit/webhook';
import { beforeAll, expect, it } from 'vitest';
import { admit, keepSending, scratchInstallation, site } from '../test/support.js';

const OFF = 'rules: { fleet/*: ignore }';
const RELOADED = /^the config was reloaded$/;
const CONFIG_MAP = /^apiVersion: v1\nkind: ConfigMap\n.*?^---\n/ms;
const ACCOUNT = 'system:serviceaccount:keelguard-system:keelguard-webhook';

await describeCluster('an upgrade whose ConfigMap reaches no volume', (cluster) => {
  beforeAll(() => defineOverrides(cluster()));

  /** Applies all that is printed but the ConfigMap, until the account may no longer list that. Gives the way to apply the rest. */
  async function applyRights(installation, config, resource) {
    installation.mountConfig(config);
    const printed = installation.print();
    await installation.kubectl(['apply', '-f', '-'], printed.replace(CONFIG_MAP, ''));
    await expect
      .poll(async () => (await cluster().kubectl(['auth', 'can-i', 'list', resource, '-A', '--as', ACCOUNT])).stdout)
      .toMatch(/^no/);
    return () => installation.kubectl(['apply', '-f', '-'], printed.match(CONFIG_MAP)[0]);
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

  it('holds what needs a lost right until the config comes, and does not wait for the next inventory', async () => {
    const frozen = boundPolicy('frozen', 'false', {
      binding: { matchResources: { namespaceSelector: { matchLabels: { frozen: 'true' } } } },
    });
    const installation = await scratchInstallation(cluster(), 'policies: [policies.yaml]', [], {
      'policies.yaml': streamOf(frozen),
    });
    const proxy = await scratchProxy(cluster(), ({ path }) => (path.endsWith('/serviceaccounts') ? 'cut' : undefined));
    const replica = await installation.start([], { server: proxy.url });
    const { create, override } = await site(cluster());
    await create('first', ['web']);
    const next = 'rules: { fleet/*: ignore, references/service-account: error }';
    const applyConfig = await applyRights(installation, next, 'resourceoverrides');
    const seen = proxy.requests.length;
    const hasAsked = (plural) =>
      proxy.requests.slice(seen).some(({ path, query }) => path.endsWith(plural) && !query.has('watch'));

    // The rule is still on, so a rival is refused.
    expect(await create('rival', ['web'])).toMatchObject({ code: 403 });
    const answers = Promise.all([
      admit(replica, override('second', ['db'])),
      admit(replica, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a', namespace: 'unheard-of' } }),
    ]);
    await expect.poll(() => [hasAsked('/resourceoverrides'), hasAsked('/namespaces')]).toEqual([true, true]);
    await applyConfig();

    expect(await answers).toMatchObject([{ allowed: true }, { allowed: true }]);
    expect(replica.log.filter(({ msg }) => RELOADED.test(msg))).toEqual([]);

    // Nor does a config that cannot be taken up hold up the one after it.
    await installation.editConfig(OFF);
    await replica.logged(RELOADED);
    expect(await replica.metric('keelguard_config_reloads_total{result="failure"}')).toBe(0);
  });

  it('reaches a replica that is starting, and one whose ConfigMap is deleted keeps its config', async () => {
    const installation = await scratchInstallation(cluster());
    const applyConfig = await applyRights(installation, OFF, 'resourceoverrides');
    const replica = await installation.launch();
    await replica.logged(/^cannot watch resourceoverrides/);

    await applyConfig();

    await replica.logged(/^ready$/);
    await cluster().api.request('DELETE', installation.configMap);
    await replica.logged(/last good one stays: there is no ConfigMap keelguard-webhook-config/);
    expect(await replica.probe('/readyz')).toMatchObject({ status: 200 });
  });
});
