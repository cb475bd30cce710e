import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createAccount, Repository, startGitServer, writeTemporaryTree } from '@keelguard/testkit';
import { ControllerInstallation, runCommandsIn } from '@keelguard/testkit/controller';
import { describeCluster } from '@keelguard/testkit/vitest';
import { Installation } from '@keelguard/testkit/webhook';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { canarySite } from '../test/canary.js';
import { restore } from '../test/released.js';
import { OWN, requiring, statusAt, until } from '../test/support.js';

const SOURCE = `${OWN}/namespaces/shop/syncsources/shop`;

await describeCluster(
  'what the released servers stored',
  (cluster) => {
    const world = { sites: {} };
    beforeAll(async () => {
      world.root = writeTemporaryTree();
      world.git = await startGitServer(world.root);
      world.controller = await ControllerInstallation.create(cluster(), '', ['--allow-git-protocols', 'http']);
      await cluster().api.create('/api/v1/namespaces', { metadata: { name: 'shop' } });
      await createAccount(cluster(), 'shop', 'deployer', [{ verbs: ['*'], resources: ['configmaps', 'leases'] }]);
      world.source = await restore(cluster(), 'sync-source');
      await cluster().api.patch(SOURCE, { spec: { git: { url: `${world.git.url}/shop` } } });
      for (const phase of ['running', 'promoting', 'succeeded', 'failed']) {
        const site = await canarySite(cluster());
        const { status } = await restore(cluster(), `canary-${phase}`, site.stage.namespace);
        world.sites[phase] = { ...site, stored: status };
      }
      await world.controller.lead();
    });
    afterAll(async () => {
      for (const installation of [world.controller, world.webhook]) await installation?.remove();
      await world.git?.stop();
      if (world.root) rmSync(world.root, { recursive: true });
    });

    it.concurrent('a SyncSource keeps its revision and its members, and carries on once it is permitted', async () => {
      const configMaps = async () => (await cluster().api.get('/api/v1/namespaces/shop/configmaps')).items;
      const status = () => statusAt(cluster(), SOURCE);
      const before = await configMaps();
      const revision = new Repository(join(world.root, 'shop')).commit({
        'a.yaml': '{ apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { value: one } }',
      });

      const { counts, revision: old } = world.source.status;
      const { Ready } = await until(status, { revision: old, counts, Ready: { reason: 'NotPermitted' } });
      expect(await configMaps()).toEqual(before);
      await runCommandsIn(cluster(), Ready.message, 'shop');

      await until(status, { revision, counts: { created: 0, configured: 0, unchanged: 1, deleted: 1 } });
      expect((await configMaps()).filter(({ data }) => data?.value)).toEqual([before[0]]);
    });

    it.concurrent("the webhook serves the Secret's certificate, and leaves the Secret as it is", async () => {
      world.webhook = await Installation.create(cluster(), requiring('Service'));
      const secret = await restore(cluster(), 'webhook-secret');

      const replica = await world.webhook.start();

      expect(await replica.certificate()).toBe(atob(secret.data['tls.crt']).trim());
      const namespace = world.sites.failed.stage.namespace;
      const create = ['create', 'service', 'clusterip', 'web', '--tcp=80', '-n', namespace, '--dry-run=server'];
      await until(async () => (await cluster().kubectl(create)).stderr.includes('labels/required'), true);
      expect(await cluster().api.get('/api/v1/namespaces/keelguard-system/secrets/keelguard-webhook-tls')).toEqual(
        secret,
      );
    });
  },
  { controllers: true },
);
