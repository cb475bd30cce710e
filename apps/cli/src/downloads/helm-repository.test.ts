import { createHash } from 'node:crypto';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createSelfSigned } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { basic, chartAt, filesUnder, newUser, serveTls } from '../../test/downloads.js';
import { archiveOf, serveCharts, serveFiles } from '../../test/remote.js';
import { rendererPaths } from '../../test/renderers.js';

const NAMED = 'https://charts.example/stable';
const ARCHIVE = archiveOf(chartAt('1.0.0'), 'web/');
const DIGEST = createHash('sha256').update(ARCHIVE).digest('hex');
const GOT = { version: '1.0.0', isPinned: true, mark: 'web 1.0.0' };

const web = (url, version = '1.0.0', name = 'web') => ({ kind: 'chart', url, name, version });
const failure = (text) => ({ cause: 'failed', reason: expect.stringContaining(text) });
const indexOf = (url, digest = DIGEST) =>
  `apiVersion: v1\nentries:\n  web:\n  - name: web\n    version: 1.0.0\n    digest: "${digest}"\n    urls: ["${url}"]\n`;
const repository = (url = 'web.tgz', digest = DIGEST) => ({ 'index.yaml': indexOf(url, digest), 'web.tgz': ARCHIVE });
const behind = (login) => (request, response) =>
  request.headers.authorization !== basic(login) && Boolean(response.writeHead(401).end());

/** It has the archive, and notes the credentials that it is sent. */
async function otherHost() {
  const logins = [];
  const server = await serveFiles({ 'web.tgz': ARCHIVE }, ({ headers }) => void logins.push(headers.authorization));
  return { ...server, logins };
}

describe.skipIf(!rendererPaths)('a repository that Helm has written', () => {
  it('is asked once for its index, and once for an archive that a range and a pin share', async () => {
    const server = await serveCharts([chartAt('1.0.0'), chartAt('v1.1.0+b7'), chartAt('2.0.0-rc.1', 'db')]);
    const { newRun, get } = newUser();
    const wanted = ['', '>=1, !=1.0.0', 'v1.1.0+b7', '1.1.0'].map((version) => web(server.url, version));
    const newest = { version: 'v1.1.0+b7', mark: 'web v1.1.0+b7' };

    expect(await Promise.all(wanted.map(newRun()))).toEqual(
      [false, false, true, true].map((isPinned) => ({ ...newest, isPinned })),
    );
    expect(server.requests).toEqual(['/index.yaml', '/web-v1.1.0+b7.tgz']);
    const lacks = await Promise.all(
      [web(server.url, '3.x'), web(server.url, '', 'db'), web(server.url, '', 'wbe')].map(get),
    );
    expect(lacks.map(({ isCertain, reason }) => isCertain && reason.split(': ')[1])).toEqual([
      'it has no version "3.x"; the newest are "v1.1.0+b7" and "1.0.0"',
      'it has no version that is a release; the newest is "2.0.0-rc.1"',
      'the repository has no chart "wbe"; did you mean "web"?',
    ]);
  });
});

describe('an index', () => {
  const entry = { version: '1.0.0', urls: ['web.tgz'] };

  it.each([
    ['JSON', JSON.stringify({ apiVersion: 'v1', entries: { web: [entry] } })],
    ['a byte order mark and CRLF', `\uFEFF${indexOf('web.tgz').replaceAll('\n', '\r\n')}`],
    ['a deeper indent', `entries:\n    web:\n        - ${JSON.stringify(entry)}\n`],
    ['an alias across charts', `entries:\n  db:\n  - urls: &u [web.tgz]\n  web:\n  - {version: 1.0.0, urls: *u}\n`],
    ['a quoted name and an empty entry', `entries:\n  "0": []\n  web:\n  -\n  - ${JSON.stringify(entry)}\n`],
    [
      'a line separator in a text',
      `entries:\n  db:\n  - description: "a\u2028b"\n  web:\n  - ${JSON.stringify(entry)}\n`,
    ],
    ['a placeholder for the digest', indexOf('web.tgz', 'none')],
    ['an algorithm before the digest', indexOf('/web.tgz', `sha256:${DIGEST}`)],
  ])('may have %s', async (_, index) => {
    const server = await serveFiles({ 'index.yaml': index, 'web.tgz': ARCHIVE });

    expect(await newUser().get(web(`${server.url}/`))).toEqual(GOT);
  });

  it.each([
    ['a wrong digest', repository('web.tgz', 'a'.repeat(64)), `should have the digest sha256:${'a'.repeat(64)}`],
    ['a page for an archive', { ...repository('web.tgz', ''), 'web.tgz': '<html>' }, 'no archive of a chart'],
    ['an archive of something else', { ...repository('web.tgz', ''), 'web.tgz': archiveOf({ a: '' }) }, 'no archive'],
    ['a page for an index', { 'index.yaml': '<html>Sign in</html>' }, 'no index of charts'],
    ['a local file', repository(`file://${join(import.meta.dirname, 'web.tgz')}`), 'file:// URL'],
    ["a plugin's URL", repository('s3://bucket/web.tgz'), 's3:// URL'],
  ])('fails, and nothing is kept, for %s', async (_, files, reason) => {
    const { get, env } = newUser();

    expect(await get(web((await serveFiles(files)).url))).toEqual(failure(reason));
    expect(filesUnder(env.KEELGUARD_CACHE)).toEqual({});
  });

  it('that is not there may be hidden', async () => {
    expect(await newUser().get(web((await serveFiles({})).url))).toMatchObject({ cause: 'missing', isCertain: false });
  });

  it.each(['file:///etc', '/etc', '--help', 's3://bucket/charts'])('is not looked for at %s', async (url) => {
    expect(await newUser().get(web(url))).toEqual(failure('it is no http://, https:// or oci:// URL'));
  });
});

describe('a server', () => {
  it('may compress its index, and label an archive as compressed', async () => {
    const server = await serveFiles({ ...repository(), 'index.yaml': gzipSync(indexOf('web.tgz')) }, (_, response) => {
      response.setHeader('content-encoding', 'gzip');
    });

    expect(await newUser().get(web(server.url))).toEqual(GOT);
  });

  it.each([
    [1, GOT],
    [2, failure('503 Service Unavailable for index.yaml')],
  ])('that is busy %d times is asked once more', async (times, expected) => {
    let left = times;
    const server = await serveFiles(
      repository(),
      (_, response) => left-- > 0 && Boolean(response.writeHead(503, { 'retry-after': '0' }).end()),
    );

    expect(await newUser().get(web(server.url))).toEqual(expected);
  });

  it('that says nothing is given up', async () => {
    const server = await serveFiles({}, () => true);
    const { get } = newUser({ limits: { seconds: 100, idleSeconds: 0.2, bytes: 2 ** 20 } });

    expect(await get(web(server.url))).toEqual(failure('the server sent nothing for 0.2 s'));
  });

  it("is trusted by the system's authorities, and by no others", async () => {
    const own = await createSelfSigned('CN=charts', ['127.0.0.1']);
    const url = await serveTls(own, (request, response) => response.end(repository()[request.url.slice(1)]));
    const SSL_CERT_FILE = join(scratchFolder({ 'ca.pem': own.certificate }), 'ca.pem');

    expect(await newUser().get(web(url))).toEqual(failure('certificate'));
    expect(await newUser({ env: { SSL_CERT_FILE } }).get(web(url))).toEqual(GOT);
  });
});

describe('with mirrors, an archive', () => {
  it("under the repository's own URL stays at its mirror", async () => {
    const server = await serveFiles(repository(`${NAMED}/web.tgz`));

    for (const mirrors of [{ [NAMED]: server.url }, { [`${NAMED}/web`]: `${server.url}/web` }])
      expect(await newUser({ mirrors }).get(web(NAMED))).toEqual(GOT);
  });

  it('on another host comes from the URL or the folder for that host', async () => {
    const server = await serveFiles(repository('https://releases.example/v1/web%2B1.tgz'));
    const files = await serveFiles({ 'v1/web%2B1.tgz': ARCHIVE });
    const root = scratchFolder({ 'vendor/v1/web+1.tgz': ARCHIVE });

    for (const target of [files.url, 'vendor']) {
      const mirrors = { [NAMED]: server.url, 'https://releases.example': target };
      expect(await newUser({ mirrors, root }).get(web(NAMED))).toEqual(GOT);
    }
  });

  it('of a registry comes from a Helm repository, unless a digest would go unverified', async () => {
    const { get } = newUser({ mirrors: { 'oci://registry.example/charts': (await serveFiles(repository())).url } });
    const remote = web('oci://registry.example/charts');

    expect(await get(remote)).toEqual(GOT);
    expect(await get({ ...remote, digest: `sha256:${DIGEST}` })).toEqual(failure('only an OCI registry'));
  });
});

describe('credentials in a URL', () => {
  it('open the repository, and reach neither a message nor the cache', async () => {
    const server = await serveFiles(repository(), behind('me:p@ss-word'));
    const { get, env } = newUser();
    const url = server.url.replace('//', '//me:p%40ss-word@');
    const results = [
      await get(web(url)),
      await get(web(url, '2.0.0')),
      await get(web(url.replace('me:', 'you:'), '1')),
    ];

    expect(results).toMatchObject([GOT, { cause: 'missing' }, failure('401 Unauthorized')]);
    expect(JSON.stringify([results, filesUnder(env.KEELGUARD_CACHE)])).not.toContain('ss-word');
  });

  it('stay out of a message if a "/" in them breaks the URL', async () => {
    const { reason } = await newUser().get(web('http://me:se/cret@127.0.0.1:1/charts'));

    expect(reason).toMatch(/^cannot download http:\/\/127.0.0.1:1\/charts\/web: /);
  });

  it("in a query neither reach the repository's mirror nor keep a chart from it", async () => {
    const asked = [];
    const mirror = await serveFiles(repository(), ({ url }) => void asked.push(url));

    expect(await newUser({ mirrors: { [NAMED]: mirror.url } }).get(web(`${NAMED}?token=secret`))).toEqual(GOT);
    expect(asked).toEqual(['/index.yaml', '/web.tgz']);
  });

  it("of a manifest do not reach the repository's mirror", async () => {
    const mirror = await otherHost();
    await newUser({ mirrors: { [NAMED]: mirror.url } }).get(web(NAMED.replace('//', '//me:secret@')));

    expect(mirror.logins).toEqual([undefined]);
  });
});

it("tells where Helm's repositories.yaml is broken, if a login is needed", async () => {
  const folder = scratchFolder({ 'repositories.yaml': 'repositories:\n- name: mine\n  password: *secret\n' });
  const { get } = newUser({ env: { HELM_CONFIG_HOME: folder } });
  const { reason } = await get(web((await serveFiles(repository(), behind('me:*secret'))).url));

  expect(reason).toMatch(/401 Unauthorized for index.yaml; Helm's repositories.yaml:3:\d+ is no valid YAML$/);
  expect(await get(web((await serveFiles(repository())).url))).toEqual(GOT);
});

describe.each(Object.entries(rendererPaths ?? {}))('what "repo add" of %s has saved', (_, path) => {
  it.each(['an index', 'a redirect'])('opens the repository, but not a host that %s names', async (way) => {
    const other = await otherHost();
    const location = `${other.url}/web.tgz`;
    const server = await serveFiles(
      repository(way === 'an index' ? location : 'web.tgz'),
      (request, response) =>
        behind('me:007')(request, response) ||
        (request.url === '/web.tgz' && Boolean(response.writeHead(302, { location }).end())),
    );
    const { get, helm, env } = newUser({ path });
    expect(await get(web(server.url))).toEqual(failure('helm repo add'));
    await helm('repo', 'add', 'mine', `${server.url}/`, '--username=me', '--password=007');
    const ofHelm = () => ['.config', '.cache'].map((name) => filesUnder(join(env.HOME, name)));
    const before = ofHelm();

    expect(await get(web(server.url))).toEqual(GOT);
    expect(other.logins).toEqual([undefined]);
    expect(ofHelm()).toEqual(before);
  });

  it('for a second host opens the archives there', async () => {
    const other = await serveFiles(repository(), behind('other:008'));
    const server = await serveFiles(repository(`${other.url}/web.tgz`));
    const { get, helm } = newUser({ path });
    await helm('repo', 'add', 'other', other.url, '--username=other', '--password=008');

    expect(await get(web(server.url))).toEqual(GOT);
  });

  it('has the authority and the client certificate', async () => {
    const [own, client] = [await createSelfSigned('CN=charts', ['127.0.0.1']), await createSelfSigned('CN=me')];
    const serve = (request, response) => response.end(repository()[request.url.slice(1)]);
    const url = await serveTls(own, serve, { requestCert: true, ca: client.certificate });
    const files = { ca: own.certificate, cert: client.certificate, key: client.key };
    const folder = scratchFolder(files);
    const { get, helm } = newUser({ path });
    await helm('repo', 'add', 'mine', url, ...Object.keys(files).map((name) => `--${name}-file=${join(folder, name)}`));

    expect(await get(web(url))).toEqual(GOT);
  });

  it("is the only repository that a plugin is run for, and Helm's own files stay as they are", async () => {
    const bucket = scratchFolder(repository('bucket://charts/web.tgz'));
    const HELM_PLUGINS = scratchFolder({
      'bucket/plugin.yaml': 'name: bucket\nversion: 1.0.0\ndownloaders: [{command: get, protocols: [bucket]}]\n',
      'bucket/get': `#!/bin/sh\necho "$4" >> '${bucket}/log'\ncat '${bucket}'/"\${4##*/}"\n`,
    });
    chmodSync(join(HELM_PLUGINS, 'bucket/get'), 0o755);
    const { get, helm, env } = newUser({ path, env: { HELM_PLUGINS } });
    await helm('repo', 'add', 'mine', 'bucket://charts');
    const ofHelm = () => ['.config', '.cache'].map((name) => filesUnder(join(env.HOME, name)));
    const before = ofHelm();

    expect(await get(web('bucket://charts/'))).toEqual(GOT);
    expect(await get(web('bucket://others'))).toEqual(failure('helm repo add'));
    expect(readFileSync(join(bucket, 'log'), 'utf8')).not.toContain('others');
    expect(ofHelm()).toEqual(before);
  });
});
