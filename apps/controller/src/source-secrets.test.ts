import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Repository, startGitServer, writeTemporaryTree } from '@keelguard/testkit';
import { ControllerInstallation, createDeployer, Stage } from '@keelguard/testkit/controller';
import { describeCluster } from '@keelguard/testkit/vitest';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { eventsAbout, OWN, saying, statusAt, until } from '../test/support.js';

await describeCluster('the status of a SyncSource', (cluster) => {
  const world = {};
  beforeAll(async () => {
    world.root = writeTemporaryTree();
    world.git = await startGitServer(world.root);
    world.installation = await ControllerInstallation.create(cluster(), '', ['--allow-git-protocols', 'http']);
    world.replica = await world.installation.lead();
  });
  afterAll(async () => {
    await world.installation?.remove();
    await world.git?.stop();
    if (world.root) rmSync(world.root, { recursive: true });
  });

  it.concurrent.each([
    ['the tail of a value', 'stringData: {password: abc,S3cr3t!Tail}\nmetadata: {name: db}', 'db.yaml:3: '],
    ['an alias in a label', 'stringData: {a: &v S3cr3t!}\nmetadata: {name: db, labels: {a: *v}}', 'db.yaml:4: '],
  ])('has the place of %s, and not its text', async (_, rest, place) => {
    const { api } = cluster();
    const { namespace } = await Stage.create(cluster());
    const rights = { verbs: ['*'], resources: ['configmaps', 'leases', 'secrets'] };
    await createDeployer(cluster(), namespace, [rights]);
    new Repository(join(world.root, namespace)).commit({ 'db.yaml': `apiVersion: v1\nkind: Secret\n${rest}\n` });
    const sources = `${OWN}/namespaces/${namespace}/syncsources`;
    const spec = { git: { url: `${world.git.url}/${namespace}`, ref: 'main' }, serviceAccountName: 'deployer' };

    await api.create(sources, {
      apiVersion: 'keelguard.dev/v1alpha1',
      kind: 'SyncSource',
      metadata: { name: 'db' },
      spec,
    });

    await until(() => statusAt(cluster(), `${sources}/db`), { Ready: { reason: 'Refused', message: saying(place) } });
    await until(() => eventsAbout(cluster(), namespace, 'SyncSource'), ['Warning Refused']);
    const said = [await api.get(`${sources}/db`), await api.get(`/api/v1/namespaces/${namespace}/events`)];
    expect(JSON.stringify([said, world.replica.log])).not.toContain('S3cr3t');
  });
});
