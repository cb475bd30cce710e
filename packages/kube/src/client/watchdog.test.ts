import { EMPTY_CONFIG } from '@keelguard/core/config/config';
import { toInput } from '@keelguard/core/workflows/library-input';
import { adjustableClock, describeCluster, scratchProxy, waitUntil } from '@keelguard/testkit/vitest';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { configMaps } from '../../test/manifests.js';
import { clientOf, failure, site } from '../../test/support.js';
import { readClusterForCheck } from '../live/check-input.js';
import { sync } from '../sync/sync.js';
import { HaltError } from './errors.js';
import { Watchdog } from './watchdog.js';

const VERSION = { method: 'GET', path: '/version' };
const GAVE_UP = /^gave up on http:\S+, which has served no request for 2 s$/;
const hang = () => new Promise(() => {});

describe('the watchdog', () => {
  afterEach(() => vi.useRealTimers());

  function start() {
    vi.useFakeTimers();
    const watchdog = new Watchdog(new URL('https://cluster.example'), 45_000);
    const wait = (seconds) =>
      Promise.all([
        watchdog.watch(new Promise((resolve) => setTimeout(resolve, seconds * 1000))),
        vi.advanceTimersByTimeAsync(seconds * 1000),
      ]);
    return { watchdog, wait };
  }

  it('adds up one wait after another, but not the time between them', async () => {
    const { watchdog, wait } = start();

    await wait(35);
    await vi.advanceTimersByTimeAsync(600_000);
    await wait(9);
    expect(watchdog.signal.aborted).toBe(false);
    await wait(2);

    expect(watchdog.signal.reason).toBeInstanceOf(HaltError);
  });

  it('starts anew when a request is served, also for one that still waits', async () => {
    const { watchdog, wait } = start();
    watchdog.watch(hang());

    await wait(44);
    watchdog.noteService();
    await wait(44);
    expect(watchdog.signal.aborted).toBe(false);
    await wait(2);

    expect(watchdog.signal.aborted).toBe(true);
  });

  it('has its whole patience again after a rest', async () => {
    const { watchdog, wait } = start();

    await wait(46);
    await vi.advanceTimersByTimeAsync(10_000);
    await wait(44);

    expect(watchdog.signal.aborted).toBe(false);
  });
});

await describeCluster('a server that stops serving', (cluster) => {
  async function through(intercept, namespace) {
    const proxy = await scratchProxy(cluster(), intercept);
    const client = clientOf(cluster(), { namespace, cluster: { server: proxy.url } }, { silenceLimitMs: 2000 });
    return { proxy, client };
  }

  it.each([
    ['hangs', hang],
    ['drops each connection', () => 'cut'],
    ['has only its gateway answer', () => failure(504)],
    ['only asks for delays', () => ({ ...failure(429), headers: { 'retry-after': '1' } })],
  ])('is given up if it %s, and most requests are never sent', async (_, fault) => {
    const { client, proxy } = await through(fault);

    const outcomes = await Promise.allSettled(Array.from({ length: 550 }, () => client.send(VERSION)));

    expect(outcomes.at(-1).reason.message).toMatch(GAVE_UP);
    await expect(client.send(VERSION)).rejects.toThrow(GAVE_UP);
    expect(proxy.requests.length).toBeLessThan(200);
  });

  it('is not given up for a delay that it asked for', async () => {
    const throttled = { ...failure(429), headers: { 'retry-after': '3' } };
    const { client } = await through(({ number }) => (number === 1 ? throttled : undefined));

    expect(await client.send(VERSION)).toMatchObject({ status: 200 });
  });

  it('is not given up while it serves other requests', async () => {
    const clock = adjustableClock();
    let served = 0;
    const { client } = await through(({ path }) =>
      path === '/api' ? waitUntil(() => served === 30) : clock.skip(100),
    );

    const slow = client.send({ method: 'GET', path: '/api' });
    for (; served < 30; served++) await client.send(VERSION);

    expect(await slow).toMatchObject({ status: 200 });
  });

  it('ends a check', async () => {
    const { client, proxy } = await through(({ path }) => (path.includes('/configmaps') ? hang() : undefined));
    const gather = async (target) => ({ ...toInput(configMaps(550), {}), config: EMPTY_CONFIG, ...target });

    await expect(readClusterForCheck(client, { gather, warn() {} })).rejects.toThrow(GAVE_UP);
    expect(proxy.requests.length).toBeLessThan(50);
  });

  const isListing = ({ method, path }) => method === 'GET' && path.endsWith('/configmaps');
  const isApplying = ({ method, path }) => method === 'PATCH' && !path.endsWith('/keelguard-shop');

  it.each([[true], [false]])('ends the planning of a sync with dryRun %s', async (dryRun) => {
    const here = await site(cluster());
    const { client } = await through((request) => (isListing(request) ? hang() : undefined), here.namespace);

    await expect(sync(client, configMaps(550), { source: 'shop', dryRun })).rejects.toThrow(GAVE_UP);
  });

  it.each([[true], [false]])('ends the applying with dryRun %s, though a Lease is renewed', async (dryRun) => {
    const here = await site(cluster());
    const { client, proxy } = await through((request) => (isApplying(request) ? hang() : undefined), here.namespace);

    const result = await sync(client, configMaps(550), { source: 'shop', dryRun });

    expect(result).toMatchObject({ status: 'incomplete', problems: [expect.stringMatching(GAVE_UP)] });
    expect(JSON.stringify(result).match(/gave up/g)).toHaveLength(1);
    expect(proxy.requests.filter(isApplying).length).toBeLessThan(50);
    expect(
      (await here.get('leases', 'keelguard-shop', 'apis/coordination.k8s.io/v1'))?.spec.holderIdentity,
    ).toBeUndefined();
  });
});
