import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createAccount, Repository, startGitServer, writeTemporaryTree } from '@keelguard/testkit';
import {
  CONTROLLER_USER,
  ControllerInstallation,
  createDeployer,
  defineReports,
  reportsIn,
  runCommandsIn,
  Stage,
} from '@keelguard/testkit/controller';
import { describeCluster } from '@keelguard/testkit/vitest';
import { defineKind } from '@keelguard/testkit/webhook';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { OWN, saying, statusAt, until } from '../test/support.js';

const CONFIG = 'labels: { require: [{ match: { names: [audited] }, selector: team }] }';
const SYNC_RIGHTS = [{ verbs: ['*'], resources: ['configmaps', 'leases'] }];
const settings = (value) => ({
  'settings.yaml': `{ apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { value: ${value} } }`,
});

await describeCluster(
  'the controller, with the rights that install prints for a match with no kinds',
  (cluster) => {
    const world = { fetched: [], duringFetch: new Map() };
    beforeAll(async () => {
      world.root = writeTemporaryTree();
      const intercept = ({ url }) => {
        world.fetched.push(url);
        world.duringFetch.get(url.split('/')[1])?.();
        return false;
      };
      world.git = await startGitServer(world.root, { intercept });
      await defineReports(cluster());
      await defineKind(cluster(), 'example.com', 'Widget');
      world.installation = await ControllerInstallation.create(cluster(), CONFIG, ['--allow-git-protocols', 'http']);
      world.replica = await world.installation.lead();
    });
    afterAll(async () => {
      await world.installation?.remove();
      await world.git?.stop();
      if (world.root) rmSync(world.root, { recursive: true });
    });

    async function site() {
      const { api } = cluster();
      const { namespace } = await Stage.create(cluster());
      const repository = new Repository(join(world.root, namespace));
      repository.commit(settings('one'));
      const sources = `${OWN}/namespaces/${namespace}/syncsources`;
      const spec = { git: { url: `${world.git.url}/${namespace}`, ref: 'main' }, serviceAccountName: 'deployer' };
      const manifest = { apiVersion: 'keelguard.dev/v1alpha1', kind: 'SyncSource', metadata: { name: 'shop' } };
      return {
        namespace,
        repository,
        account: `/api/v1/namespaces/${namespace}/serviceaccounts/deployer`,
        create: () => api.create(sources, { ...manifest, spec: { ...spec, interval: '1h' } }),
        syncNow: () => api.patch(`${sources}/shop`, { spec: { interval: '2h' } }),
        reaches: (Ready) => until(() => statusAt(cluster(), `${sources}/shop`), { Ready }),
        value: async () =>
          (await api.get(`/api/v1/namespaces/${namespace}/configmaps`)).items.find(({ data }) => data?.value)?.data
            .value,
      };
    }

    it.concurrent.each([
      [false, 'impersonate', 'serviceaccounts', { namespace: 'kube-system' }],
      [false, 'get', 'serviceaccounts', { namespace: 'kube-system' }],
      [false, 'patch', 'deployments', { group: 'apps', namespace: 'default' }],
      [false, 'update', 'deployments', { group: 'apps', subresource: 'scale' }],
      [false, 'create', 'pods', { namespace: 'keelguard-system' }],
      [false, 'list', 'secrets', { namespace: 'default' }],
      [false, 'watch', 'secrets', { namespace: 'keelguard-system' }],
      [false, 'get', 'secrets', { namespace: 'keelguard-system' }],
      [true, 'list', 'configmaps', {}],
      [true, 'watch', 'ingresses', { group: 'networking.k8s.io' }],
    ])('gets %s for %s %s %j', async (allowed, verb, resource, rest) => {
      const spec = { user: CONTROLLER_USER, resourceAttributes: { verb, resource, ...rest } };

      const { status } = await cluster().api.create('/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec });

      expect(status.allowed).toBe(allowed);
    });

    it.concurrent('is ready without a custom kind, says how to grant it, and audits it from then on', async () => {
      const { api } = cluster();
      const { replica, installation } = world;
      const { namespace } = await Stage.create(cluster());
      const metadata = { name: 'audited' };
      await api.create(`/apis/example.com/v1/namespaces/${namespace}/widgets`, {
        apiVersion: 'example.com/v1',
        kind: 'Widget',
        metadata,
      });
      await replica.logged(/^cannot watch widgets.example.com, which a wildcard covers/);
      const told = replica.log.filter(({ msg }) => msg.startsWith('cannot watch'));
      expect(told).toMatchObject([{ level: 'warn' }]);
      expect(await replica.metric('keelguard_audit_unreadable_kinds')).toBe(1);
      expect(replica.isReady).toBe(true);

      await runCommandsIn(cluster(), told[0].msg);

      await until(() => reportsIn(cluster(), namespace), { audited: ['fail labels/required metadata.labels'] });
      expect(await replica.metric('keelguard_audit_unreadable_kinds')).toBe(0);
      const gathered = () => api.get('/apis/rbac.authorization.k8s.io/v1/clusterroles/keelguard-controller-aggregated');
      const before = await gathered();
      await installation.apply(CONFIG, ['--allow-git-protocols', 'http']);
      expect(await gathered()).toEqual(before);
    });

    it.concurrent("fetches and writes nothing until the namespace's admin has run the condition's commands", async () => {
      const { namespace, create, reaches, value } = await site();
      await createAccount(cluster(), namespace, 'deployer', SYNC_RIGHTS);
      await create();

      const { Ready } = await reaches({ status: 'False', reason: 'NotPermitted' });
      expect(await value()).toBeUndefined();
      expect(world.fetched.filter((url) => url.startsWith(`/${namespace}/`))).toEqual([]);
      await runCommandsIn(cluster(), Ready.message, namespace);

      await reaches({ status: 'True' });
      expect(await value()).toBe('one');
      const another = ['auth', 'can-i', 'impersonate', 'sa/default', '-n', namespace, '--as', CONTROLLER_USER];
      expect((await cluster().kubectl(another)).stdout).toBe('no\n');
    });

    it.concurrent('does not write as an account that is deleted, and goes on when it is back', async () => {
      const { api } = cluster();
      const { namespace, create, reaches, value, repository, account, syncNow } = await site();
      await createDeployer(cluster(), namespace, SYNC_RIGHTS);
      await create();
      await reaches({ status: 'True' });

      await api.request('DELETE', account);
      repository.commit(settings('two'));
      await syncNow();

      await reaches({ status: 'False', reason: 'AccountNotFound', message: saying('named deployer') });
      expect(await value()).toBe('one');
      await createAccount(cluster(), namespace, 'deployer', []);
      await reaches({ status: 'True' });
      expect(await value()).toBe('two');
    });

    it.concurrent('does not write as an account that is deleted during the fetch', async () => {
      const { namespace, create, reaches, value, account } = await site();
      await createDeployer(cluster(), namespace, SYNC_RIGHTS);
      world.duringFetch.set(namespace, () => cluster().api.request('DELETE', account));

      await create();

      await reaches({ status: 'False', reason: 'AccountNotFound' });
      expect(await value()).toBeUndefined();
    });
  },
  { controllers: true },
);
