import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOOPBACK_ONLY, startFileServer } from '@keelguard/testkit';
import { scratchFolder, waitUntil } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished } from 'vitest';
import { routeOf } from '../remote/routes.js';
import { cacheFolderOf } from './cache.js';
import { Downloads } from './downloads.js';

const LIMITS = { seconds: 100, idleSeconds: 100, bytes: 2 ** 20 };

async function setUp(intercept?) {
  const folder = scratchFolder({
    'main/a.yaml': 'first',
    'v1.2.3/a.yaml': 'pinned',
    'refs/tags/v1.2.3/a.yaml': 'pinned',
  });
  const server = await startFileServer(folder, intercept);
  onTestFinished(server.stop);
  const cache = scratchFolder();
  const run = (options = {}, mirrors = new Map()) => {
    const downloads = new Downloads({ cwd: cache, env: { ...LOOPBACK_ONLY, KEELGUARD_CACHE: cache }, ...options });
    const get = async (path) => {
      const result = await downloads.get(routeOf({ kind: 'file', url: new URL(path, server.url).href }, mirrors));
      return 'bytes' in result ? Buffer.from(result.bytes).toString() : result;
    };
    return { downloads, get };
  };
  const cached = (part = '') =>
    readdirSync(cache, { recursive: true })
      .map((name) => join(cache, name))
      .filter((file) => statSync(file).isFile() && file.includes(part));
  return { server, folder, cache, run, cached, online: (path) => run({ allowRemote: true }).get(path) };
}

describe('the cache', () => {
  it('is all that a run asks without --allow-remote, which counts what it lacks once', async () => {
    const { server, run } = await setUp();
    const { get, downloads } = run();
    await get('main/a.yaml');

    expect(await get('main/a.yaml')).toEqual({ cause: 'unfetched', reason: expect.stringContaining('--allow-remote') });
    expect([server.requests, downloads.notFetched]).toEqual([[], 1]);
  });

  it('answers later runs, and what may move is looked up again only with --allow-remote', async () => {
    const { server, folder, run, online } = await setUp();
    await Promise.all(['main/a.yaml', 'v1.2.3/a.yaml'].map(online));
    for (const name of ['main', 'v1.2.3']) writeFileSync(join(folder, name, 'a.yaml'), 'second');

    expect(await run().get('main/a.yaml')).toBe('first');
    expect([await online('main/a.yaml'), await online('v1.2.3/a.yaml')]).toEqual(['second', 'pinned']);
    expect(await run().get('main/a.yaml')).toBe('second');
    expect(server.requests).toHaveLength(3);
  });

  it('gives a sync only what is pinned', async () => {
    const { server, run, online } = await setUp();
    await Promise.all(['main/a.yaml', 'refs/tags/v1.2.3/a.yaml'].map(online));
    server.stop();

    expect(await run({ refusesStale: true }).get('refs/tags/v1.2.3/a.yaml')).toBe('pinned');
    expect(await run({ refusesStale: true }).get('main/a.yaml')).toMatchObject({ cause: 'unfetched' });
    expect(await run({ refusesStale: true, allowRemote: true }).get('main/a.yaml')).toMatchObject({ cause: 'failed' });
    expect(await run().get('main/a.yaml')).toBe('first');
  });

  it.each([
    ['content that has changed', 'content', (file) => writeFileSync(file, 'pinnet')],
    ['content that is gone', 'content', (file) => rmSync(file)],
    ['a record that is cut short', 'records', (file) => truncateSync(file, 70)],
    ['an empty record', 'records', (file) => truncateSync(file)],
  ])('never gives %s, and fetches it again', async (_, part, damage) => {
    const { run, online, cached } = await setUp();
    await online('v1.2.3/a.yaml');
    for (const file of cached(part)) damage(file);

    expect(await run().get('v1.2.3/a.yaml')).toMatchObject({ reason: expect.stringContaining('is damaged') });
    expect(await online('v1.2.3/a.yaml')).toBe('pinned');
    expect(await run().get('v1.2.3/a.yaml')).toBe('pinned');
  });

  it('remembers what is not there, until --allow-remote finds it', async () => {
    const { folder, run, online } = await setUp();
    await online('v1.2.3/b.yaml');
    const { get, downloads } = run();

    expect([await get('v1.2.3/b.yaml'), downloads.notFetched]).toMatchObject([{ cause: 'missing' }, 0]);
    writeFileSync(join(folder, 'v1.2.3/b.yaml'), 'late');
    expect(await online('v1.2.3/b.yaml')).toBe('late');
  });

  it('tells files apart by a parameter that looks like a secret', async () => {
    const { run } = await setUp((request, response) => Boolean(response.end(request.url.at(-1))));

    for (const { get } of [run({ allowRemote: true }), run()])
      expect([await get('file?key=a'), await get('file?key=b')]).toEqual(['a', 'b']);
  });

  it('is neither read nor written with --no-cache', async () => {
    const { run, online, cached } = await setUp();

    expect(await run({ allowRemote: true, cache: false }).get('v1.2.3/a.yaml')).toBe('pinned');
    expect(cached()).toEqual([]);
    await online('v1.2.3/a.yaml');
    expect(await run({ cache: false }).get('v1.2.3/a.yaml')).toMatchObject({ cause: 'unfetched' });
  });

  it('is shared by runs side by side', async () => {
    const { run, online, cached } = await setUp();

    expect(new Set(await Promise.all(Array(12).fill('main/a.yaml').map(online)))).toEqual(new Set(['first']));
    expect([await run().get('main/a.yaml'), cached().length]).toEqual(['first', 2]);
  });

  it("does not give one mirror's answer for the server itself", async () => {
    const { server, run } = await setUp();
    const url = 'https://files.example/v1.2.3/a.yaml';

    expect(await run({ allowRemote: true }, new Map([['https://files.example', server.url]])).get(url)).toBe('pinned');
    expect(await run().get(url)).toMatchObject({ cause: 'unfetched' });
  });

  it('is not needed for a download, and says if it cannot be written', async () => {
    const { run } = await setUp();
    const KEELGUARD_CACHE = join(scratchFolder({ file: '' }), 'file');
    const { get, downloads } = run({ allowRemote: true, env: { KEELGUARD_CACHE } });

    expect(await get('main/a.yaml')).toBe('first');
    expect([...downloads.notices]).toEqual([expect.stringMatching(/cannot be written: not a directory/)]);
  });

  it.runIf(process.platform === 'linux').each([
    [{ KEELGUARD_CACHE: 'own', XDG_CACHE_HOME: '/caches' }, '/work/own'],
    [{ XDG_CACHE_HOME: '/caches', HOME: '/home/me' }, '/caches/keelguard'],
    [{ KEELGUARD_CACHE: '', HOME: '/home/me' }, '/home/me/.cache/keelguard'],
    [{}, undefined],
  ])('with %o is at %s', (env, expected) => {
    expect(cacheFolderOf({ cwd: '/work', env })).toBe(expected);
  });
});

describe('a download', () => {
  it('runs beside others, and is told as progress', async () => {
    const held = [];
    const { run } = await setUp((_, response) => held.push(response) > 0);
    const started = [];
    const { get } = run({ allowRemote: true, onDownload: (number) => started.push(number) });
    const all = Promise.all(['a', 'b', 'c', 'a'].map(get));
    await waitUntil(() => held.length === 3);
    for (const response of held) response.end('held');

    expect([await all, started]).toEqual([Array(4).fill('held'), [1, 2, 3]]);
  });

  it.each([
    ['is refused', (response) => response.writeHead(403).end(), {}, 'the server answered 403 Forbidden'],
    ['is too large', (response) => response.end(Buffer.alloc(2 ** 21)), {}, 'larger than the limit of 1 MiB'],
    ['is a page to sign in on', (response) => response.end('\n<!DOCTYPE html>'), {}, 'a web page'],
    ['stalls', (response) => response.write('a'), { idleSeconds: 0.1 }, 'the server sent nothing for 0.1 s'],
    ['takes too long', () => {}, { seconds: 0.1 }, 'did not finish within the limit of 0.1 s'],
    ['is cut off', (response) => response.write('a', () => response.destroy()), {}, 'closed'],
  ])('that %s names the URL and the cause, and leaves nothing', async (_, answer, limits, cause) => {
    const { server, run, cached } = await setUp((_, response) => Boolean(answer(response)) || true);
    const { reason, ...lack } = await run({ allowRemote: true, limits: { ...LIMITS, ...limits } }).get('a');

    expect(reason).toContain(`cannot download ${server.url}/a: `);
    expect(reason).toContain(cause);
    expect([lack, cached()]).toEqual([{ cause: 'failed' }, []]);
  });

  it('may be a web page if its name says so', async () => {
    const { online } = await setUp((_, response) => Boolean(response.end('<html>')));

    expect(await online('site/index.html?v=1')).toBe('<html>');
  });

  it('cannot be of a local file', async () => {
    const { folder, online } = await setUp();

    expect(await online(`file://${folder}/main/a.yaml`)).toMatchObject({
      reason: expect.stringContaining('no http://'),
    });
  });

  it('gives the credentials in a URL to its own server alone', async () => {
    const seen = [];
    const note = (request) => void seen.push(`${request.url} ${request.headers.authorization}`);
    const other = await setUp(note);
    const { server, run, cached } = await setUp((request, response) => {
      note(request);
      return Boolean(response.writeHead(302, { location: other.server.url + request.url.split('?')[0] }).end());
    });
    const secret = (url) => `${url.replace('//', '//bot:hunter2@')}?token=hunter3`;
    const { get } = run({ allowRemote: true }, new Map([['https://files.example', other.server.url]]));
    const results = [await get(secret(`${server.url}/main/a.yaml`)), await get(secret('https://files.example/absent'))];

    expect(results).toMatchObject(['first', { cause: 'missing' }]);
    expect(seen).toEqual([
      `/main/a.yaml?token=hunter3 Basic ${btoa('bot:hunter2')}`,
      '/main/a.yaml undefined',
      '/absent undefined',
    ]);
    expect(JSON.stringify(results) + cached().map((file) => readFileSync(file))).not.toContain('hunter');
  });
});
