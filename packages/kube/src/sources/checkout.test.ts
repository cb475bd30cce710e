import { randomBytes } from 'node:crypto';
import {
  chownSync,
  createReadStream,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { createSelfSigned, Repository, startGitServer } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { checkOut } from './checkout.js';
import { parseGitUrl, parsePath, parseRef } from './remote.js';

const LOGIN = { username: 'robot', password: 'pa55 $(word)' };
const BASIC = `Basic ${btoa('robot:pa55 $(word)')}`;
const askForLogin = (response) => response.writeHead(401, { 'www-authenticate': 'Basic' }).end();

async function served(options, root = scratchFolder()) {
  const repository = new Repository(join(root, 'shop'));
  const { url, stop } = await startGitServer(root, options);
  onTestFinished(stop);
  const fetch = (ref = 'HEAD', given = {}, from = `${url}/shop`) =>
    checkOut(
      { url: new URL(from), ref, path: '.' },
      {
        folder: scratchFolder(),
        protocols: ['https', 'http', 'file'],
        timeLimitMs: 60_000,
        sizeLimitBytes: 2 ** 20,
        credentials: {},
        signal: new AbortController().signal,
        ...given,
      },
    );
  return { repository, url, fetch };
}

describe('checkOut', () => {
  it('takes the default branch, a branch, a tag or a commit', async () => {
    const { repository, fetch } = await served();
    const first = repository.commit({ a: '1' });
    repository.git(['tag', '--annotate', '--message', 'First', 'v1']);
    repository.git(['branch', 'tag']);
    const second = repository.commit({ a: '2' });
    const last = repository.commit({ a: '3' });

    const checkouts = [];
    for (const ref of ['HEAD', 'main', 'tag', 'v1', 'refs/tags/v1', second, second.slice(0, 8)])
      checkouts.push(await fetch(ref));

    expect(checkouts.map(({ commit }) => commit)).toEqual([last, last, first, first, first, second, second]);
    expect(checkouts.map(({ root }) => readFileSync(join(root, 'a'), 'utf8')).join('')).toBe('3311122');
    await expect(fetch('absent')).rejects.toThrow("couldn't find remote ref absent");
    await expect(fetch('abcdef12')).rejects.toThrow('"abcdef12" names no single commit');
  });

  it('fetches a repository that names its objects by SHA-256', async () => {
    const root = scratchFolder();
    const repository = new Repository(join(root, 'other'), 'sha256');
    const commit = repository.commit({ a: '1' });
    const { fetch, url } = await served({}, root);

    for (const from of [`${url}/other`, `file://${repository.folder}`])
      for (const ref of ['main', commit]) expect(await fetch(ref, {}, from)).toMatchObject({ commit });
  });

  it.runIf(process.getuid?.() === 0)("fetches another user's repository from the disk", async () => {
    const { repository, fetch } = await served();
    const commit = repository.commit({ a: '1' });
    for (const path of ['.', '.git']) chownSync(join(repository.folder, path), 1234, 1234);

    expect(await fetch('main', {}, `file://${repository.folder}`)).toMatchObject({ commit });
  });

  it.each([
    [
      'a name twice',
      'it has "a" twice',
      (tree, link) =>
        tree([
          ['40000', 'a', tree([['120000', 'b', link]])],
          ['120000', 'a', link],
        ]),
    ],
    [
      'a path that could not be removed',
      'longer than the limit of 2048 bytes',
      (tree, link) =>
        Array(20)
          .fill('d'.repeat(203))
          .reduce((inner, name) => tree([['40000', name, inner]]), tree([['120000', 'a', link]])),
    ],
  ])('refuses a commit with %s, before it writes a file', async (_, message, treeFor) => {
    const { repository, fetch } = await served();
    const entry = ([mode, name, id]) => Buffer.concat([Buffer.from(`${mode} ${name}\0`), Buffer.from(id, 'hex')]);
    const store = (type, content) =>
      repository.git(['hash-object', '-w', '--literally', '--stdin', '-t', type], content);
    const top = treeFor((entries) => store('tree', Buffer.concat(entries.map(entry))), store('blob', scratchFolder()));
    repository.git(['update-ref', 'HEAD', repository.git(['commit-tree', top, '-m', 'Odd'])]);
    const folder = scratchFolder();

    await expect(fetch('HEAD', { folder })).rejects.toThrow(message);
    expect(readdirSync(folder)).toEqual(['repository']);
  });

  it('counts refs towards the limit of size', async () => {
    const { repository, fetch } = await served();
    const commit = repository.commit({ a: '1' });
    repository.git(
      ['update-ref', '--stdin'],
      Array.from({ length: 500 }, (_, index) => `create refs/tags/v${index} ${commit}\n`).join(''),
    );

    await expect(fetch(commit.slice(0, 8))).rejects.toThrow('larger than the limit');
  });

  it.runIf(process.platform === 'linux')('gives git only so much memory for a list of refs', async () => {
    const packet = (line) => (line.length + 4).toString(16).padStart(4, '0') + line;
    const refs = Array(4000).fill(packet(`${'1'.repeat(40)} refs/heads/${'x'.repeat(60_000)}\n`));
    const intercept = (_, response) =>
      Readable.from([`${packet('# service=git-upload-pack\n')}0000`, ...refs, '0000']).pipe(
        response.writeHead(200, { 'content-type': 'application/x-git-upload-pack-advertisement' }),
      );
    const { fetch } = await served({ intercept });

    await expect(fetch()).rejects.toThrow('needs more memory');
  });

  it('gives one fault the same words each time, whatever the username', async () => {
    const [tls, other] = await Promise.all([createSelfSigned('CN=localhost'), createSelfSigned('CN=localhost')]);
    const { fetch } = await served({ tls });
    const credentials = { authority: other.certificate, login: { ...LOGIN, username: 'shop' } };
    const message = () => fetch('HEAD', { credentials }).catch((error) => error.message);

    expect(await message()).toMatch(/\/shop.*certificate/);
    expect(await message()).toBe(await message());
  });

  it('says so if there is no git', async () => {
    const { fetch } = await served();
    vi.stubEnv('PATH', scratchFolder());
    onTestFinished(() => vi.unstubAllEnvs());

    await expect(fetch()).rejects.toThrow('no git on its PATH');
  });

  it('fetches from a plain file server', async () => {
    const root = scratchFolder();
    const intercept = ({ url }, response) =>
      createReadStream(join(root, url.replace('/shop', '/shop/.git').split('?')[0]))
        .on('error', () => response.writeHead(404).end())
        .pipe(response);
    const { repository, fetch } = await served({ intercept }, root);
    const commit = repository.commit({ a: '1' });
    repository.git(['update-server-info']);

    expect(await fetch('main')).toMatchObject({ commit });
  });

  it("writes the files as committed, whatever the repository's attributes or this machine's config say", async () => {
    const { repository, fetch } = await served();
    repository.commit({ 'a.yaml': 'id: $Id$\n', '.gitattributes': '*.yaml ident text eol=crlf filter=run\n' });
    const home = scratchFolder();
    writeFileSync(
      join(home, '.gitconfig'),
      `[filter "run"]\nsmudge = touch ${home}/ran\n[url "http://127.0.0.1:1/"]\ninsteadOf = http://\n`,
    );
    vi.stubEnv('HOME', home).stubEnv('GIT_CONFIG_GLOBAL', join(home, '.gitconfig'));
    onTestFinished(() => vi.unstubAllEnvs());

    const { root } = await fetch();

    expect(readFileSync(join(root, 'a.yaml'), 'utf8')).toBe('id: $Id$\n');
    expect(readdirSync(root)).toEqual(['.gitattributes', 'a.yaml']);
    expect(existsSync(join(home, 'ran'))).toBe(false);
  });

  it('gives up on a server that does not answer, and hangs up', async () => {
    let isOpen = false;
    const intercept = ({ socket }) => {
      isOpen = true;
      return socket.on('close', () => {
        isOpen = false;
      });
    };
    const { fetch } = await served({ intercept });

    await expect(fetch('HEAD', { timeLimitMs: 1000 })).rejects.toThrow('longer than the limit of 1 s');
    await expect.poll(() => isOpen).toBe(false);
  });

  it.each([
    ['a download', (repository) => repository.commit({ a: randomBytes(2 ** 21) })],
    ['a file that packs well', (repository) => repository.commit({ a: Buffer.alloc(2 ** 21) })],
    [
      'a few trees that stand for 100,000 files',
      (repository) => {
        let entry = `100644 blob ${repository.git(['hash-object', '-w', '--stdin'], '')}`;
        for (let depth = 0; depth < 5; depth++)
          entry = `040000 tree ${repository.git(['mktree'], [...'0123456789'].map((name) => `${entry}\t${name}\n`).join(''))}`;
        repository.git(['update-ref', 'HEAD', repository.git(['commit-tree', entry.split(' ')[2], '-m', 'Many'])]);
      },
    ],
  ])('refuses %s over the limit of size', async (_, fill) => {
    const { repository, fetch } = await served();
    fill(repository);

    await expect(fetch()).rejects.toThrow('larger than the limit of 1 MiB');
  });

  it('trusts only the authority that it is given, and logs in with nothing on a command line', async () => {
    const tls = await createSelfSigned('CN=localhost');
    const folder = realpathSync(scratchFolder());
    const commandLines = [];
    const intercept = ({ headers }, response) => {
      for (const pid of existsSync('/proc') ? readdirSync('/proc').filter(Number) : [])
        try {
          if (readlinkSync(`/proc/${pid}/cwd`).startsWith(folder))
            commandLines.push(readFileSync(`/proc/${pid}/cmdline`, 'utf8'));
        } catch {}
      return headers.authorization !== BASIC && askForLogin(response);
    };
    const { repository, fetch } = await served({ tls, intercept });
    const commit = repository.commit({ a: '1' });

    await expect(fetch('HEAD', { credentials: { login: LOGIN } })).rejects.toThrow(/certificate/);
    await expect(fetch('HEAD', { credentials: { authority: tls.certificate } })).rejects.toThrow(
      'asks for credentials',
    );
    expect(await fetch('HEAD', { folder, credentials: { login: LOGIN, authority: tls.certificate } })).toMatchObject({
      commit,
    });
    if (process.platform === 'linux') expect(commandLines.join()).toContain('git-remote-https');
    expect(commandLines.join()).not.toMatch(/pa55|cm9ib3Q6/);
  });

  it('follows no redirect with its credentials, nor to a protocol that is not allowed', async () => {
    const heard = [];
    const other = await served({
      intercept: ({ headers }, response) => heard.push(headers.authorization) && askForLogin(response),
    });
    const tls = await createSelfSigned('CN=localhost');
    const { fetch } = await served({
      tls,
      intercept: ({ url }, response) => response.writeHead(302, { location: other.url + url }).end(),
    });
    const credentials = { login: LOGIN, authority: tls.certificate };

    await expect(fetch('HEAD', { credentials, protocols: ['https'] })).rejects.toThrow(/Protocol "http"/);
    expect(heard).toEqual([]);
    await expect(fetch('HEAD', { credentials })).rejects.toThrow('asks for credentials');
    expect(heard).toEqual([undefined]);
  });

  it.each([
    ['a page', (response) => response.writeHead(500, { 'content-type': 'text/plain' }).end('internal pa55 page')],
    [
      'the credentials',
      (response) => {
        const line = `ERR ${BASIC} is ${LOGIN.password}`;
        const packets = `001e# service=git-upload-pack\n0000${(line.length + 4).toString(16).padStart(4, '0')}${line}`;
        return response.writeHead(200, { 'content-type': 'application/x-git-upload-pack-advertisement' }).end(packets);
      },
    ],
  ])('does not repeat %s that the server sends back', async (_, answer) => {
    const { fetch } = await served({ intercept: (_request, response) => answer(response) });

    const { message } = await fetch('HEAD', { credentials: { login: LOGIN } }).catch((error) => error);

    expect(message).toMatch(/error/);
    expect(message).not.toMatch(/pa55|cm9ib3Q6/);
  });
});

describe("a tenant's url, ref and path", () => {
  it.each([
    ['--upload-pack=touch x', 'not a URL'],
    ['ext::sh -c id', 'not a URL'],
    ['git@host:shop.git', 'not a URL'],
    ['https://host/a\nb', 'not a URL'],
    ['ssh://-oProxyCommand=id/shop', 'the protocol ssh is not allowed'],
    ['http://host/shop', 'the protocol http is not allowed'],
    ['/srv/shop', 'the protocol file is not allowed'],
    ['https://pa55@host/shop', 'credentials go into the Secret'],
    ['https://host/shop?token=pa55', 'credentials go into the Secret'],
  ])('refuses the url %j, and does not quote it', (url, message) => {
    expect(() => parseGitUrl(url, ['https'])).toThrow(message);
    expect(() => parseGitUrl(url, ['https'])).not.toThrow('pa55');
  });

  it.each(['--upload-pack=id', '+main', 'a:b', '*', 'main^', 'main~1', '@{1}', 'a..b', 'a b', 'a\nb'])(
    'refuses the ref %j',
    (ref) => {
      expect(() => parseRef(ref)).toThrow('not the name of a branch');
    },
  );

  it.each(['..', '../x', 'a/../../x', '/etc', 'a\0'])('refuses the path %j', (path) => {
    expect(() => parsePath(path)).toThrow('not a relative path inside');
  });

  it('takes what is usual', () => {
    expect(['', 'release/1.2+fix', 'größe'].map(parseRef)).toEqual(['HEAD', 'release/1.2+fix', 'größe']);
    expect(['', './', './deploy/', '-', '..data'].map(parsePath)).toEqual(['.', '.', 'deploy', '-', '..data']);
    expect(parseGitUrl('HTTPS://Host:443/a b.git', ['https']).href).toBe('https://host/a%20b.git');
  });
});
