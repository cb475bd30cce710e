import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { slowPlugin } from '@keelguard/testkit';
import { describeCluster } from '@keelguard/testkit/vitest';
import { Installation, reviewOf } from '@keelguard/testkit/webhook';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { admit, leasesOf, site } from '../test/support.js';

const SLOW = { ms: '100' };
const ABANDONED = 'keelguard_admission_reviews_total{webhook="validate",result="abandoned"';
const configMap = (name, data = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'shop' },
  data,
});
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const until = (isReached) => vi.waitUntil(isReached, { timeout: 60_000, interval: 5 });

await describeCluster('a slow rule', (cluster) => {
  let installation = null;
  let replica = null;
  const judged = (start) =>
    replica.log.flatMap(({ msg, name }) => (msg === 'warned' && name.startsWith(start) ? [name] : []));

  /** A connection that is ready for one review. */
  async function open() {
    const socket = connect({ host: '127.0.0.1', port: replica.port, rejectUnauthorized: false });
    await once(socket, 'secureConnect');
    const send = (object, query = '') => {
      const body = JSON.stringify(reviewOf(object));
      const head = `POST /validate${query} HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\ncontent-length: ${body.length}`;
      return new Promise((sent) => socket.write(`${head}\r\n\r\n${body}`, sent));
    };
    return { socket, send };
  }

  /** Keeps the replica's thread in the rule for this review, until what it gives is called. */
  async function hold({ send }, data = {}) {
    const gate = join(installation.folder, 'gate');
    await send(configMap('gate', { ...data, gate }));
    await until(() => existsSync(gate));
    return () => rmSync(gate);
  }

  beforeAll(async () => {
    installation = await Installation.create(cluster(), 'plugins: [rules.mjs]', [], { 'rules.mjs': slowPlugin });
    replica = await installation.start();
  });
  afterAll(() => installation?.remove());

  it('lets a cheap write of the same kind pass the first burst, and still judges all of that', async () => {
    const { send, configMaps } = await site(cluster());
    const create = (name, data) => send('POST', configMaps, { metadata: { name }, data });
    await until(async () => (await create(`probe-${Date.now()}`)).code === 201 && judged('probe').length > 0);
    // The test's client has eight connections to the API server.
    const slow = (index) => create(`burst-${index}`, { ms: '200' });
    const gate = join(installation.folder, 'gate');
    const first = [create('burst-first', { ms: '200', gate }), ...times(3, slow)];
    await until(() => existsSync(gate));
    rmSync(gate);

    const answers = await Promise.all([...first, create('burst-cheap'), ...times(3, (index) => slow(index + 4))]);

    expect(answers.map(({ code }) => code)).toEqual(Array(8).fill(201));
    await expect.poll(() => judged('burst')).toHaveLength(8);
    expect(judged('burst').indexOf('burst-cheap')).toBeLessThan(4);
  });

  it('holds up neither a probe nor a cheap claim on a new connection, nor any of its own reviews for good', async () => {
    const connections = await Promise.all(times(20, open));
    await Promise.all(connections.map(({ send }, index) => send(configMap(`many-${index}`, SLOW))));
    await until(() => judged('many').length > 0);
    const andThen = async (answer) => ({ ...(await answer), left: 20 - judged('many').length });

    const [probe, cheap] = await Promise.all([
      andThen(replica.probe('/healthz')),
      andThen(admit(replica, configMap('cheap', { claim: 'cheap' }))),
    ]);

    expect([probe.status, cheap.allowed]).toEqual([200, true]);
    expect(Math.min(probe.left, cheap.left)).toBeGreaterThan(5);
    expect(await Promise.all(connections.map(({ socket }) => text(socket)))).toEqual(
      Array(20).fill(expect.stringContaining('"allowed":true')),
    );
  });

  it('is not run for a review whose connection has closed', async () => {
    const [gate, ...connections] = await Promise.all(times(11, open));
    const before = await replica.metric(ABANDONED);
    const release = await hold(gate, SLOW);
    for (const [index, { socket, send }] of connections.entries()) {
      await send(configMap(`gone-${index}`, { ...SLOW, claim: `gone-${index}` }));
      await once(socket.end(), 'finish');
    }

    release();

    await expect.poll(() => replica.metric(ABANDONED)).toBe(before + 10);
    expect(judged('gone')).toEqual([]);
  });

  it("is not run once the API server's time limit has passed", async () => {
    const connections = await Promise.all(times(6, open));
    const before = await replica.metric(ABANDONED);

    await Promise.all(
      connections.map(({ send }, index) => send(configMap(`late-${index}`, { ms: '550' }), '?timeout=1s')),
    );

    const answers = await Promise.all(connections.map(({ socket }) => text(socket)));
    const dropped = answers.filter((answer) => /"allowed":false.*its time ran out/.test(answer)).length;
    expect(dropped).toBeGreaterThan(0);
    expect(await replica.metric(ABANDONED)).toBe(before + dropped);
    expect(judged('late')).toHaveLength(6 - dropped);
  });

  it('reserves nothing for a caller that left while it ran', async () => {
    const connection = await open();
    const before = await replica.metric(ABANDONED);
    const release = await hold(connection, { claim: 'left' });

    connection.socket.destroy();
    release();

    await expect.poll(() => replica.metric(ABANDONED)).toBe(before + 1);
    expect((await leasesOf(cluster())).filter(({ spec }) => /gate|gone/.test(spec.holderIdentity))).toEqual([]);
    expect(await admit(replica, configMap('heir', { claim: 'left' }))).toMatchObject({ allowed: true });
  });
});
