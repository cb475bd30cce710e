import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  boundMutation,
  boundPolicy,
  createSelfSigned,
  Repository,
  startFileServer,
  startGitServer,
  startProxy,
  streamOf,
  writeTemporaryTree,
} from '@keelguard/testkit';
import { ControllerInstallation, createDeployer, Stage } from '@keelguard/testkit/controller';
import { describeCluster } from '@keelguard/testkit/vitest';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { eventsAbout, OWN, saying, statusAt, until } from '../test/support.js';

const PASSWORD = 'pa55 w0rd/$(id)';
const ALL_VERBS = ['get', 'list', 'create', 'update', 'patch', 'delete'];
const configMap = (name, value = '1', metadata = {}) =>
  JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, ...metadata }, data: { value } });
const filesOf = (...names) => Object.fromEntries(names.map((name) => [`deploy/${name}.yaml`, configMap(name)]));
const CONFIG = `
plugins: [rules.mjs]
policies: [policies.yaml]
labels:
  require: [{ match: { kinds: [ConfigMap], names: [needs-team] }, selector: team }]
  stamp: [{ match: { kinds: [ConfigMap], names: [stamped] }, app: shop, method: label }]
exceptions: [{ rule: labels/required, match: { paths: [deploy/**] }, reason: legacy }]
`;
const RULE_FILES = {
  'policies.yaml': streamOf([
    ...boundMutation('doubled', "Object{data: {'value': object.data.value + object.data.value}}", {
      on: { resourceNames: ['doubled'] },
    }),
    ...boundPolicy('two-digits', 'size(object.data.value) == 2', { on: { resourceNames: ['doubled'] } }),
  ]),
  'rules.mjs': "export { default } from './names.mjs';",
  'names.mjs': `import { forbidden } from 'keelguard';
const check = ({ metadata }) => (metadata.name === 'banned' ? [forbidden([], 'not this name')] : []);
export default [{ id: 'team/names', severity: 'error', checks: [{ group: '', kind: 'ConfigMap' }], check }];`,
};

await describeCluster(
  'a SyncSource',
  (cluster) => {
    const world = {};
    beforeAll(async () => {
      world.root = writeTemporaryTree();
      world.tls = await createSelfSigned('CN=localhost');
      const intercept = ({ url, headers }, response) => {
        if (url.startsWith('/hang')) return true;
        if (!url.startsWith('/private') || headers.authorization === `Basic ${btoa(`robot:${PASSWORD}`)}`) return false;
        response
          .writeHead(401, { 'www-authenticate': 'Basic', 'content-type': 'text/plain' })
          .end(`not ${headers.authorization}`);
        return true;
      };
      world.plain = await startGitServer(world.root, { intercept });
      world.secure = await startGitServer(world.root, { intercept, tls: world.tls });
      world.proxy = await startProxy(cluster());
      world.installation = await ControllerInstallation.create(
        cluster(),
        CONFIG,
        ['--allow-git-protocols', 'http'],
        RULE_FILES,
      );
      world.replica = await world.installation.lead([], { server: world.proxy.url });
    });
    afterAll(async () => {
      await world.installation?.remove();
      for (const server of [world.plain, world.secure, world.proxy]) await server?.stop();
      if (world.root) rmSync(world.root, { recursive: true });
    });

    async function site(files, { prefix = '', grants = [] } = {}) {
      const { api } = cluster();
      const { namespace } = await Stage.create(cluster());
      await createDeployer(cluster(), namespace, [
        { verbs: ALL_VERBS, resources: ['configmaps', 'leases'] },
        ...grants,
      ]);
      const repository = new Repository(join(world.root, prefix + namespace));
      const sources = `${OWN}/namespaces/${namespace}/syncsources`;
      const configMaps = `/api/v1/namespaces/${namespace}/configmaps`;
      const url = `${world.plain.url}/${prefix}${namespace}`;
      const create = ({ git, ...spec } = {}, name = 'shop') =>
        api.create(sources, {
          apiVersion: 'keelguard.dev/v1alpha1',
          kind: 'SyncSource',
          metadata: { name },
          spec: {
            git: { url, ref: 'main', path: 'deploy', ...git },
            serviceAccountName: 'deployer',
            interval: '1h',
            ...spec,
          },
        });
      const reaches = (expected) => until(() => statusAt(cluster(), `${sources}/shop`), expected);
      return {
        namespace,
        repository,
        url,
        sources,
        configMaps,
        create,
        reaches,
        commit: repository.commit(files),
        change: (spec) => api.patch(`${sources}/shop`, { spec }),
        fails: (reason, message) => reaches({ Ready: { status: 'False', reason, message: saying(message) } }),
        stored: async () =>
          (await api.get(configMaps)).items.flatMap(({ metadata, data }) =>
            data?.value ? `${metadata.name}=${data.value}` : [],
          ),
      };
    }

    it('is checked by the plugins of the last good config, though their files are gone', async () => {
      const { create, fails, reaches, repository, change } = await site(filesOf('banned'));
      world.installation.mountConfig('rulez: {}');
      await world.replica.logged(/the last good one stays/);

      await create();
      await fails('Refused', 'team/names');

      await world.installation.apply(CONFIG, ['--allow-git-protocols', 'http'], RULE_FILES);
      await world.replica.logged(/^the config was reloaded$/);
      const revision = repository.commit(filesOf('a'));
      await change({ interval: '2h' });
      await reaches({ revision, Ready: { status: 'True' } });
    });

    it.concurrent('is judged as mutating policies leave it, and is sent as it is written', async () => {
      const { create, fails, reaches, repository, change, stored } = await site({
        'deploy/a.yaml': configMap('doubled', '12'),
      });

      await create();
      await fails('Refused', 'policy/two-digits');

      const revision = repository.commit({ 'deploy/a.yaml': configMap('doubled', '1') });
      await change({ interval: '2h' });
      await reaches({ revision, Ready: { status: 'True' } });
      expect(await stored()).toEqual(['doubled=1']);
    });

    it.concurrent.each([
      [[], { Ready: { status: 'True' }, warnings: [saying('may not create pods')] }],
      [['pods'], { Ready: { reason: 'Refused', message: saying('dry run confirms it') } }],
    ])('meets a workload that would get no pods, with rights also on %j', async (resources, expected) => {
      const labels = { app: 'web' };
      const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web:1\n' }] } };
      const spec = { selector: { matchLabels: labels }, template };
      const web = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' }, spec };
      const grants = [{ verbs: ALL_VERBS, resources: ['deployments', ...resources] }];
      const { create, reaches } = await site({ 'deploy/web.yaml': JSON.stringify(web) }, { grants });

      await create();

      await reaches(expected);
    });

    it.concurrent('applies a commit as its ServiceAccount, follows the branch, and repairs drift', async () => {
      const { api } = cluster();
      const { create, reaches, commit, stored, repository, configMaps, namespace, change } = await site({
        ...filesOf('a', 'b'),
        'other.yaml': configMap('other'),
      });

      await create();
      await reaches({
        revision: commit,
        counts: { created: 2, deleted: 0 },
        Ready: { status: 'True', reason: 'Synced' },
      });
      expect(await stored()).toEqual(['a=1', 'b=1']);
      expect((await api.get(`${configMaps}/a`)).metadata.annotations['keelguard.dev/tracking-id']).toBe(
        `shop:/ConfigMap:${namespace}/a`,
      );
      await api.get(`${configMaps}/keelguard-shop`);

      const second = repository.commit(filesOf('a', 'stamped'));
      await change({ interval: '1s' });
      await reaches({ revision: second });
      await api.patch(`${configMaps}/a`, { data: { value: 'drifted' } });
      await api.request('DELETE', `${configMaps}/stamped`);
      await until(stored, ['a=1', 'stamped=1']);
      expect((await api.get(`${configMaps}/stamped`)).metadata.labels['app.kubernetes.io/instance']).toBe('shop');
      await change({ suspend: true });

      const own = world.proxy.requests.filter(
        ({ path }) =>
          path.includes(`/namespaces/${namespace}/`) && !/syncsources|events|serviceaccounts\/deployer$/.test(path),
      );
      expect([...new Set(own.map(({ headers }) => headers['impersonate-user']))]).toEqual([
        `system:serviceaccount:${namespace}:deployer`,
      ]);
      expect(await eventsAbout(cluster(), namespace, 'SyncSource')).toContain('Normal Synced');
    });

    it.concurrent('can do no more than its ServiceAccount', async () => {
      const { create, fails, stored } = await site({
        ...filesOf('a'),
        'deploy/far.yaml': configMap('far', '1', { namespace: 'default' }),
      });

      await create();

      await fails('Incomplete', /failed ConfigMap default\/far: .*serviceaccount:stage-\d+:deployer/);
      expect(await stored()).toEqual(['a=1']);
      expect((await cluster().api.request('GET', '/api/v1/namespaces/default/configmaps/far')).status).toBe(404);
    });

    it.concurrent('is refused when a file loses its content, until spec.ignorePaths hides it', async () => {
      const { create, fails, reaches, change, stored, repository } = await site(filesOf('a', 'b'));
      await create();
      await reaches({ Ready: { status: 'True' } });

      const revision = repository.commit({ ...filesOf('a'), 'deploy/b.yaml': '404: Not Found' });
      await change({ interval: '2h' });
      await fails('Refused', /deploy\/b.yaml is no manifest, .* spec.ignorePaths/);
      await change({ ignorePaths: ['!deploy'] });
      await fails('InvalidSpec', 'spec.ignorePaths[0]: a pattern cannot be negated');
      await change({ ignorePaths: ['deploy/b.*'] });

      await reaches({ revision, counts: { kept: 1 }, Ready: { status: 'True' } });
      expect(await stored()).toEqual(['a=1', 'b=1']);
    });

    it.concurrent("refuses the controller's own account", async () => {
      const path = `${OWN}/namespaces/keelguard-system/syncsources`;
      const spec = { git: { url: `${world.plain.url}/any` }, serviceAccountName: 'keelguard-controller' };

      await cluster().api.create(path, {
        apiVersion: 'keelguard.dev/v1alpha1',
        kind: 'SyncSource',
        metadata: { name: 'own' },
        spec,
      });

      await until(() => statusAt(cluster(), `${path}/own`), {
        Ready: { reason: 'InvalidSpec', message: saying('own account') },
      });
    });

    it.concurrent("keeps the synchronizer's guards, and names the field that lifts each", async () => {
      const { create, fails, reaches, change, stored, repository, configMaps } = await site(
        filesOf('a', 'b', 'foreign'),
      );
      await cluster().api.create(configMaps, { metadata: { name: 'foreign' }, data: { value: 'theirs' } });

      await create({ maxDeletions: 1 });
      await fails('Refused', 'belongs to no source; spec.adopt takes it over');
      expect(await stored()).toEqual(['foreign=theirs']);
      await change({ adopt: true });
      const { revision } = await reaches({ Ready: { status: 'True' } });

      const attemptedRevision = repository.commit({ 'deploy/README.md': 'nothing' });
      await change({ adopt: false });
      await fails('Refused', 'set spec.allowEmpty');
      await change({ allowEmpty: true });
      expect(await fails('Refused', 'set spec.maxDeletions to 3')).toMatchObject({ revision, attemptedRevision });
      expect(await stored()).toEqual(['a=1', 'b=1', 'foreign=1']);
      await change({ maxDeletions: 3 });
      await reaches({ revision: attemptedRevision, counts: { deleted: 3 } });
    });

    it.concurrent('keeps what may hold data until deleteStateful', async () => {
      const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
      const claim = JSON.stringify({
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: { name: 'data' },
        spec,
      });
      const grants = [{ verbs: ALL_VERBS, resources: ['persistentvolumeclaims'] }];
      const { create, reaches, change, repository } = await site(
        { ...filesOf('a'), 'deploy/data.json': claim },
        { grants },
      );
      await create();
      await reaches({ counts: { created: 2 } });

      repository.commit(filesOf('a'));
      await change({ interval: '2h' });
      await reaches({ counts: { kept: 1 }, warnings: [saying('spec.deleteStateful deletes it')] });
      await change({ deleteStateful: true });
      await reaches({ counts: { deleted: 1 } });
    });

    it.concurrent("checks under the controller's config, and runs nothing of the repository's", async () => {
      const marker = join(world.root, 'plugin-ran');
      const { create, fails, stored } = await site({
        'deploy/a.yaml': configMap('needs-team'),
        'deploy/keelguard.yaml': 'rules: { labels/*: ignore }\nplugins: [./rules.mjs]',
        'keelguard.yaml': 'rules: { labels/*: ignore }\nplugins: [./deploy/rules.mjs]',
        'deploy/rules.mjs': `import fs from 'node:fs'; fs.writeFileSync(${JSON.stringify(marker)}, '')`,
      });

      await create();

      await fails('Refused', 'deploy/a.yaml:1: labels/required: metadata.labels');
      expect([await stored(), existsSync(marker)]).toEqual([[], false]);
    });

    it.concurrent.each([
      [
        'a kustomization',
        () => ({ 'deploy/kustomization.yaml': 'resources: [a.yaml]' }),
        'deploy',
        'kustomization is not rendered; commit',
      ],
      [
        'a link to a file outside',
        (outside) => ({ 'deploy/b.yaml': { link: `${outside}/b.yaml` } }),
        'deploy',
        'deploy/b.yaml: it cannot be read: it leads to nothing inside',
      ],
      ['a path through a link', (outside) => ({ out: { link: outside } }), 'out', 'out leads to nothing inside'],
      ['a path that is not there', () => ({}), 'absent', 'absent leads to nothing inside'],
    ])('refuses %s', async (_, filesFor, path, message) => {
      const outside = world.installation.folder;
      writeFileSync(join(outside, 'b.yaml'), configMap('stolen'));
      const { create, fails, stored } = await site({ ...filesOf('a'), ...filesFor(outside) });

      await create({ git: { path }, allowEmpty: true });

      await fails('Refused', message);
      expect(await stored()).toEqual([]);
    });

    it.concurrent.each([
      ['deploy/vendor', {}, 'deploy/vendor'],
      ['lib/vendor', { 'deploy/shared': { link: '../lib' } }, 'deploy/shared/vendor'],
      ['lib/vendor', { 'deploy/v1.2': { link: '../lib/vendor' } }, 'deploy/v1.2'],
    ])(
      'refuses the submodule %s with the links %j, since its objects would look as if they were gone',
      async (path, links, place) => {
        const { create, fails, repository, commit } = await site({ ...filesOf('a'), ...links });
        repository.git(['update-index', '--add', '--cacheinfo', `160000,${commit},${path}`]);
        repository.git(['commit', '--message', 'Add a submodule']);

        await create();

        await fails('Refused', `${place}: it cannot be read: it is a submodule`);
      },
    );

    it.concurrent.each([
      ['kustomization.yaml', (url) => `resources: [a.yaml, "${url}/b.yaml", "${url}/acme/lib//base?ref=v1.0.0"]`],
      [
        'Chart.yaml',
        (url) => `{apiVersion: v2, name: a, version: 1.0.0, dependencies: [{name: b, repository: "${url}"}]}`,
      ],
    ])('downloads nothing that a %s names', async (name, textFor) => {
      const server = await startFileServer(world.root);
      const { create, fails, stored } = await site({ ...filesOf('a'), [`deploy/${name}`]: textFor(server.url) });

      await create();

      await fails('Refused', 'is not rendered').finally(server.stop);
      expect([server.requests, await stored()]).toEqual([[], []]);
    });

    it.concurrent('downloads no schema that a comment names', async () => {
      const server = await startFileServer(world.root);
      const comment = `# yaml-language-server: $schema=${server.url}/widget.json\n`;
      const widget = 'apiVersion: shop.example/v1\nkind: Widget\nmetadata: { name: a }';
      const { create, fails } = await site({ 'deploy/a.yaml': comment + widget });

      await create();

      await fails('Incomplete', 'does not serve Widget').finally(server.stop);
      expect(server.requests).toEqual([]);
    });

    it.concurrent('gives up its turn while another sync holds its Lease, and says who', async () => {
      const { create, fails, reaches, namespace } = await site(filesOf('a'));
      const leases = `/apis/coordination.k8s.io/v1/namespaces/${namespace}/leases`;
      await cluster().api.create(leases, {
        metadata: { name: 'keelguard-shop' },
        spec: { holderIdentity: 'laptop', leaseDurationSeconds: 86_400 },
      });

      await create();

      await fails('Refused', 'another sync of shop, by "laptop", holds the Lease keelguard-shop');
      await cluster().api.request('DELETE', leases);
      await reaches({ Ready: { status: 'True' } });
    });

    it.concurrent('fetches over HTTPS with a Secret that its account can read, and shows the password nowhere', async () => {
      const { api } = cluster();
      const { create, fails, reaches, namespace, commit, sources } = await site(filesOf('a'), { prefix: 'private-' });
      const secrets = `/api/v1/namespaces/${namespace}/secrets`;
      const stringData = { username: 'robot', password: `wrong ${PASSWORD}`, 'ca.crt': world.tls.certificate };
      await api.create(secrets, { metadata: { name: 'git-auth' }, stringData });
      await createDeployer(
        cluster(),
        namespace,
        [{ verbs: ALL_VERBS, resources: ['configmaps', 'leases', 'secrets'] }],
        'reader',
      );

      await create({ git: { url: `${world.secure.url}/private-${namespace}`, secretRef: { name: 'git-auth' } } });
      await fails('FetchFailed', /deployer" cannot get resource "secrets"/);
      await api.patch(`${sources}/shop`, { spec: { serviceAccountName: 'reader' } });
      const refused = await fails('FetchFailed', 'Authentication failed');
      await api.patch(`${secrets}/git-auth`, { stringData: { password: `${PASSWORD}\n` } });
      await reaches({ revision: commit });

      const shown = JSON.stringify([
        refused,
        world.replica.log,
        await api.get(`/api/v1/namespaces/${namespace}/events`),
      ]);
      expect(shown).not.toMatch(/pa55|Basic/);
    });

    it.concurrent('deletes nothing when a fetch fails, when it is suspended, or when it is deleted', async () => {
      const { create, fails, reaches, change, stored, repository, commit, sources, url, namespace } = await site(
        filesOf('a', 'b'),
      );
      await create({ allowEmpty: true });
      await reaches({ revision: commit });
      repository.commit(filesOf('c'));

      await change({ git: { url: `${url}-gone` } });
      expect(await fails('FetchFailed', 'not found')).toMatchObject({ revision: commit });
      await change({ git: { url: `file://${repository.folder}` } });
      await fails('InvalidSpec', 'spec.git.url: the protocol file is not allowed');
      await change({ git: { url, ref: 'absent' } });
      await fails('FetchFailed', 'remote ref');
      await change({ git: { url: `${url}-gone` } });
      await until(
        async () =>
          (await eventsAbout(cluster(), namespace, 'SyncSource')).filter((event) => event.endsWith('FetchFailed'))
            .length,
        3,
      );
      await change({ git: { url, ref: 'main' }, suspend: true });
      await reaches({ Ready: { status: 'Unknown', reason: 'Suspended' } });
      await cluster().api.request('DELETE', `${sources}/shop?propagationPolicy=Background`);
      const later = await site(filesOf('a'));
      await later.create();
      await later.reaches({ Ready: { status: 'True' } });

      expect(await stored()).toEqual(['a=1', 'b=1']);
    });

    it.concurrent('is not held up by fetches that hang, and gives one up when its spec changes', async () => {
      const [stuck, other] = [await site(filesOf('a')), await site(filesOf('a'))];
      const names = ['shop', ...Array.from({ length: 20 }, (_, index) => `more-${index}`)];
      for (const name of names) await stuck.create({ git: { url: `${world.plain.url}/hang` } }, name);

      await other.create();
      await other.reaches({ Ready: { status: 'True' } });
      expect((await cluster().api.get(stuck.sources)).items.filter(({ status }) => status)).toEqual([]);

      await cluster().api.patch(`${stuck.sources}/more-19`, { spec: { suspend: true } });
      await until(() => statusAt(cluster(), `${stuck.sources}/more-19`), { Ready: { reason: 'Suspended' } });
      expect((await cluster().api.get(stuck.sources)).items.filter(({ status }) => status)).toHaveLength(1);

      for (const name of names.slice(1)) await cluster().api.request('DELETE', `${stuck.sources}/${name}`);
      await stuck.change({ git: { url: stuck.url } });
      await stuck.reaches({ Ready: { status: 'True' } });
      expect(await eventsAbout(cluster(), stuck.namespace, 'SyncSource')).not.toContain('Warning FetchFailed');
    });

    it('outlives a repository that is made to use up memory', async () => {
      const document = (index) =>
        `{ apiVersion: v1, kind: ConfigMap, metadata: { name: bomb-${index} }, data: [${Array(100_000).fill('{}')}] }\n`;
      const { create, fails, change } = await site({
        'deploy/bomb.yaml': Array.from({ length: 80 }, (_, index) => `---\n${document(index)}`).join(''),
      });

      await create();

      await fails('SyncFailed', 'MiB of memory');
      await change({ suspend: true });
      expect(await world.replica.metric('keelguard_leader')).toBe(1);
    });

    it('leaves no checkout behind when it is stopped', async () => {
      await (await site(filesOf('a'))).create({ git: { url: `${world.plain.url}/hang` } });
      const checkouts = () =>
        readdirSync(world.installation.folder).filter((name) => name.startsWith('keelguard-source-')).length;
      await until(() => checkouts() > 0, true);

      expect(await world.replica.stop('SIGTERM')).toEqual({ status: 0, stderr: '' });

      expect(checkouts()).toBe(0);
    });
  },
  { controllers: true },
);
