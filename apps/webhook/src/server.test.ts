import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect as connectPlainly } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { builtProgram, Installation, override, Replica, reviewOf } from '@keelguard/testkit/webhook';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { admit, requiring, root } from '../test/support.js';

const configMap = (data = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'a', namespace: 'shop' },
  data,
});
const HEAD = 'POST /validate HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n';

async function open({ port }, start) {
  const socket = connect({ host: '127.0.0.1', port, rejectUnauthorized: false });
  await once(socket, 'secureConnect');
  socket.write(start);
  return socket;
}

await describeCluster('the server', (cluster) => {
  let installation = null;
  let replica = null;
  beforeAll(async () => {
    installation = await Installation.create(cluster(), requiring('ConfigMap'));
    replica = await installation.start();
  });
  afterAll(() => installation?.remove());

  it.each([
    ['', 'the body is not JSON'],
    ['{"confidential": tru', 'the body is not JSON'],
    ['[]', 'must be an AdmissionReview'],
    [{ ...reviewOf(configMap()), apiVersion: 'admission.k8s.io/v1beta1' }, 'apiVersion is "admission.k8s.io/v1beta1"'],
    [{ ...reviewOf(configMap()), request: null }, 'request is missing'],
    [reviewOf(configMap(), { uid: 7 }), 'request.uid'],
    [reviewOf(configMap(), { operation: 'create' }), 'request.operation'],
    [reviewOf([]), 'request.object'],
    [reviewOf(configMap(), { operation: 'UPDATE' }), 'request.oldObject'],
  ])('answers 400 to %j', async (body, message) => {
    for (const path of ['/validate', '/mutate'])
      expect(await replica.post(path, body)).toEqual({ status: 400, body: expect.stringContaining(message) });
    expect(JSON.stringify(replica.log)).not.toContain('confidential');
  });

  it('judges a review of two objects of 3 MiB, and answers 413 above 8 MiB', async () => {
    const object = configMap({ big: 'x'.repeat(3 * 2 ** 20) });
    expect(await admit(replica, object, { operation: 'UPDATE', oldObject: object })).toMatchObject({ allowed: true });

    expect(await text(await open(replica, `${HEAD}content-length: ${8 * 2 ** 20 + 1}\r\n\r\n`))).toMatch(
      /^HTTP\/1.1 413 .*8 MiB/s,
    );
    expect(await replica.post('/validate', ' '.repeat(9 * 2 ** 20))).toMatchObject({ status: 413 });
  });

  it.each([{ operation: 'DELETE', object: null }, { operation: 'CONNECT' }, { subResource: 'status' }])(
    'allows %j',
    async (request) => {
      expect(await admit(replica, configMap(), { ...request, uid: 'echoed' })).toEqual({
        uid: 'echoed',
        allowed: true,
      });
    },
  );

  it('refuses the one request that it fails on, and goes on', async () => {
    const object = override('shop', 'deep', ['web']);
    object.spec.policy.overrideRules[0].overrideType = 'Delete';
    const deep = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;
    const body = JSON.stringify(reviewOf(object, { operation: 'UPDATE', oldObject: object })).replaceAll(
      '"value":3',
      `"value":${deep}`,
    );

    const { response } = JSON.parse((await replica.post('/validate', body)).body);

    expect(response).toMatchObject({ allowed: false, status: { message: expect.stringContaining('could not judge') } });
    expect(await replica.metric('keelguard_admission_reviews_total{webhook="validate",result="failed"')).toBe(1);
    expect(await admit(replica, configMap())).toMatchObject({ status: { code: 403 } });
  });

  it('times out a client that is slow at any stage, and serves others meanwhile', async () => {
    const silent = connectPlainly(replica.port, '127.0.0.1').resume();
    const slow = await Promise.all(
      ['', HEAD, `${HEAD}content-length: 10\r\n\r\n{`].map((start) => open(replica, start)),
    );

    expect(await admit(replica, configMap())).toMatchObject({ allowed: false });
    const [, ...answers] = await Promise.all([once(silent, 'close'), ...slow.map(text)]);

    expect(answers).toEqual(Array(3).fill(expect.stringMatching(/^HTTP\/1.1 408/)));
  });

  it('reads large reviews in turn, and answers small ones meanwhile', async () => {
    const start = `${HEAD}content-length: ${2 ** 21}\r\n\r\n{`;
    const stalled = await Promise.all(Array.from({ length: 20 }, () => open(replica, start)));
    await admit(replica, configMap());
    const order = [];

    const large = admit(replica, configMap({ big: 'x'.repeat(2 ** 18) })).then(() => order.push('large'));
    for (let small = 0; small < 10; small++) await admit(replica, configMap());
    order.push('small');
    for (const socket of stalled) socket.destroy();
    await large;

    expect(order).toEqual(['small', 'large']);
  });

  it('reads a large review at once while those before it are few bytes in all', async () => {
    const start = `${HEAD}content-length: ${2 ** 18}\r\n\r\n{`;
    const stalled = await Promise.all(Array.from({ length: 50 }, () => open(replica, start)));
    await admit(replica, configMap());

    await admit(replica, configMap({ big: 'x'.repeat(2 ** 18) }));

    expect(stalled.filter(({ bytesRead }) => bytesRead > 0)).toEqual([]);
    for (const socket of stalled) socket.destroy();
  });

  it('exits 2 if its port is taken', async () => {
    const { ended } = await installation.launch(['--port', String(replica.port)]);

    expect(await ended).toEqual({
      status: 2,
      stderr: expect.stringContaining(`cannot listen on port ${replica.port}`),
    });
  });

  it('on SIGTERM is no longer ready, answers what it has begun to read, and exits 0', async () => {
    const leaving = await installation.start(['--shutdown-delay', '0s']);
    const body = JSON.stringify(reviewOf(configMap()));
    const socket = await open(leaving, `${HEAD}content-length: ${body.length}\r\nexpect: 100-continue\r\n\r\n`);
    await once(socket, 'readable');

    const ended = leaving.stop('SIGTERM');
    await expect.poll(() => leaving.probe('/readyz')).toEqual({ status: 503, body: 'shutting down\n' });
    socket.write(body);

    expect(await text(socket)).toMatch(/connection: close.*"allowed":false/is);
    expect(await ended).toEqual({ status: 0, stderr: '' });
  });

  it.each([
    [['--config', 'absent.yaml'], 'absent.yaml: no config was loaded'],
    [['--tls-cert', 'keelguard.yaml', '--tls-key', 'absent.key'], 'absent.key: it cannot be read'],
    [['--tls-cert', 'keelguard.yaml', '--tls-key', 'keelguard.yaml'], 'keelguard.yaml: it holds no certificate'],
  ])('does not start with %j', async (args, message) => {
    expect(await (await installation.launch(args)).ended).toEqual({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('the flags', () => {
  it.each([
    [[], 'no cluster'],
    [['--port', '70000'], '--port: "70000" is not a port'],
    [['--service', 'webhook'], 'is not NAMESPACE/NAME'],
    [['--url', 'http://localhost:1'], 'is not https://HOST:PORT'],
    [['--url', 'https://localhost:1/validate'], 'is not https://HOST:PORT'],
    [['--url', 'https://localhost:1', '--service', 'a/b'], 'cannot be used with'],
    [['--config-map', ''], 'is not the name of a ConfigMap'],
    [['--config-map', 'a', '--config', 'b'], 'cannot be used with'],
    [['--failure-policy', 'fail'], 'Allowed choices are Fail, Ignore'],
    [['--tls-cert', 'a'], '--tls-cert and --tls-key go together'],
    [['--cert-lifetime', '1s'], 'is not between 15s and'],
  ])('%j exit 2 with one line', async (args, message) => {
    const { status, stderr } = await new Replica(args, scratchFolder()).ended;

    expect({ status, lines: stderr.trimEnd().split('\n') }).toEqual({
      status: 2,
      lines: [expect.stringContaining(message)],
    });
  });

  it('are all in the docs', () => {
    const help = execFileSync(process.execPath, [builtProgram('keelguard-webhook'), '--help'], { encoding: 'utf8' });
    const page = ['servers', 'webhook'].map((name) => readFileSync(join(root, `docs/${name}.md`), 'utf8')).join();

    expect(help.match(/--(?!help|version)[a-z-]+(?= )/g).filter((flag) => !page.includes(flag))).toEqual([]);
  });
});
