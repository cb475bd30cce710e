import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { addSubmodule, archiveOf, serveCharts, serveFiles, serveRepositories } from '../../test/remote.js';
import { FETCH, project } from '../../test/remote-renders.js';
import { chartFile, configMap, PATH } from '../../test/renderers.js';
import { keelguard } from '../../test/support.js';

const APP = 'app/kustomization.yaml';
const library = (...names) => ({
  'base/kustomization.yaml': `resources: [${names.map((name) => `${name}.yaml`)}]`,
  ...Object.fromEntries(names.map((name) => [`base/${name}.yaml`, configMap(name)])),
});
const using = (url, rest = '') => ({
  [APP]: `resources: [own.yaml, "${url}"]\n${rest}`,
  'app/own.yaml': configMap('own'),
});
const db = (version, name) => ({
  'Chart.yaml': chartFile('db').replace('1.0.0', version),
  'values.yaml': 'enabled: true',
  'templates/a.yaml': configMap(name),
});
const depending = (repository, version, rest = '') => ({
  'app/Chart.yaml': chartFile(
    'app',
    `dependencies: [{name: db, version: "${version}", repository: "${repository}", ${rest}}]`,
  ),
  'app/templates/a.yaml': configMap('own'),
});

async function serveLibrary() {
  const server = await serveRepositories({ 'acme/lib': library('a') });
  const repository = server.repositories['acme/lib'];
  repository.git(['tag', 'v1.0.0']);
  return { ...server, repository, base: `${server.url}/acme/lib//base` };
}

await describeCluster('keelguard sync with downloads', (cluster) => {
  let count = 0;

  async function site(files, mirrors?) {
    const namespace = `downloaded-${++count}`;
    await cluster().api.create('/api/v1/namespaces', { metadata: { name: namespace } });
    const { cwd, env, ...rest } = project(files, mirrors);
    const KUBECONFIG = cluster().kubeconfigWith({ namespace });
    const stored = async () => (await cluster().api.get(`/api/v1/namespaces/${namespace}/configmaps`)).items;
    const sync = async (...flags) => {
      const args = ['sync', 'app', '--source', 'shop', '--max-deletions', '5', ...flags];
      const result = await keelguard(args, { cwd, env: { ...env, KUBECONFIG } });
      const names = (await stored()).map(({ metadata }) => metadata.name).filter((name) => name !== 'keelguard-shop');
      return { ...result, names };
    };
    return { ...rest, cwd, sync, stored };
  }
  const refused = (message, names) => ({ status: 1, stderr: expect.stringMatching(message), names });

  describe.runIf(PATH)('on a real API server', () => {
    it('applies a pinned base with its true origin, and then needs no server', async () => {
      const { base, url, stop } = await serveLibrary();
      const { sync, stored } = await site(using(`${base}?ref=v1.0.0`, 'buildMetadata: [originAnnotations]'));

      expect(await sync()).toMatchObject(refused(/--allow-remote/, []));
      expect(await sync(FETCH)).toMatchObject({ status: 0, names: ['a', 'own'] });
      stop();

      expect(await sync()).toMatchObject({ status: 0, stdout: expect.stringContaining('2 unchanged') });
      expect((await stored())[0].metadata.annotations).toMatchObject({
        'config.kubernetes.io/origin': `path: base/a.yaml\nrepo: ${url}/acme/lib\nref: v1.0.0\n`,
      });
    });

    it.each(['?ref=main', ''])('never applies the branch of %j as it was', async (query) => {
      const { base, repository, stop } = await serveLibrary();
      const { sync, check } = await site(using(base + query));
      await check('app', FETCH);
      repository.commit(library('b'));

      expect(await sync()).toMatchObject(refused(/may be out of date/, []));
      expect(await sync(FETCH)).toMatchObject({ status: 0, names: ['b', 'own'] });
      stop();
      expect(await sync(FETCH)).toMatchObject(refused(/cannot download/, ['b', 'own']));
    });

    it.each([
      ['release-1.2.3', refused(/may be out of date/, []), 'b'],
      ['releases/download/v1.2.3', { status: 0, names: ['a', 'own'] }, 'a'],
    ])('trusts its copy of a file in %s only if that cannot be a branch', async (path, offline, fetched) => {
      const { url, folder } = await serveFiles({ [`${path}/a.yaml`]: configMap('a') });
      const { sync, check } = await site(using(`${url}/${path}/a.yaml`));
      await check('app', FETCH);
      writeFileSync(join(folder, path, 'a.yaml'), configMap('b'));

      expect(await sync()).toMatchObject(offline);
      expect(await sync(FETCH)).toMatchObject({ status: 0, names: [fetched, 'own'] });
    });

    it('takes a tag from a clone under mirrors, but never its working tree', async () => {
      const { repository, base, url } = await serveLibrary();
      writeFileSync(join(repository.folder, 'base/a.yaml'), configMap('uncommitted'));
      const mirrors = { [`${url}/acme/lib`]: repository.folder };
      const [tagged, moving] = [await site(using(`${base}?ref=v1.0.0`), mirrors), await site(using(base), mirrors)];

      expect(await tagged.sync()).toMatchObject({ status: 0, names: ['a', 'own'] });
      expect(await moving.sync()).toMatchObject(refused(/only the very version/, []));
      expect(await moving.sync(FETCH)).toMatchObject({ status: 0, names: ['a', 'own'] });
    });

    it.each([
      ['nothing', (response) => response.end(), /a\.yaml/],
      ['an error as its text', (response) => response.end('404: Not Found'), /a\.yaml/],
      ['a web page', (response) => response.end('<html><body>Sign in</body></html>'), /a\.yaml/],
      ['404', (response) => response.writeHead(404).end(), /404/],
      [
        'half of the file',
        (response) => response.writeHead(200, { 'content-length': 99 }).write('#', () => response.destroy()),
        /cannot download/,
      ],
    ])('deletes nothing when a server answers with %s', async (_, answer, message) => {
      let isBroken = false;
      const { url } = await serveFiles({ 'a.yaml': configMap('a') }, (_, response) => {
        if (isBroken) answer(response);
        return isBroken;
      });
      const { sync } = await site(using(`${url}/a.yaml`));
      await sync(FETCH);
      isBroken = true;

      expect(await sync(FETCH)).toMatchObject(refused(message, ['a', 'own']));
    });

    it.each([
      ['an emptied file', { ...library('a'), 'base/a.yaml': '' }, /base\/a\.yaml/],
      ['no such folder', { 'other/a.yaml': '' }, /has no folder/],
      ['helmCharts', { 'base/kustomization.yaml': 'helmCharts: [{name: c}]' }, /helmCharts/],
      [
        'a base that is gone',
        { 'base/kustomization.yaml': 'resources: ["http://127.0.0.1:1/a/b.git"]' },
        /cannot download/,
      ],
    ])('deletes nothing when a base has %s', async (_, files, message) => {
      const { base, repository } = await serveLibrary();
      const { sync } = await site(using(base));
      await sync(FETCH);
      repository.commit(files);

      expect(await sync(FETCH)).toMatchObject(refused(message, ['a', 'own']));
    });

    it('applies the submodule of a base, and deletes nothing once that cannot be had', async () => {
      const outer = { 'base/kustomization.yaml': 'resources: [../vendor/base]' };
      const { url, repositories } = await serveRepositories({ 'acme/outer': outer, 'acme/lib': library('a') });
      addSubmodule(repositories['acme/outer'], 'vendor', repositories['acme/lib'], '../lib');
      const { sync } = await site(using(`${url}/acme/outer//base`));

      expect(await sync(FETCH)).toMatchObject({ status: 0, names: ['a', 'own'] });
      addSubmodule(repositories['acme/outer'], 'vendor', repositories['acme/lib'], '../gone');
      expect(await sync(FETCH)).toMatchObject(refused(/submodule "vendor".*acme\/gone/, ['a', 'own']));
    });

    it("never applies a dependency's range as it was, but takes a locked version from the cache", async () => {
      const server = await serveCharts([db('1.0.0', 'a')]);
      const { sync, check, cwd } = await site(depending(server.url, '^1'));
      await check('app', FETCH);
      server.publish(db('1.1.0', 'b'));

      expect(await sync()).toMatchObject(refused(/may be out of date/, []));
      expect(await sync(FETCH)).toMatchObject({ status: 0, names: ['b', 'own'] });
      server.stop();
      expect(await sync(FETCH)).toMatchObject(refused(/cannot download/, ['b', 'own']));
      writeFileSync(
        join(cwd, 'app/Chart.lock'),
        `dependencies: [{name: db, version: 1.0.0, repository: "${server.url}"}]`,
      );
      expect(await sync()).toMatchObject({ status: 0, names: ['a', 'own'] });
    });

    it('refuses a lock that is out of step', async () => {
      const { url } = await serveCharts([db('1.0.0', 'a')]);
      const lock = `dependencies: [{name: db, version: 0.9.0, repository: "${url}"}]`;
      const { sync } = await site({ ...depending(url, '^1'), 'app/Chart.lock': lock });

      expect(await sync(FETCH)).toMatchObject(refused(/helm dependency update/, []));
    });

    it('needs a dependency that seems turned off, since its own defaults may turn it on', async () => {
      const { url } = await serveCharts([db('1.0.0', 'a')]);
      const { sync } = await site({
        ...depending(url, '1.0.0', 'condition: db.enabled, tags: [extra]'),
        'app/values.yaml': 'tags: {extra: false}',
      });

      expect(await sync()).toMatchObject(refused(/lacks db/, []));
      expect(await sync(FETCH)).toMatchObject({ status: 0, names: ['a', 'own'] });
    });

    it.each([
      ['1.0.0', { status: 0, names: ['a', 'own'] }],
      ['^1', refused(/only the very version/, [])],
    ])('takes only a whole version from a folder of charts: %s', async (version, expected) => {
      const folder = scratchFolder({ 'db-1.0.0.tgz': archiveOf(db('1.0.0', 'a'), 'db/') });
      const { sync } = await site(depending('https://charts.example', version), { 'https://charts.example': folder });

      expect(await sync()).toMatchObject(expected);
    });
  });
});
