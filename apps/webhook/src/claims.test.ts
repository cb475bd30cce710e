import { describeCluster, scratchProxy } from '@keelguard/testkit/vitest';
import { defineOverrides, Installation } from '@keelguard/testkit/webhook';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { admit, leasesOf, site } from '../test/support.js';

await describeCluster('claims', (cluster) => {
  let installation = null;
  let replicas = [];
  const holdersIn = async ({ namespace }) =>
    (await leasesOf(cluster()))
      .map(({ spec }) => spec.holderIdentity.split('/'))
      .flatMap(([, home, name]) => (home === namespace ? [name] : []))
      .sort();

  /** A reservation is as old as its last write. The server drops a change of only that time, so the manager changes too. */
  async function backdate({ namespace }, holder, seconds) {
    const { metadata } = (await leasesOf(cluster())).find(({ spec }) =>
      spec.holderIdentity.endsWith(`/${namespace}/${holder}`),
    );
    const time = new Date(Date.now() - seconds * 1000).toISOString();
    await cluster().api.patch(`/apis/coordination.k8s.io/v1/namespaces/${metadata.namespace}/leases/${metadata.name}`, {
      metadata: {
        managedFields: metadata.managedFields.map((entry) => ({ ...entry, manager: `backdated-${seconds}`, time })),
      },
    });
  }

  /** A replica that gets no requests but the test's, and whose own go through a proxy. */
  async function replicaBehind(intercept) {
    const proxy = await scratchProxy(cluster(), intercept);
    const replica = await installation.start([], { server: proxy.url });
    installation.replicas.pop();
    onTestFinished(() => replica.stop());
    return { replica, proxy };
  }

  beforeAll(async () => {
    await defineOverrides(cluster());
    installation = await Installation.create(cluster());
    replicas = await Promise.all([installation.start(), installation.start()]);
  });
  afterAll(() => installation?.remove());

  it('admits exactly one of each of 50 pairs that two replicas get at the same moment', async () => {
    const { create, names } = await site(cluster());
    const pairs = Array.from({ length: 50 }, (_, pair) =>
      ['a', 'b'].map((side) => [`${pair}-${side}`, [`web-${pair}`]]),
    );

    const answers = await Promise.all(pairs.flat().map(([name, targets]) => create(name, targets)));

    expect((await names()).map((name) => Number.parseInt(name, 10)).sort((a, b) => a - b)).toEqual([...pairs.keys()]);
    expect(answers.filter(({ code }) => code === 403)).toHaveLength(50);
    for (const replica of replicas)
      expect(await replica.metric('keelguard_admission_reviews_total')).toBeGreaterThan(0);
  });

  it('lets one win where claims overlap, whatever their order in the objects', async () => {
    const { override } = await site(cluster());
    const rounds = Array.from({ length: 20 }, async (_, round) => {
      const targets = ['x', 'y', 'z'].map((name) => `${name}-${round}`);
      const answers = await Promise.all([
        admit(replicas[0], override(`a-${round}`, targets)),
        admit(replicas[1], override(`b-${round}`, targets.toReversed())),
      ]);
      return answers.filter(({ allowed }) => allowed).length;
    });

    expect(await Promise.all(rounds)).toEqual(Array(20).fill(1));
  });

  it('admits one of two updates that add the same claim', async () => {
    const { create, retarget } = await site(cluster());
    for (const name of ['a', 'b']) await create(name, [name]);
    for (let round = 0; round < 10; round++) {
      const answers = await Promise.all(['a', 'b'].map((name) => retarget(name, [name, `web-${round}`])));

      expect(answers.map(({ code }) => code).sort()).toEqual([200, 403]);
    }
  });

  it('releases the keys of a request that is refused on a later one', async () => {
    const place = await site(cluster());
    await admit(replicas[0], place.override('first', ['z']));

    const refusal = await place.create('second', ['z', 'a']);

    expect(refusal.message).toMatch(/"z" is reserved for ResourceOverride site-\d+\/first.* try again in \d+ s/);
    expect(refusal.details.causes).toMatchObject([{ field: 'spec.resourceSelectors[0]' }]);
    expect(await holdersIn(place)).toEqual(['first']);
  });

  it('releases a key that two refused requests of one holder shared', async () => {
    const place = await site(cluster());
    await admit(replicas[0], place.override('first', ['z']));

    const answers = await Promise.all(replicas.map((replica) => admit(replica, place.override('twin', ['a', 'z']))));

    expect(answers).toMatchObject([{ allowed: false }, { allowed: false }]);
    await expect.poll(() => holdersIn(place)).toEqual(['first']);
    expect(await place.create('innocent', ['a'])).toMatchObject({ code: 201 });
  });

  it('keeps a key that an admitted request relies on, when a later one of that holder is refused', async () => {
    const place = await site(cluster());
    await admit(replicas[0], place.override('first', ['z']));
    await admit(replicas[0], place.override('twin', ['a']));

    expect(await admit(replicas[1], place.override('twin', ['a', 'z']))).toMatchObject({ allowed: false });
    expect(await place.create('rival', ['a'])).toMatchObject({ code: 403 });
  });

  it('holds the key of an update only for as long as that update can be stored', async () => {
    const { create, retarget, override } = await site(cluster());
    const oldObject = await create('first', ['db']);
    const object = { ...oldObject, spec: override('first', ['db', 'web']).spec };
    await admit(replicas[0], object, { operation: 'UPDATE', oldObject });

    expect(await create('second', ['web'])).toMatchObject({ code: 403 });
    await retarget('first', ['db', 'cache']);
    expect(await create('second', ['web'])).toMatchObject({ code: 201 });
  });

  it('reserves nothing for a dry run, or for an object with another error', async () => {
    const place = await site(cluster());

    expect(await place.create('dry', ['web'], '?dryRun=All')).toMatchObject({ code: 201 });
    expect(await place.create('broken', ['web', ''])).toMatchObject({ code: 403 });
    expect(await holdersIn(place)).toEqual([]);
  });

  it('lets the holder enter again under another uid, and frees the claim when it is deleted', async () => {
    const { override, create, remove } = await site(cluster());
    const neverStored = override('first', ['web']);
    await admit(replicas[0], { ...neverStored, metadata: { ...neverStored.metadata, uid: 'lost' } });

    expect(await create('first', ['web'])).toMatchObject({ code: 201 });
    expect(await create('first', ['web'])).toMatchObject({ reason: 'AlreadyExists' });
    expect(await create('second', ['web'])).toMatchObject({ code: 403 });
    await remove('first');
    expect(await create('second', ['web'])).toMatchObject({ code: 201 });
  });

  it('frees a claim for the very next request when its holder is deleted or changed', async () => {
    const { create, remove, retarget } = await site(cluster());
    await create('0', ['web']);
    for (let turn = 1; turn <= 10; turn++) {
      await (turn % 2 ? remove(`${turn - 1}`) : retarget(`${turn - 1}`, [`other-${turn}`]));

      expect(await create(`${turn}`, ['web'])).toMatchObject({ code: 201 });
    }
  });

  it('does not take the deletion of an earlier object for that of one that is not stored yet', async () => {
    const { override, create, remove } = await site(cluster());
    await create('first', ['web']);
    await remove('first');

    expect(await admit(replicas[0], override('first', ['web']))).toMatchObject({ allowed: true });
    expect(await admit(replicas[1], override('second', ['web']))).toMatchObject({ allowed: false });
  });

  it('keeps the claim of a holder that waits for its finalizer', async () => {
    const { create, remove, send, overrides } = await site(cluster());
    await create('first', ['web']);
    await send('PATCH', `${overrides}/first`, { metadata: { finalizers: ['example.com/wait'] } });
    await remove('first');

    expect(await create('second', ['web'])).toMatchObject({ code: 403 });
    await send('PATCH', `${overrides}/first`, { metadata: { finalizers: null } });
    expect(await create('second', ['web'])).toMatchObject({ code: 201 });
  });

  it('knows its own reservation when the answer to that write is lost', async () => {
    const place = await site(cluster());
    let cuts = 0;
    const { replica } = await replicaBehind(({ method, path }) =>
      method === 'POST' && path.endsWith('/leases') && cuts++ === 0 ? 'cut-answer' : undefined,
    );
    await admit(replicas[0], place.override('first', ['z']));

    expect(await admit(replica, place.override('second', ['a', 'z']))).toMatchObject({ allowed: false });
    expect(cuts).toBeGreaterThan(1);
    expect(await holdersIn(place)).toEqual(['first']);
  });

  it('refuses a claim that it cannot reserve, says why, and still admits an update with no new claim', async () => {
    const { override } = await site(cluster());
    const { replica } = await replicaBehind(({ method, path }) =>
      method === 'POST' && path.endsWith('/leases') ? { status: 403, body: { message: 'over quota' } } : undefined,
    );
    const object = override('first', ['web']);

    expect(await admit(replica, object)).toMatchObject({
      allowed: false,
      status: { code: 503, message: expect.stringContaining('cannot reserve its claims: over quota') },
    });
    expect(await admit(replica, object, { operation: 'UPDATE', oldObject: object })).toMatchObject({ allowed: true });
  });

  it('lets an unfulfilled reservation lapse, cleans up, and is still right with a watch that hangs', async () => {
    const place = await site(cluster());
    const clock = installation.adjustableClock();
    let hangs = false;
    const { replica: deaf, proxy } = await replicaBehind(({ path, query }) => {
      if (hangs && path.endsWith('/clusterresourceoverrides'))
        return { status: 500, body: { message: 'no conversion' } };
      return hangs && query.has('watch') ? new Promise(() => {}) : undefined;
    });
    hangs = true;
    proxy.dropConnections();
    await place.create('stored', ['db']);
    await admit(replicas[0], place.override('never-stored', ['web']));
    await admit(replicas[0], place.override('forgotten', ['cache']));

    // The API server gives up on a write after 34 seconds.
    await backdate(place, 'never-stored', 34);
    expect(await place.create('rival', ['web'])).toMatchObject({ code: 403 });
    await backdate(place, 'never-stored', 42);
    expect(await place.create('rival', ['web'])).toMatchObject({ code: 201 });

    await backdate(place, 'forgotten', 42);
    await backdate(place, 'stored', 62);
    clock.skip(62_000);
    await expect.poll(() => holdersIn(place)).toEqual(['rival']);
    expect((await admit(deaf, place.override('late', ['db']))).status.message).toMatch(/claimed by .*\/stored/);
    // A kind that cannot be read holds up only its own claims.
    const { apiVersion, spec } = place.override('wide', ['web']);
    const wide = { apiVersion, kind: 'ClusterResourceOverride', metadata: { name: 'wide' } };
    const answer = await admit(deaf, { ...wide, spec: { clusterResourceSelectors: spec.resourceSelectors } });
    expect(answer.status).toMatchObject({ code: 503, message: expect.stringContaining('no conversion') });
  });
});
