import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOOPBACK_ONLY, Repository, startFileServer, startGitServer } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Remotes } from '../../remote/remotes.js';
import { Downloads } from '../downloads.js';

const URL = 'https://git.example/acme/platform.git';

async function setUp({ intercept, format } = {}) {
  const root = scratchFolder();
  const repository = new Repository(join(root, 'platform'), format);
  const first = repository.commit({ version: '1.0.0' });
  repository.git(['tag', 'v1.0.0']);
  repository.git(['branch', '2.0.0']);
  repository.commit({ version: '1.1.0' });
  repository.git(['tag', '--annotate', '--message=Release', 'v1.1.0']);
  repository.git(['tag', 'stable']);
  repository.commit({ version: 'next' });
  const server = await startGitServer(root, { intercept });
  onTestFinished(server.stop);
  const HOME = scratchFolder();
  const open = (revision?, { url = URL, mirror = `${server.url}/platform`, env, ...options } = {}) => {
    const context = { cwd: HOME, env: { ...LOOPBACK_ONLY, HOME, PATH: process.env.PATH, ...env } };
    const downloads = new Downloads({ ...context, allowRemote: true, ...options });
    const remotes = new Remotes(
      { ...context, root: HOME, mirrors: new Map([[URL, mirror]]), downloads },
      scratchFolder(),
    );
    return remotes.open({ kind: 'git', url, revision });
  };
  const read = async (...args) => {
    const { tree, lack } = await open(...args);
    return lack ?? tree.read('version').source.text;
  };
  return { repository, server, first, HOME, open, read };
}

describe('a git repository', () => {
  it.each([
    [undefined, 'next', '', false],
    [{ kind: 'branch', text: 'main' }, 'next', '@main', false],
    [{ kind: 'tag', text: 'v1.1.0' }, '1.1.0', '@v1.1.0', true],
    [{ kind: 'tag', text: 'stable' }, '1.1.0', '@stable', false],
    [{ kind: 'semver', text: '>=1.0.0, <2' }, '1.1.0', '@v1.1.0', false],
    [{ kind: 'name', text: '1.0.*' }, '1.0.0', '@v1.0.0', false],
    [{ kind: 'name', text: 'refs/tags/v1.0.0' }, '1.0.0', '@v1.0.0', true],
    [{ kind: 'name', text: '2.0.0' }, '1.0.0', '@2.0.0', false],
  ])('at %o is of version %s', async (revision, version, suffix, isPinned) => {
    const { server, open, read } = await setUp();
    const { tree } = await open(revision);
    server.stop();

    expect(tree.nameOf('version').file).toBe(`git.example/acme/platform${suffix}/version`);
    expect(await read(revision, { allowRemote: false })).toBe(version);
    expect(await read(revision)).toEqual(isPinned ? version : expect.objectContaining({ cause: 'failed' }));
  });

  it.each(['sha1', 'sha256'])(
    'is fetched at a commit in %s, named alike whichever run got it first',
    async (format) => {
      const { first, open, read } = await setUp({ format });
      await open({ kind: 'branch', text: '2.0.0' });
      const { tree } = await open({ kind: 'commit', text: first });

      expect(tree.nameOf('').file).toBe(`git.example/acme/platform@${first.slice(0, 12)}`);
      expect(await read({ kind: 'name', text: first }, { cache: false })).toBe('1.0.0');
    },
  );

  it('is fetched at a short id, and from a server of plain files', async () => {
    const { repository, first, read } = await setUp();
    repository.git(['update-server-info']);
    const plain = await startFileServer(join(repository.folder, '.git'));
    onTestFinished(plain.stop);

    expect(await read({ kind: 'commit', text: first.slice(0, 8) })).toBe('1.0.0');
    expect(await read(undefined, { mirror: plain.url })).toBe('next');
  });

  it('gives a branch its new commit only with --allow-remote', async () => {
    const { repository, read } = await setUp();
    await read();
    repository.commit({ version: 'newer' });

    expect([await read(undefined, { allowRemote: false }), await read()]).toEqual(['next', 'newer']);
  });

  it.each([
    [{ kind: 'tag', text: 'v9.0.0' }, 'no tag "v9.0.0"'],
    [{ kind: 'branch', text: '--upload-pack=x' }, 'no branch "--upload-pack=x"'],
    [{ kind: 'commit', text: '--all' }, 'no commit "--all"'],
    [{ kind: 'commit', text: 'abcdef0123' }, 'no commit "abcdef0123"'],
  ])('that lacks %o is certain to fail, unless it is a mirror', async (revision, cause) => {
    const { server, read } = await setUp();
    const lack = { cause: 'missing', reason: expect.stringContaining(cause) };

    expect(await read(revision, { url: `${server.url}/platform` })).toEqual({ ...lack, isCertain: true });
    expect(await read(revision)).toEqual({ ...lack, isCertain: false });
  });

  it('has the files as they were committed', async () => {
    const { repository, open } = await setUp();
    const long = `${'folder/'.repeat(20)}${'é'.repeat(60)}.yaml`;
    const attributes = '* export-ignore export-subst eol=crlf';
    repository.commit({ '.gitattributes': attributes, [long]: '$Format:%H$\n', link: { link: long } });
    const { tree } = await open();

    expect([long, 'link'].map((path) => tree.read(path).source.text)).toEqual(['$Format:%H$\n', '$Format:%H$\n']);
  });

  it('may be empty', async () => {
    const { repository, open } = await setUp();
    repository.commit({});

    expect((await open()).tree.namesIn('')).toEqual([]);
  });

  it("is reached with the user's credentials, and never prompts", async () => {
    const intercept = (request, response) =>
      request.headers.authorization !== `Basic ${btoa('me:hunter2')}` &&
      Boolean(response.writeHead(401, { 'www-authenticate': 'Basic' }).end());
    const { server, HOME, read } = await setUp({ intercept });

    expect(await read()).toMatchObject({ cause: 'failed', reason: expect.stringContaining('asks for credentials') });
    const refused = await read(undefined, { url: `${server.url.replace('//', '//me:hunter3@')}/platform` });
    expect(refused.reason).toMatch(/^(?!.*hunter3).*Authentication failed/);
    writeFileSync(join(HOME, '.gitconfig'), '[credential]\nhelper = store\n');
    writeFileSync(join(HOME, '.git-credentials'), `${server.url.replace('//', '//me:hunter2@')}\n`);
    expect(await read()).toBe('next');
  });

  it('gives the credentials in its URL to no server that it redirects to', async () => {
    const logins = new Set();
    const ask = (response) => Boolean(response.writeHead(401, { 'www-authenticate': 'Basic' }).end());
    const other = await setUp({
      intercept: ({ headers }, response) => logins.add(headers.authorization) && ask(response),
    });
    const { server, read } = await setUp({
      intercept: ({ url, headers }, response) =>
        headers.authorization
          ? Boolean(response.writeHead(302, { location: other.server.url + url }).end())
          : ask(response),
    });
    await read(undefined, { url: `${server.url.replace('//', '//me:hunter2@')}/platform` });

    expect([...logins]).toEqual([undefined]);
  });

  it('is no local folder, command or option', async () => {
    const { repository, HOME, read } = await setUp();
    const touch = `touch ${HOME}/ran`;
    const urls = [repository.folder, `file://${repository.folder}`, `ext::sh -c ${touch}`, `--upload-pack=${touch}`];

    for (const url of [...urls, 'ssh://-oProxyCommand=x/a', 'git@-oProxyCommand=x:a'])
      expect(await read(undefined, { url })).toMatchObject({
        reason: expect.stringContaining('no HTTP, SSH or git URL'),
      });
    expect(existsSync(join(HOME, 'ran'))).toBe(false);
    expect(await read(undefined, { mirror: `file://${repository.folder}` })).toBe('next');
  });

  it("leaves the repository of a hook's run alone", async () => {
    const { read } = await setUp();
    const own = new Repository(scratchFolder());
    const [GIT_DIR, GIT_OBJECT_DIRECTORY] = ['.git', '.git/objects'].map((name) => join(own.folder, name));
    const before = readdirSync(GIT_DIR, { recursive: true });

    expect(await read(undefined, { env: { GIT_DIR, GIT_OBJECT_DIRECTORY, GIT_WORK_TREE: own.folder } })).toBe('next');
    expect(readdirSync(GIT_DIR, { recursive: true })).toEqual(before);
  });

  it('is given up at the limits', async () => {
    const silent = await setUp({ intercept: () => true });
    const limits = { seconds: 100, idleSeconds: 100, bytes: 2 ** 20 };

    expect((await silent.read(undefined, { limits: { ...limits, seconds: 0.2 } })).reason).toContain('did not finish');
    expect((await (await setUp()).read(undefined, { limits: { ...limits, bytes: 64 } })).reason).toContain(
      'larger than',
    );
  });
});
