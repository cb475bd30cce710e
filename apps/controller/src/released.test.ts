import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createAccount, Repository, startGitServer, writeTemporaryTree } from '@keelguard/testkit';
import { ControllerInstallation, runCommandsIn } from '@keelguard/testkit/controller';
import { describeCluster } from '@keelguard/testkit/vitest';
import { Installation } from '@keelguard/testkit/webhook';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { canarySite } from '../test/canary.js';
import { restore } from '../test/released.js';
import { OWN, requiring, saying, statusAt, until } from '../test/support.js';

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
        const site = await canarySite(cluster(), []);
        const { status } = await restore(cluster(), `canary-${phase}`, site.stage.namespace);
        world.sites[phase] = { ...site, stored: status };
      }
      const { running, promoting, succeeded } = world.sites;
      for (const { stage } of [running, promoting]) await stage.setReady(await stage.podsOf('canary', 'web:2'));
      await succeeded.stage.setImage('stable', 'web:hotfix');
      await world.controller.lead();
    });
    afterAll(async () => {
      for (const installation of [world.controller, world.webhook]) await installation?.remove();
      await world.git?.stop();
      if (world.root) rmSync(world.root, { recursive: true });
    });

    async function optIn({ reaches, stage }) {
      const { Permitted } = await reaches({ Permitted: { status: 'False' } });
      await runCommandsIn(cluster(), Permitted.message, stage.namespace);
      await reaches({ Permitted: { status: 'True' } });
    }

    it.concurrent('a running canary starts its period again, and is promoted after that', async () => {
      const { running } = world.sites;
      await optIn(running);

      const { startedAt } = await running.reaches({
        canary: running.stored.canary,
        lastGap: saying('did not watch'),
        Updated: { reason: 'Promoted' },
      });

      expect(Date.parse(startedAt)).toBeGreaterThan(Date.parse(running.stored.startedAt));
      expect(await running.imageOf('stable')).toBe('web:2');
    });

    it.concurrent('a promotion that was under way is finished, with no new period', async () => {
      const { promoting } = world.sites;
      const { canary, startedAt } = promoting.stored;
      await promoting.reaches({ phase: 'Succeeded', Updated: { reason: 'NotPermitted' } });
      expect(await promoting.imageOf('stable')).toBe('web:1');

      await optIn(promoting);

      await promoting.reaches({ phase: 'Succeeded', canary, startedAt, Updated: { reason: 'Promoted' } });
      expect(await promoting.imageOf('stable')).toBe('web:2');
    });

    it.concurrent('a promotion that was made is not made again', async () => {
      const { succeeded } = world.sites;
      const { conditions, ...verdict } = succeeded.stored;

      await optIn(succeeded);

      await succeeded.reaches({ ...verdict, revision: '1', Updated: conditions[2] });
      expect(await succeeded.imageOf('stable')).toBe('web:hotfix');
    });

    it.concurrent('a failed canary keeps its replicas on record, and its failed templates', async () => {
      const { failed } = world.sites;
      const { conditions, ...verdict } = failed.stored;
      await optIn(failed);
      await failed.reaches({ ...verdict, Updated: conditions[2] });

      await failed.stage.setImage('canary', 'web:2');
      await failed.reaches({ reason: 'FailedBefore' });
      await failed.stage.setImage('canary', 'web:4');

      await failed.reaches({ phase: 'Running' });
      expect(await failed.spec()).toMatchObject({ replicas: 2 });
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
