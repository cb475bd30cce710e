// Registries with names. A proxy of the test's own takes every connection, and leads it to a registry on loopback.
import { once } from 'node:events';
import { createServer, get as forward } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createSelfSigned, REGISTRY_LOGIN } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished } from 'vitest';
import { chartAt, newUser } from '../../test/downloads.js';
import { registryProgram, serveRegistry } from '../../test/remote.js';

const web = (url, rest = {}) => ({ kind: 'chart', url, name: 'web', version: '1.0.0', ...rest });

async function proxiedRegistry(options?) {
  const registry = await serveRegistry(options);
  await registry.pushChart(chartAt('1.0.0'), { folder: 'library' });
  const asked = [];
  const proxy = createServer((request, response) => {
    const { pathname, search } = new URL(request.url);
    const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    forward(`http://${registry.host}${pathname}${search}`, { headers: request.headers }, relay);
  }).on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(Number(new URL(registry.url).port), '127.0.0.1'), socket, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const address = `127.0.0.1:${proxy.address().port}`;
  return { asked, env: { http_proxy: address, https_proxy: address } };
}

describe.skipIf(!registryProgram)('a registry that is not on loopback', () => {
  it('is asked in plain HTTP only if its own source or its mirror says so', async () => {
    const { env, asked } = await proxiedRegistry();
    const get = (rest, mirror) =>
      newUser({ env, mirrors: mirror && { 'oci://a.example': mirror } }).get(web('oci://a.example/library', rest));
    const refused = { cause: 'failed', reason: expect.stringMatching(/: TLS failed: [a-z ]+$/) };

    expect(await get({})).toEqual(refused);
    expect(await get({ isInsecure: true })).toMatchObject({ mark: 'web 1.0.0' });
    expect(await get({ isInsecure: true }, 'oci://mirror.example')).toEqual(refused);
    expect(await get({}, 'http://mirror.example')).toMatchObject({ mark: 'web 1.0.0' });
    expect(new Set(asked)).toEqual(new Set(['a.example:443', 'mirror.example:443']));
  });

  it('needs a certificate that is trusted', async () => {
    const tls = await createSelfSigned('CN=registry', ['a.example', '127.0.0.1']);
    const { env, asked } = await proxiedRegistry({ tls, needsLogin: true });
    const auths = { 'a.example': REGISTRY_LOGIN };
    const folder = scratchFolder({ 'config.json': JSON.stringify({ auths }), 'ca.pem': tls.certificate });
    const get = (more) =>
      newUser({ env: { ...env, DOCKER_CONFIG: folder, ...more } }).get(web('oci://a.example/library'));

    expect(await get({})).toEqual({ cause: 'failed', reason: expect.stringContaining('certificate') });
    expect(await get({ SSL_CERT_FILE: join(folder, 'ca.pem') })).toMatchObject({ mark: 'web 1.0.0' });
    expect(new Set(asked)).toEqual(new Set(['a.example:443']));
  });
});
