import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { describeCluster } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished } from 'vitest';
import { clientOf } from '../../test/support.js';
import { proxyFromEnvironment } from './proxy.js';

const VERSION = { method: 'GET', path: '/version' };
const read = async (socket) => (await once(socket, 'data'))[0];

/** Each answers the client's greeting, and gives what it asked for. */
const GREETERS = {
  async http(socket) {
    const asked = String(await read(socket));
    socket.write(`HTTP/1.1 ${asked.includes(btoa('me:p@ss')) ? 200 : 407} X\r\n\r\n`);
    return asked;
  },
  async socks5(socket) {
    await read(socket);
    socket.write(Buffer.from([5, 0]));
    const asked = String(await read(socket));
    socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    return asked;
  },
};

await describeCluster('a proxy', (cluster) => {
  /** It leads to the test's server, whatever it is asked for. */
  async function startTunnel(scheme, login = 'me:p%40ss') {
    const asked = [];
    const sockets = [];
    const proxy = createServer(async (socket) => {
      sockets.push(socket);
      asked.push(await GREETERS[scheme](socket));
      const upstream = connect(Number(new URL(cluster().api.url).port), '127.0.0.1');
      socket.on('error', () => upstream.destroy()).pipe(upstream);
      upstream.on('error', () => socket.destroy()).pipe(socket);
    });
    onTestFinished(() => {
      proxy.close();
      for (const socket of sockets) socket.destroy();
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    return { asked, url: `${scheme}://${login}@127.0.0.1:${proxy.address().port}` };
  }

  it.each([
    ['http', 'proxy-url'],
    ['http', 'HTTPS_PROXY'],
    ['socks5', 'proxy-url'],
  ])('of %s in %s resolves the name, and its tunnel stays open', async (scheme, setting) => {
    const { asked, url } = await startTunnel(scheme);
    const entry = { server: 'https://cluster.invalid:6443', 'tls-server-name': 'kubernetes', [setting]: url };
    const client = clientOf(cluster(), { cluster: entry }, { env: { [setting]: url } });

    expect([await client.send(VERSION), await client.send(VERSION)]).toMatchObject([{ status: 200 }, { status: 200 }]);
    expect(asked).toEqual([expect.stringContaining('cluster.invalid')]);
  });

  it.each(['http', 'socks5'])(
    "of %s leaves the certificate to be checked against the server's address",
    async (scheme) => {
      const { url } = await startTunnel(scheme);
      const send = (server) => clientOf(cluster(), { cluster: { server, 'proxy-url': url } }).send(VERSION);

      expect(await send(cluster().api.url)).toMatchObject({ status: 200 });
      await expect(send('https://127.0.0.2:6443')).rejects.toThrow(/127.0.0.2 is not in the cert/);
    },
  );

  it('is named when it refuses, without its password', async () => {
    const { url } = await startTunnel('http', 'me:wrong');

    await expect(clientOf(cluster(), { cluster: { 'proxy-url': url } }).send(VERSION)).rejects.toThrow(
      /: the proxy 127.0.0.1:\d+ failed: it answered with status 407$/,
    );
  });
});

describe('NO_PROXY', () => {
  it.each([
    ['api.example.com', '', true],
    ['api.example.com', 'other.com, example.com', false],
    ['example.com', '.example.com', true],
    ['notexample.com', 'example.com', true],
    ['api.example.com', '*.example.com', false],
    ['api.example.com:6443', 'example.com:6443', false],
    ['api.example.com', 'example.com:6443', true],
    ['10.1.2.3', '10.0.0.0/8', false],
    ['11.1.2.3', '10.0.0.0/8,1.2.3', true],
    ['[fd00::1]', 'fd00::/8', false],
    ['anything', '*', false],
    ['127.0.0.1', '', false],
  ])('for %s with %j leaves the proxy on: %j', (host, exceptions, isProxied) => {
    const proxy = proxyFromEnvironment(new URL(`https://${host}`), { https_proxy: 'proxy:3128', NO_PROXY: exceptions });

    expect(proxy).toBe(isProxied ? 'http://proxy:3128' : undefined);
  });
});
