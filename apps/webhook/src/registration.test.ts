import { describeCluster, scratchFolder, scratchProxy } from '@keelguard/testkit/vitest';
import { defineKind, defineOverrides, Replica } from '@keelguard/testkit/webhook';
import { expect, it } from 'vitest';
import {
  CONFIGURATIONS,
  keepSending,
  requiring,
  resourcesOf,
  scratchInstallation,
  site,
  webhookOf,
} from '../test/support.js';

const VALIDATING = `${CONFIGURATIONS}/validatingwebhookconfigurations/keelguard`;
const FLEET = 'placement.kubernetes-fleet.io';
const NO_FLEET = 'rules: { fleet/*: ignore }\n';

await describeCluster('registration', (cluster) => {
  const registered = (type) => resourcesOf(cluster(), type);

  /** Makes the replicas that run write the validating configuration, by taking its authorities away. Gives what they wrote. */
  async function provokeWrite() {
    const removal = [{ op: 'remove', path: '/webhooks/0/clientConfig/caBundle' }];
    expect(await cluster().api.request('PATCH', VALIDATING, removal, 'application/json-patch+json')).toMatchObject({
      status: 200,
    });
    await expect.poll(() => webhookOf(cluster())).toHaveProperty('clientConfig.caBundle');
    return webhookOf(cluster());
  }

  it('is for the kinds that rules and stamps need, as their CRDs come and go', async () => {
    const config = `${requiring('Service, Widget')}  stamp: [{ match: { kinds: [Deployment] }, app: shop }]`;
    await (await scratchInstallation(cluster(), config)).start();
    expect([await registered(), await registered('mutating')]).toEqual([['services'], ['deployments']]);

    await defineOverrides(cluster());
    await defineKind(cluster(), 'example.com', 'Widget');
    await defineKind(cluster(), 'example.com', 'Gadget');

    await expect.poll(registered).toEqual(['services', 'widgets', 'clusterresourceoverrides', 'resourceoverrides']);
    const { create } = await site(cluster());
    await expect.poll(async () => (await create('broken', [''], '?dryRun=All')).code).toBe(403);
    expect([(await create('first', ['web'])).code, (await create('second', ['web'])).code]).toEqual([201, 403]);
    await cluster().kubectl(['delete', 'crd', 'widgets.example.com', `resourceoverrides.${FLEET}`]);
    await expect.poll(registered).toEqual(['services', 'clusterresourceoverrides']);

    await defineKind(cluster(), FLEET, 'ResourceOverride');
    await expect.poll(async () => (await create('broken', [''], '?dryRun=All')).code).toBe(403);
    expect([(await create('second', ['web'])).code, (await create('first', ['web'])).code]).toEqual([201, 403]);
  });

  it('leaves a way out when every kind is covered and the webhook is down', async () => {
    const place = await site(cluster());
    const installation = await scratchInstallation(
      cluster(),
      'labels: { require: [{ selector: team }], stamp: [{ app: shop }] }',
    );
    const replica = await installation.start();
    const create = async (path, rest = {}) =>
      (await place.send('POST', path, { metadata: { generateName: 'a-' }, ...rest })).code;
    const service = { metadata: { name: 'web', labels: { team: 'a' } }, spec: { ports: [{ port: 80 }] } };
    // The API server writes an IPAddress of its own for it.
    expect(await create(`/api/v1/namespaces/${place.namespace}/services`, service)).toBe(201);

    await replica.stop();

    expect(await create(place.configMaps)).toBe(500);
    for (const type of ['validating', 'mutating']) {
      expect(await registered(type)).toEqual(expect.arrayContaining(['configmaps', 'namespaces', 'gadgets']));
      expect(
        (await registered(type)).filter((plural) => /secrets|events|leases|reviews|webhookconf/.test(plural)),
      ).toEqual([]);
    }
    for (const spared of ['kube-system', installation.namespace])
      expect(await create(`/api/v1/namespaces/${spared}/configmaps`)).toBe(201);
    await installation.kubectl(['delete', 'validatingwebhookconfiguration,mutatingwebhookconfiguration', 'keelguard']);
    await expect.poll(() => create(place.configMaps)).toBe(201);
  });

  it('never has Leases, Events or webhook configurations, even by name', async () => {
    const kinds = 'Lease, Event, ValidatingWebhookConfiguration, MutatingWebhookConfiguration, Secret';
    await (await scratchInstallation(cluster(), NO_FLEET + requiring(kinds))).start();

    expect(await registered()).toEqual(['secrets']);
  });

  it.each([
    [['--failure-policy', 'Ignore'], 403],
    [['--warn-only'], 201],
  ])('with %j answers an offender with %i, and blocks nothing when it is down', async (flags, code) => {
    const replica = await (await scratchInstallation(cluster(), requiring('ConfigMap'), flags)).start();
    const { tryLabels } = await site(cluster());

    expect(await tryLabels({})).toBe(code);
    expect(await replica.metric('keelguard_admission_findings_total')).toBe(1);
    await replica.stop();
    expect(await tryLabels({})).toBe(201);
  });

  it('is put right when someone changes it, but a deletion is final', async () => {
    const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
    const replica = await installation.start();
    const wanted = await webhookOf(cluster());
    const { clientConfig } = wanted;

    await cluster().api.patch(VALIDATING, {
      webhooks: [{ ...wanted, rules: [], clientConfig: { service: { ...clientConfig.service, path: '/mutate' } } }],
    });
    await expect.poll(() => webhookOf(cluster())).toEqual(wanted);

    await cluster().api.request('DELETE', VALIDATING);
    await replica.logged(/ValidatingWebhookConfiguration keelguard is not there/);
    await installation.start();
    expect(await cluster().api.request('GET', VALIDATING)).toMatchObject({ status: 404 });
  });

  it('is left to the replica that changed it last, while two differ', async () => {
    const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
    await installation.start();
    const last = await installation.start(['--failure-policy', 'Ignore']);
    const wanted = await webhookOf(cluster());

    await last.stop();

    expect(await provokeWrite()).toEqual({ ...wanted, failurePolicy: 'Ignore' });
  });

  it('is taken over by --url, with no more rights, and taken back once that is gone', async () => {
    const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
    const url = `https://localhost:${installation.balancer.port}`;
    const clock = installation.adjustableClock();
    await installation.start();
    const visitor = new Replica(
      ['--kubeconfig', installation.kubeconfig(), '-n', installation.namespace, '--url', url],
      installation.folder,
    );
    installation.replicas.push(visitor);
    await visitor.logged(/^ready$/);

    await visitor.stop();
    expect(visitor.log.filter(({ msg }) => msg.startsWith('wrote the Validating'))).toHaveLength(1);
    expect((await provokeWrite()).clientConfig.url).toBe(`${url}/validate`);
    clock.skip(30_000);
    await expect
      .poll(async () => (await webhookOf(cluster())).clientConfig.service?.port)
      .toBe(installation.balancer.port);
  });

  it('is created with --url', async () => {
    const installation = await scratchInstallation(cluster());
    await installation.kubectl(['delete', 'validatingwebhookconfiguration,mutatingwebhookconfiguration', 'keelguard']);
    const args = ['--kubeconfig', cluster().kubeconfig, '-n', installation.namespace];
    const url = `https://127.0.0.1:${installation.balancer.port}`;
    const replica = new Replica([...args, '--url', url], scratchFolder({ 'keelguard.yaml': requiring('ConfigMap') }));
    installation.replicas.push(replica);
    await replica.logged(/^ready$/);
    const { tryLabels } = await site(cluster());

    expect([await tryLabels({}), await tryLabels({ team: 'a' })]).toEqual([403, 201]);
  });

  it('waits, like /readyz, until the inventory is filled', async () => {
    const installation = await scratchInstallation(cluster());
    let isHeld = true;
    const proxy = await scratchProxy(cluster(), ({ path }) =>
      isHeld && path.endsWith('/resourceoverrides') ? 'cut' : undefined,
    );
    const replica = await installation.launch([], { server: proxy.url });
    await replica.logged(/^cannot watch resourceoverrides/);

    expect(await replica.probe('/readyz')).toEqual({ status: 503, body: 'waiting for the inventory\n' });
    expect(await replica.probe('/healthz')).toMatchObject({ status: 200 });
    expect(await registered()).toEqual([]);
    isHeld = false;
    await expect.poll(() => replica.probe('/readyz')).toMatchObject({ status: 200 });
  });

  it('fails no request through an upgrade: install applied again, and each replica replaced', async () => {
    const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
    const old = await Promise.all([
      installation.start(['--shutdown-delay', '1s']),
      installation.start(['--shutdown-delay', '1s']),
    ]);
    const { tryLabels } = await site(cluster());
    // The Service and its port are the test's stand-in for a network.
    const printed = installation.print().replace(/^apiVersion: v1\nkind: Service\n.*?^---\n/ms, '');
    const [valid, broken] = [keepSending(() => tryLabels({ team: 'a' })), keepSending(() => tryLabels({}))];

    for (const mode of ['--server-side=false', '--server-side'])
      await installation.kubectl(['apply', mode, '-f', '-'], printed);
    for (const replica of old) {
      await installation.start();
      expect(await replica.stop('SIGTERM')).toEqual({ status: 0, stderr: '' });
    }

    expect([await valid(), await broken()]).toEqual([[201], [403]]);
  });

  // No controller runs here, so the Namespace stays as this leaves it.
  it('has no rules while its Namespace is being deleted', async () => {
    const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
    await installation.start();
    const path = `/api/v1/namespaces/${installation.namespace}`;

    await cluster().api.request('DELETE', path);

    await expect.poll(registered).toEqual([]);
    await cluster().api.request('PUT', `${path}/finalize`, { ...(await cluster().api.get(path)), spec: {} });
  });

  it('is gone, and stays gone, once what install printed is deleted', async () => {
    const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
    await installation.start();
    const { tryLabels } = await site(cluster());

    await installation.kubectl(['delete', '--wait=false', '-f', '-'], installation.print());

    await expect.poll(() => tryLabels({})).toBe(201);
    expect(
      (await cluster().kubectl(['get', 'validatingwebhookconfigurations,mutatingwebhookconfigurations', '-o', 'name']))
        .stdout,
    ).toBe('');
  });
});
