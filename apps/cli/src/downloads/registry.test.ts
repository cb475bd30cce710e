import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { createSelfSigned, REGISTRY_LOGIN } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { basic, chartAt, filesUnder, newUser } from '../../test/downloads.js';
import { archiveOf, registryProgram, serveFiles, serveRegistry } from '../../test/remote.js';
import { rendererPaths } from '../../test/renderers.js';

const { username, password } = REGISTRY_LOGIN;
const GOT = { version: '1.0.0', isPinned: true, mark: 'web 1.0.0' };
const NO_DIGEST = `sha256:${'0'.repeat(64)}`;

const web = (url, version = '1.0.0', rest = {}) => ({
  kind: 'chart',
  url: `${url}/charts`,
  name: 'web',
  version,
  ...rest,
});
const failure = (reason) => ({ cause: 'failed', reason: expect.stringContaining(reason) });
const missing = (reason, isCertain = true) => ({
  cause: 'missing',
  reason: expect.stringContaining(reason),
  isCertain,
});
const dockerConfig = (config) => ({ DOCKER_CONFIG: scratchFolder({ 'config.json': JSON.stringify(config) }) });

async function registryWithChart(options?) {
  const registry = await serveRegistry(options);
  return { ...registry, digest: await registry.pushChart(chartAt('1.0.0')) };
}

/** A server before the registry. `change` gets each request and the registry's answer, and may give another answer. */
async function frontOf({ host }, change = () => undefined) {
  const server = await serveFiles({}, (request, response) => {
    const relay = async () => {
      const real = await fetch(`http://${host}${request.url}`, { headers: { accept: request.headers.accept ?? '' } });
      const body = Buffer.from(await real.arrayBuffer());
      const answer = { status: real.status, headers: {}, body };
      const changed = { ...answer, ...(await change(request, { ...answer, headers: real.headers })) };
      response.writeHead(changed.status, changed.headers).end(changed.body);
    };
    void relay();
    return true;
  });
  return { ...server, origin: server.url, url: server.url.replace('http:', 'oci:') };
}

describe.skipIf(!registryProgram)('a chart in a registry', () => {
  it('is found by a version, a range, a tag or a digest', async () => {
    const { url, digest, pushChart } = await registryWithChart();
    await Promise.all(['1.1.0+b7', '2.0.0-rc.1'].map((version) => pushChart(chartAt(version))));
    await pushChart(chartAt('0.0.1', 'other'), { repository: 'charts/web', tag: 'edge' });
    await pushChart(chartAt('0.5.0'), { tag: '20240101' });
    const get = newUser().newRun();
    const newest = { version: '1.1.0+b7', mark: 'web 1.1.0+b7' };

    for (const version of ['1.1.0+b7', '1.1.0_b7', '=1.1.0'])
      expect(await get(web(url, version))).toEqual({ ...newest, isPinned: true });
    for (const range of ['', '1.x', '1.1', '>=1.0.0'])
      expect(await get(web(url, range))).toEqual({ ...newest, isPinned: false });
    expect(await get(web(url, '>=1.0.0-0', { tagFilter: '-rc' }))).toMatchObject({ mark: 'web 2.0.0-rc.1' });
    expect(await get(web(url, 'edge'))).toEqual({ version: 'edge', isPinned: false, mark: 'other 0.0.1' });
    expect(await get(web(url, '1.1.0+b7', { digest }))).toMatchObject({ isPinned: true, mark: 'web 1.0.0' });
  });

  it.each(Object.entries(rendererPaths ?? {}))('is the one that %s pulls', async (_, path) => {
    const { url, pushChart } = await registryWithChart();
    await Promise.all(['1.1.0+b7', 'v1.2.0', '1.3.0-rc.1', 'v2.0.0'].map((version) => pushChart(chartAt(version))));
    const { get, helm } = newUser({ path });

    for (const version of ['', '1.x', '2.x', '1.2.0', 'v1.2.0', '1.1.0', '1.1.0+b7', '=1.1.0', '~1.3.0-0']) {
      const shown = helm('show', 'chart', '--plain-http', `--version=${version}`, `${url}/charts/web`);
      const ofHelm = await shown.then(({ stdout }) => /^version: (.*)/m.exec(stdout)[1]).catch(() => 'missing');
      const ours = await get(web(url, version));
      expect([version, ours.version ?? ours.cause]).toEqual([version, ofHelm]);
    }
  });

  it('may have a "v" for a range only where Helm does not choose it', async () => {
    const { url, pushChart } = await registryWithChart();
    await pushChart(chartAt('v2.0.0'));
    const { get } = newUser({ mirrors: { 'https://a.example': url } });

    expect(await get(web(url, '2.x'))).toEqual(missing('Helm finds the tag "v2.0.0" only by that very name'));
    for (const version of ['*', '2.0.0'])
      for (const remote of [web(url, version, { weighsAllTags: true }), web('https://a.example', version)])
        expect(await get(remote)).toMatchObject({ version: 'v2.0.0' });
  });

  it('is certainly missing only if the registry shows the repository', async () => {
    const { url } = await registryWithChart();
    const { get } = newUser();

    expect(await get(web(url, '2.0.0'))).toEqual(missing('it has no tag "2.0.0"; the newest is "1.0.0"'));
    expect(await get(web(url, '', { digest: NO_DIGEST }))).toEqual(missing('it has no manifest'));
    expect(await get(web(url, '1.0.0', { name: 'db' }))).toEqual(missing('or hides it', false));
    expect(await get(web(url, '../../db/manifests/1'))).toEqual(missing('it has no version'));
    expect(await get(web(url, '1.0.0', { name: '../web' }))).toEqual(failure('such a name'));
  });

  it('is fetched once for a range and a pin, and a moving tag is looked up again', async () => {
    const registry = await registryWithChart();
    const front = await frontOf(registry);
    const { get } = newUser();
    await registry.pushChart(chartAt('0.1.0'), { tag: 'edge' });
    for (const version of ['1.x', '1.0.0', '1.x', 'edge', 'edge']) await get(web(front.url, version));
    expect(front.requests.filter((path) => path.includes('/blobs/'))).toHaveLength(2);
    await registry.pushChart(chartAt('0.2.0'), { tag: 'edge' });

    expect(await get(web(front.url, 'edge'))).toMatchObject({ mark: 'web 0.2.0' });
  });

  it('serves as a mirror, and for an index that points to it', async () => {
    const { url, host, digest } = await registryWithChart();
    const entry = { version: '1.0.0', digest, urls: ['oci://registry.example/charts/web:1.0.0'] };
    const index = await serveFiles({ 'index.yaml': JSON.stringify({ entries: { web: [entry] } }) });
    const through = (named, mirrors) => newUser({ mirrors }).get(web(named));

    expect(await through('https://a.example', { 'https://a.example': url.replace('127.0.0.1', 'localhost') })).toEqual(
      GOT,
    );
    expect(await through('oci://a.example', { 'oci://a.example': `http://${host}` })).toEqual(GOT);
    expect(
      await through('https://a.example', { 'https://a.example/charts': index.url, 'oci://registry.example': url }),
    ).toEqual(GOT);
  });

  it('is refused if its layer or its manifest is not what the digest says, or it is no chart', async () => {
    const registry = await registryWithChart();
    await registry.pushArtifact('charts/web', 'plain', { 'a.yaml': '' });
    const spoiling = async (part) => {
      const front = await frontOf(registry, ({ url }, { body, headers }) => ({
        headers: url.endsWith('/1.0.0') ? { 'docker-content-digest': headers.get('docker-content-digest') } : {},
        body: url.includes(part) ? Buffer.concat([body, Buffer.from('\n')]) : body,
      }));
      return front.url;
    };
    const { get, env } = newUser();
    const { digest } = registry;

    expect(await get(web(await spoiling('/blobs/')))).toEqual(failure('the layer should have the digest'));
    expect(await get(web(await spoiling('/manifests/')))).toEqual(
      failure(`the manifest should have the digest ${digest}`),
    );
    expect(await get(web(await spoiling('/manifests/'), '', { digest }))).toEqual(failure('the manifest should have'));
    expect(await get(web(registry.url, 'plain'))).toEqual(failure('no archive of a chart'));
    expect(filesUnder(env.KEELGUARD_CACHE)).toEqual({});
  });

  it('is found on the last page of tags', async () => {
    const front = await frontOf(await registryWithChart(), ({ url }) => {
      const link = '</v2/charts/web/tags/list?last=0.1.0>; rel="next"';
      return url.includes('/tags/list?n=') && { headers: { link }, body: '{"tags":["0.1.0"]}' };
    });

    expect(await newUser().get(web(front.url, '*'))).toEqual({ ...GOT, isPinned: false });
  });
});

describe.skipIf(!registryProgram)('an artifact', () => {
  it('is found by a tag, a filtered range or a digest', async () => {
    const { url, pushArtifact } = await serveRegistry();
    const tags = ['latest', 'v1.0.0', '1.1.0-rc.1', '1.2.0-dev.1'];
    const [digest] = await Promise.all(tags.map((tag) => pushArtifact('shop', tag, { mark: tag })));
    const get = (rest) => newUser().get({ kind: 'artifact', url: `${url}/shop`, ...rest });

    expect(await get({})).toEqual({ version: 'latest', isPinned: false, mark: 'latest' });
    expect(await get({ tag: 'v1.0.0' })).toEqual({ version: 'v1.0.0', isPinned: true, mark: 'v1.0.0' });
    expect(await get({ tag: 'latest', range: '>=1-0', tagFilter: '.*-rc' })).toMatchObject({ mark: '1.1.0-rc.1' });
    expect(await get({ range: '1.x', digest })).toMatchObject({ isPinned: true, mark: 'latest' });
    expect(await get({ tag: '1.0.0' })).toEqual(missing('it has no tag "1.0.0"'));
    expect(await get({ range: '*', tagFilter: '(' })).toEqual(missing('no regular expression'));
  });

  it('is its first layer of content, or that of a media type', async () => {
    const { url, push } = await serveRegistry();
    const layers = [
      { mediaType: 'application/vnd.in-toto+json', data: Buffer.from('[]') },
      { mediaType: 'application/vnd.oci.image.layer.v1.tar', data: gunzipSync(archiveOf({ mark: 'plain' })) },
      { mediaType: 'application/deploy', data: archiveOf({ mark: 'chosen' }) },
    ];
    await push('shop', 'latest', { config: { mediaType: 'application/json', data: Buffer.from('{}') }, layers });
    const run = newUser().newRun();
    const get = (mediaType) => run({ kind: 'artifact', url: `${url}/shop`, mediaType });

    expect([await get(), await get('application/deploy')]).toMatchObject([{ mark: 'plain' }, { mark: 'chosen' }]);
    expect(await get('text/other')).toEqual(missing('it has no layer of type "text/other"'));
  });
});

describe.skipIf(!registryProgram)('a login', () => {
  it.each(Object.entries(rendererPaths ?? {}))('of %s opens what it pushed over TLS', async (_, path) => {
    const tls = await createSelfSigned('CN=registry', ['127.0.0.1']);
    const { url, host } = await serveRegistry({ needsLogin: true, tls });
    const folder = scratchFolder({ 'ca.pem': tls.certificate, 'web.tgz': archiveOf(chartAt('1.0.0'), 'web/') });
    expect(await newUser().get(web(url))).toEqual(failure('certificate'));
    const { get, helm } = newUser({ path, env: { SSL_CERT_FILE: join(folder, 'ca.pem') } });
    const trust = `--ca-file=${join(folder, 'ca.pem')}`;
    expect(await get(web(url))).toEqual(failure('helm registry login'));
    await helm('registry', 'login', host, '-u', username, '-p', password, trust);
    await helm('push', join(folder, 'web.tgz'), `${url}/charts`, trust);

    expect(await get(web(url))).toEqual(GOT);
  });

  it("comes from Docker's config, its helpers or the URL, and reaches neither a message nor the cache", async () => {
    const { url, host } = await registryWithChart({ needsLogin: true });
    const answer = JSON.stringify({ Username: username, Secret: password });
    const helpers = scratchFolder({
      'docker-credential-vault': `#!/bin/sh\n[ "$1 $(cat)" = 'get ${host}' ] && echo '${answer}'\n`,
    });
    chmodSync(join(helpers, 'docker-credential-vault'), 0o755);
    const auth = btoa(`${username}:${password}`);
    const by = (config) =>
      newUser({ env: { ...dockerConfig(config), PATH: [helpers, process.env.PATH].join(delimiter) } }).get(web(url));

    expect(await by({ auths: { [`https://${host}/v1/`]: { auth } }, credsStore: 'absent' })).toEqual(GOT);
    expect(await by({ credsStore: 'vault' })).toEqual(GOT);
    expect(await by({ credHelpers: { [host]: 'vault' }, credsStore: 'absent' })).toEqual(GOT);
    expect(await by({ auths: { '127.0.0.1': { auth } } })).toEqual(failure('helm registry login'));
    expect(await by({ credsStore: 'absent' })).toEqual(failure('but docker-credential-absent cannot be run'));
    const DOCKER_CONFIG = scratchFolder({ 'config.json': '{"auths": {},}' });
    expect(await newUser({ env: { DOCKER_CONFIG } }).get(web(url))).toEqual(failure('config.json is no valid JSON'));
    const { get, env } = newUser();
    const as = (name, version) => get(web(url.replace('//', `//${name}:${password}@`), version));
    const results = [await as('other'), await as(username), await as(username, '2.0.0')];
    expect(results).toMatchObject([failure('refuses your login'), GOT, { cause: 'missing' }]);
    expect(JSON.stringify([results, filesUnder(env.KEELGUARD_CACHE)])).not.toContain(password);
  });

  it.each([
    ['nobody', undefined, ''],
    ['a user', { auth: btoa('me:secret') }, basic('me:secret')],
    ['an identity token', { identitytoken: 'long-lived' }, 'long-lived'],
    ['a user whose login has expired', { auth: btoa('me:old') }, ''],
  ])('of %s is traded for a token, which no host of blobs gets', async (_, entry, accepted) => {
    const registry = await registryWithChart();
    const seen = [];
    const blobs = await frontOf(registry, ({ headers }) => void seen.push(headers.authorization));
    const front = await frontOf(registry, async (request) => {
      const { url, headers } = request;
      if (url.startsWith('/token')) {
        const query = new URLSearchParams((await text(request)) || url.split('?')[1]);
        const isFine =
          (headers.authorization ?? query.get('refresh_token') ?? '') === accepted &&
          `${query.get('service')} ${query.get('scope')}` === 'test repository:charts/web:pull';
        return { status: isFine ? 200 : 401, body: '{"access_token":"brief"}' };
      }
      if (headers.authorization !== 'Bearer brief')
        return { status: 401, headers: { 'www-authenticate': `Bearer realm="${front.origin}/token",service="test"` } };
      return url.includes('/blobs/') && { status: 307, headers: { location: blobs.origin + url } };
    });
    const { get } = newUser({ env: dockerConfig({ auths: { [new URL(front.url).host]: entry } }) });

    expect(await get(web(front.url))).toEqual(GOT);
    expect(seen).toEqual([undefined]);
  });

  it('is not given to a host of blobs that asks for it', async () => {
    const seen = [];
    const blobs = await serveFiles({}, ({ headers }, response) => {
      seen.push(headers.authorization);
      return Boolean(response.writeHead(401, { 'www-authenticate': `Bearer realm="${blobs.url}/token"` }).end());
    });
    const redirect = { status: 307, headers: { location: blobs.url } };
    const front = await frontOf(await registryWithChart(), ({ url }) => url.includes('/blobs/') && redirect);

    expect(await newUser().get(web(front.url.replace('//', '//me:secret@')))).toEqual(failure('401'));
    expect(seen).toEqual([undefined]);
  });
});
