import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, createServer } from 'node:tls';
import { promisify } from 'node:util';
import { createChain, findPrograms } from '@keelguard/testkit';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { expect, it, onTestFinished } from 'vitest';
import { connect as connectClient } from './direct.js';

const [root, intermediate, leaf] = await createChain('CN=root', 'CN=intermediate', 'CN=server');
const [stranger, namesake] = await createChain('CN=root', 'CN=intermediate', 'CN=server');
const DAMAGED = '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n';
const FILES = {
  root: root.certificate,
  intermediate: intermediate.certificate,
  leaf: leaf.certificate,
  stranger: stranger.certificate,
  namesake: namesake.certificate,
  bundle: `# ours\n${DAMAGED}${root.certificate}`.replaceAll('\n', '\r\n'),
  'folder/any name': root.certificate,
};

await describeCluster("a server's certificate", (cluster) => {
  /** As a load balancer with a certificate of its own would. */
  async function startFront() {
    const { hostname: host, port } = new URL(cluster().api.url);
    const front = createServer(
      { key: leaf.key, cert: `${leaf.certificate}\n${intermediate.certificate}` },
      (socket) => {
        const upstream = connect({ host, port: Number(port), ca: readFileSync(cluster().authorityFile) });
        socket.on('error', () => upstream.destroy()).pipe(upstream);
        upstream.on('error', () => socket.destroy()).pipe(socket);
      },
    );
    onTestFinished(() => void front.close());
    await once(front.listen(0, '127.0.0.1'), 'listening');
    return { server: `https://127.0.0.1:${front.address().port}`, 'tls-server-name': 'localhost' };
  }

  async function setUp(authority, variables) {
    const folder = scratchFolder(FILES);
    const entry = { ...(await startFront()), 'certificate-authority': authority && join(folder, authority) };
    const kubeconfig = cluster().kubeconfigWith({ cluster: entry });
    const inFolder = (names) => names.replace(/[^:]+/g, (name) => join(folder, name));
    const env = Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, inFolder(value)]));
    const client = connectClient({ kubeconfig, env });
    onTestFinished(() => client.close());
    return { kubeconfig, env: { ...env, HOME: folder }, asking: client.send({ method: 'GET', path: '/version' }) };
  }

  const outcomeOf = (asking) =>
    asking.then(
      () => 'trusted',
      ({ message }) => (/certificate/.test(message) ? 'refused' : message),
    );

  it.each([
    ['root', {}, 'trusted'],
    ['intermediate', {}, 'trusted'],
    ['leaf', {}, 'trusted'],
    ['bundle', {}, 'trusted'],
    ['namesake', {}, 'refused'],
    ['stranger', { SSL_CERT_FILE: 'root' }, 'refused'],
    [undefined, {}, 'refused'],
    [undefined, { SSL_CERT_FILE: 'root' }, 'trusted'],
    [undefined, { SSL_CERT_FILE: 'intermediate' }, 'trusted'],
    [undefined, { SSL_CERT_FILE: 'bundle' }, 'trusted'],
    [undefined, { SSL_CERT_FILE: 'stranger' }, 'refused'],
    [undefined, { SSL_CERT_FILE: 'absent', SSL_CERT_DIR: 'absent:folder' }, 'trusted'],
  ])('with the authority %s and %j is %s, as by kubectl', async (authority, variables, expected) => {
    const { kubeconfig, env, asking } = await setUp(authority, variables);
    expect(await outcomeOf(asking)).toBe(expected);

    // Go reads these variables only on Linux and the BSDs.
    if (process.platform !== 'linux') return;
    const { kubectl } = await findPrograms({ version: cluster().version });
    const args = ['--kubeconfig', kubeconfig, 'get', '--raw', '/version'];
    expect(await outcomeOf(promisify(execFile)(kubectl, args, { env }))).toBe(expected);
  });

  it("is trusted by Node's extra authorities too", async () => {
    expect(await outcomeOf((await setUp(undefined, { NODE_EXTRA_CA_CERTS: 'root' })).asking)).toBe('trusted');
  });
});
