import { adjustableClock, describeCluster, scratchProxy } from '@keelguard/testkit/vitest';
import { expect, it, onTestFinished } from 'vitest';
import { clientOf, failure, site } from '../../test/support.js';
import { ListWatch } from './list-watch.js';
import { CONFIG_MAPS } from './resource.js';

await describeCluster('list-and-watch', (cluster) => {
  async function follow(intercept, options = {}) {
    const { api } = cluster();
    const { namespace, path } = await site(cluster());
    const put = (name, value = '') => api.create(path('configmaps'), { metadata: { name }, data: { value } });
    for (const name of ['a', 'b', 'c']) await put(name);
    const proxy = await scratchProxy(cluster(), intercept);
    const ended = new AbortController();
    onTestFinished(() => ended.abort());
    const values = new Map();
    const troubles = [];
    let gaps = 0;
    const watch = new ListWatch(clientOf(cluster(), { cluster: { server: proxy.url } }), CONFIG_MAPS, {
      namespace,
      pageSize: 2,
      signal: ended.signal,
      onChange: ({ key, object }) => (object ? values.set(key, object.data.value) : values.delete(key)),
      onTrouble: (error) => error && troubles.push(error.message),
      onGap: () => gaps++,
      ...options,
    });
    await watch.catchUp(ended.signal);
    return {
      watch,
      proxy,
      troubles,
      put,
      gaps: () => gaps,
      signal: ended.signal,
      state: () => [...values].map(([key, value]) => `${key.split('/')[1]}=${value}`).join(' '),
      lists: () => proxy.requests.filter(({ query }) => query.get('limit') === '2' && !query.has('continue')).length,
      async change(value = 'new') {
        await api.request('DELETE', path('configmaps', 'a'));
        await api.patch(path('configmaps', 'b'), { data: { value } });
        await put('d');
      },
    };
  }
  const CHANGED = 'b=new c= d=';

  it('lists in pages, and then follows, even an event that comes in many pieces', async () => {
    const { state, change, lists } = await follow();
    const long = '€'.repeat(200_000);
    expect(state()).toBe('a= b= c=');

    await change(long);

    await expect.poll(state).toBe(`b=${long} c= d=`);
    expect(lists()).toBe(1);
  });

  it('goes on from where it was after a dropped connection', async () => {
    let isCut = false;
    const { state, change, lists, proxy, troubles } = await follow(() => (isCut ? 'cut' : undefined));
    isCut = true;
    proxy.dropConnections();
    await change();
    await expect.poll(() => troubles[0]).toMatch(/^no answer from/);
    isCut = false;

    await expect.poll(state).toBe(CHANGED);
    expect(lists()).toBe(1);
  });

  it.each([
    ['a status', failure(410)],
    ['an event', { status: 200, body: { type: 'ERROR', object: { code: 410 } } }],
  ])('lists again, and finds what is gone, when %s says that its version has expired', async (_, expired) => {
    const { state, change, troubles } = await follow(({ query }) => (query.has('watch') ? expired : undefined));

    await change();

    await expect.poll(state).toBe(CHANGED);
    expect(troubles).toEqual([]);
  });

  it.each([false, true])(
    'says nothing of a watch that is put off for a moment (everyEvent: %s)',
    async (everyEvent) => {
      let watches = 0;
      const putOff = ({ query }) => (query.has('watch') && watches++ < 3 ? failure(429) : undefined);
      const { state, change, lists, troubles } = await follow(putOff, { everyEvent });

      await change();

      await expect.poll(state).toBe(CHANGED);
      expect(troubles).toEqual([]);
      expect(lists()).toBe(1);
    },
  );

  it('tells of a watch that is put off again and again, and is not taken to be current meanwhile', async () => {
    const putOff = ({ query }) => (query.has('watch') ? failure(429, 'the cache is not ready') : undefined);
    const { troubles, watch } = await follow(putOff);
    const listed = watch.currentAsOf;

    await expect.poll(() => troubles[0]).toContain('the cache is not ready');

    expect(watch.currentAsOf).toBe(listed);
  });

  it('gives up on a watch that hangs, and is not taken to be current meanwhile', async () => {
    let watches = 0;
    const hangOnce = ({ query }) => (query.has('watch') && watches++ === 0 ? new Promise(() => {}) : undefined);
    const { state, change, troubles, watch } = await follow(hangOnce, { watchSeconds: 1 });
    await change();
    const changed = performance.now();

    await expect.poll(() => watch.currentAsOf).toBeGreaterThan(changed);

    expect(state()).toBe(CHANGED);
    expect(troubles).toEqual([expect.stringContaining('none came within')]);
  });

  it('catches up on demand', async () => {
    const { state, change, watch, signal } = await follow(({ query }) => query.has('watch') && new Promise(() => {}));
    await change();

    await watch.catchUp(signal, performance.now());

    expect(state()).toBe(CHANGED);
  });

  it('catches up after a slow list by a watch, and not by another slow list', async () => {
    const clock = adjustableClock();
    const { watch, signal, lists } = await follow(({ query }) => query.has('continue') && clock.skip(3500));

    await watch.catchUp(signal, performance.now() - 1000);

    expect(lists()).toBe(1);
  });

  it('catches up with no gap, though every watch gets an event and no bookmark', async () => {
    let site = null;
    const eventWithNoBookmark = async ({ query, number }) => {
      if (query.get('timeoutSeconds') !== '3') return;
      query.delete('allowWatchBookmarks');
      await site.put(`late-${number}`);
    };
    site = await follow(eventWithNoBookmark, { everyEvent: true });

    await site.watch.catchUp(site.signal, performance.now());

    expect([site.gaps(), site.lists()]).toEqual([0, 1]);
  });

  it.each([
    [504, 0],
    [404, 0],
    [410, 1],
  ])('takes a %i for %i gaps, if every event is wanted', async (status, expected) => {
    let watches = 0;
    const refuseOnce = ({ query }) => (query.has('watch') && watches++ === 0 ? failure(status) : undefined);
    const { state, change, gaps, lists } = await follow(refuseOnce, { everyEvent: true });

    await change();

    await expect.poll(state).toBe(CHANGED);
    expect([gaps(), lists()]).toEqual([expected, 1 + expected]);
  });

  it('survives a restart of the API server', async () => {
    const { state, change } = await follow();

    await cluster().restart();
    await change();

    await expect.poll(state).toBe(CHANGED);
  });
});
