import { createAccount } from '@keelguard/testkit';
import { describeCluster, scratchProxy, waitUntil } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { configMap, configMaps } from '../../test/manifests.js';
import { clientOf, failure, site } from '../../test/support.js';
import { impersonating, readOnly } from './adapters.js';
import { discover } from './discovery.js';
import { ApiError, ClusterError } from './errors.js';
import { applyObject, deleteObject, getObject, listObjects } from './objects.js';
import { CONFIG_MAPS } from './resource.js';
import { retryDelay } from './retry.js';

const VERSION = { method: 'GET', path: '/version' };

await describeCluster('the client', (cluster) => {
  async function through(intercept, options = {}) {
    const proxy = await scratchProxy(cluster(), intercept);
    return { proxy, client: clientOf(cluster(), { cluster: { server: proxy.url } }, options) };
  }

  it('keeps its connections, and to its limit of requests in flight, but for urgent ones', async () => {
    let open = false;
    const { proxy, client } = await through(({ path }) => waitUntil(() => open || path !== '/version'), {
      concurrency: 3,
    });

    const all = Promise.all(Array.from({ length: 30 }, () => client.send(VERSION)));
    await expect.poll(() => proxy.requests.length).toBe(3);
    await client.send({ method: 'GET', path: '/api', urgent: true });
    expect(proxy.requests).toHaveLength(4);
    open = true;

    expect(await all).toHaveLength(30);
    expect(proxy.connections).toBe(4);
  });

  it('sends nothing more once it is closed', async () => {
    const { client, proxy } = await through(() => new Promise(() => client.close()), { concurrency: 1 });

    const outcomes = await Promise.allSettled([client.send(VERSION), client.send(VERSION)]);
    // A retry of the closed client would come sooner than the second retry of this one.
    await (await through(({ number }) => (number < 3 ? 'cut' : undefined))).client.send(VERSION);

    expect(outcomes).toMatchObject(Array(2).fill({ reason: { message: 'it was interrupted' } }));
    expect(proxy.requests).toHaveLength(1);
  });

  it('gives up on a server that does not answer', async () => {
    const { client, proxy } = await through(() => new Promise(() => {}), { timeLimitMs: 200 });

    await expect(client.send(VERSION)).rejects.toThrow(`no answer from ${proxy.url}: none came within 0.2 s`);
  });

  it.each([['cut'], ['cut-answer'], [failure(429)], [failure(500)], [failure(503)]])(
    'tries again after %j',
    async (fault) => {
      const { client } = await through(({ number }) => (number < 3 ? fault : undefined));

      expect((await client.send(VERSION)).body).toMatchObject({ major: '1' });
    },
  );

  it.each([
    [503, 5],
    [403, 1],
    [409, 1],
  ])('stops at a lasting %i after %i attempts', async (status, attempts) => {
    const { client, proxy } = await through(() => failure(status, 'the reason'));

    await expect(client.send(VERSION)).rejects.toMatchObject({ status, message: 'the reason' });
    expect(proxy.requests).toHaveLength(attempts);
  });

  it('waits for as long as Retry-After asks', async () => {
    const { client, proxy } = await through(() => ({ ...failure(429), headers: { 'retry-after': '50' } }));

    await expect(client.send({ ...VERSION, signal: AbortSignal.timeout(1500) })).rejects.toThrow('interrupted');
    expect(proxy.requests.length).toBeLessThan(2);
  });

  it('does not repeat a create that would make a second object', async () => {
    const here = await site(cluster());
    const { client } = await through(({ number }) => (number === 1 ? 'cut-answer' : undefined));

    const creating = client.send({
      method: 'POST',
      path: here.path('configmaps'),
      body: { metadata: { generateName: 'a-' } },
    });

    await expect(creating).rejects.toThrow('no answer');
    expect(await here.names('configmaps')).toHaveLength(1);
  });

  it("passes on the server's warnings", async () => {
    const here = await site(cluster());
    const warnings = [];
    const client = clientOf(cluster(), {}, { onWarning: (text) => warnings.push(text) });

    await client.send({ method: 'POST', path: here.path('configmaps'), body: { ...configMap('a'), 'x,y': 1, é: 2 } });

    expect(warnings).toEqual(['unknown field "x,y"', 'unknown field "é"']);
  });

  it('lists page by page, and starts again when the server has forgotten the first page', async () => {
    const here = await site(cluster());
    await here.given(configMaps(600).map((one) => ({ ...one, data: { padding: 'x'.repeat(300) } })));
    const { client, proxy } = await through(({ number }) => (number === 2 ? failure(410) : undefined));

    const objects = await listObjects(client, CONFIG_MAPS, { namespace: here.namespace });

    expect(new Set(objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`)).size).toBe(601);
    expect(objects).toHaveLength(601);
    expect(proxy.requests.map(({ query }) => query.has('continue'))).toEqual([false, true, false, true]);
  });

  it.each([[{ kind: 'Status' }], ['<html>']])(
    'takes %j neither for an empty list nor for an empty cluster',
    async (body) => {
      const { client } = await through(() => ({ status: 200, body }));

      await expect(listObjects(client, CONFIG_MAPS)).rejects.toThrow(ClusterError);
      await expect(discover(client)).rejects.toThrow(ClusterError);
    },
  );

  it('discovers the same kinds by the older requests, less those of a group that fails', async () => {
    const { client } = await through(({ path, headers }) => {
      headers.accept = 'application/json';
      return path === '/apis/batch/v1' ? failure(403) : undefined;
    });
    const sorted = (resources) => resources.map((one) => ({ ...one, verbs: one.verbs.toSorted() }));

    const [older, aggregated] = [await discover(client), await discover(clientOf(cluster()))];

    expect([...older.brokenGroups]).toEqual(['batch']);
    expect(sorted(older.resources)).toEqual(
      sorted(aggregated.resources.filter(({ apiVersion }) => apiVersion !== 'batch/v1')),
    );
    expect(older.versionsOf('HorizontalPodAutoscaler.autoscaling')[0].apiVersion).toBe('autoscaling/v2');
  });

  it("impersonates an account, with that account's rights alone", async () => {
    const here = await site(cluster());
    const { user } = await createAccount(cluster(), here.namespace, 'reader', [
      { verbs: ['list'], resources: ['configmaps'] },
    ]);
    const admin = clientOf(cluster(), {
      user: { token: cluster().api.token, as: 'root', 'as-groups': ['system:masters'] },
    });
    const client = impersonating(admin, { user });

    expect(await listObjects(client, CONFIG_MAPS, { namespace: here.namespace })).toEqual([]);
    await expect(listObjects(client, CONFIG_MAPS)).rejects.toThrow(`User "${user}" cannot list`);
    expect(() => impersonating(admin, { user: '' })).toThrow('no name');
  });

  it('stores nothing when it is read-only, but gets the verdict of the server', async () => {
    const here = await site(cluster());
    await here.kubectl('create configmap a');
    const client = readOnly(clientOf(cluster()));
    const address = { resource: CONFIG_MAPS, namespace: here.namespace, name: 'a' };
    const seen = await getObject(client, address);

    const applied = await applyObject(client, address, configMap('a', { n: '1' }), { manager: 'test', seen });
    await client.send({ method: 'POST', path: here.path('configmaps'), body: configMap('b') });
    await client.send({ method: 'PUT', path: here.path('configmaps', 'a'), body: configMap('a', { n: '2' }) });
    await client.send({ method: 'DELETE', path: here.path('configmaps') });
    await deleteObject(client, address, seen);

    expect(applied.data).toEqual({ n: '1' });
    expect([await here.names('configmaps'), await here.get('configmaps', 'a')]).toEqual([['a'], seen]);
    await expect(client.send({ method: 'POST', path: here.path('pods', 'a/exec') })).rejects.toThrow('read-only');
  });
});

describe('the delay before a retry', () => {
  it('doubles, and follows Retry-After in both of its forms, up to a minute', () => {
    const delay = (attempts, retryAfter) => retryDelay(VERSION, new ApiError(429, ''), attempts, retryAfter);

    expect(delay(4)).toBeGreaterThan(6 * delay(1));
    expect([delay(1, '7'), delay(1, '900'), delay(1, 'Fri, 01 Jan 2100 00:00:00 GMT')]).toEqual([7000, 60_000, 60_000]);
  });
});
