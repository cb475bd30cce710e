import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect as connectSocket } from 'node:net';
import { delimiter, join } from 'node:path';
import { createAccount } from '@keelguard/testkit';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished } from 'vitest';
import { clientOf } from '../../test/support.js';
import { connect } from './direct.js';
import { proxyFromEnvironment } from './proxy.js';

async function userOf(client) {
  const { body } = await client.send({
    method: 'POST',
    path: '/apis/authentication.k8s.io/v1/selfsubjectreviews',
    body: {},
  });
  return body.status.userInfo;
}
const nameOf = async (client) => (await userOf(client)).username;

/** A plugin that logs each call, and prints what the file `status` beside it holds. */
function plugin(status, script = '') {
  const folder = scratchFolder({
    status: JSON.stringify(status),
    'plugin.cjs': `const fs = require('fs'); ${script}
      fs.appendFileSync(__dirname + '/calls', process.env.KUBERNETES_EXEC_INFO + process.env.REALM + '\\n');
      console.log('{"kind":"ExecCredential","status":' + fs.readFileSync(__dirname + '/status') + '}');`,
  });
  const env = [{ name: 'REALM', value: 'west' }];
  return {
    user: {
      exec: {
        apiVersion: 'client.authentication.k8s.io/v1',
        command: process.execPath,
        args: [join(folder, 'plugin.cjs')],
        env,
      },
    },
    calls: () => readFileSync(join(folder, 'calls'), 'utf8').trim().split('\n'),
    give: (next) => writeFileSync(join(folder, 'status'), JSON.stringify(next)),
  };
}

await describeCluster('credentials', (cluster) => {
  const base64 = (text) => Buffer.from(text).toString('base64');

  it('takes a client certificate, as data or as files beside the kubeconfig', async () => {
    const { certificate, key } = cluster().clientCertificate;
    const asFiles = readFileSync(
      cluster().kubeconfigWith({ user: { 'client-certificate': 'a.crt', 'client-key': 'a.key' } }),
    );
    const cwd = scratchFolder({ 'in/config': asFiles, 'in/a.crt': certificate, 'in/a.key': key });
    const asData = { 'client-certificate-data': base64(certificate), 'client-key-data': base64(key) };

    expect(await nameOf(connect({ kubeconfig: 'in/config', cwd, env: {} }))).toBe('certified');
    expect(await nameOf(clientOf(cluster(), { user: asData }))).toBe('certified');
  });

  it('reads a token file again, when the server refuses the token and when time has passed', async () => {
    const { user, token } = await createAccount(cluster(), 'default', 'rotated', []);
    const tokenFile = join(scratchFolder({ token: 'expired' }), 'token');
    const client = clientOf(cluster(), { user: { tokenFile } });
    await expect(nameOf(client)).rejects.toThrow(/401/);

    writeFileSync(tokenFile, `${cluster().api.token}\n`);
    expect(await nameOf(client)).toBe('admin');
    writeFileSync(tokenFile, token);
    await expect.poll(() => nameOf(client), { timeout: 30_000 }).toBe(user);
  });

  it("uses a pod's ServiceAccount where there is no kubeconfig", async () => {
    const { user, token } = await createAccount(cluster(), 'default', 'in-pod', []);
    const serviceAccountFolder = scratchFolder({
      token,
      namespace: 'shop\n',
      'ca.crt': readFileSync(cluster().authorityFile),
    });
    const { hostname, port } = new URL(cluster().api.url);

    const client = connect({
      serviceAccountFolder,
      env: { KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port },
    });

    expect([await nameOf(client), client.namespace]).toEqual([user, 'shop']);
  });

  it("acts as the kubeconfig's other user and groups", async () => {
    const client = clientOf(cluster(), {
      user: { token: cluster().api.token, as: 'auditor', 'as-groups': ['a', 'b'] },
    });

    expect(await userOf(client)).toMatchObject({ username: 'auditor', groups: ['a', 'b', 'system:authenticated'] });
  });

  it('merges the files of KUBECONFIG as kubectl does: the first wins, and a missing one is passed over', async () => {
    const first = {
      'current-context': 'other',
      contexts: [{ name: 'other', context: { cluster: 'local', user: 'local', namespace: 'shop' } }],
    };
    const cwd = scratchFolder({ first: JSON.stringify(first), empty: '' });
    const files = [
      'gone',
      'empty',
      'first',
      cluster().kubeconfig,
      cluster().kubeconfigWith({ user: { token: 'wrong' } }),
    ];
    const env = { KUBECONFIG: files.join(delimiter) };

    expect([await nameOf(connect({ env, cwd })), connect({ env, cwd }).namespace]).toEqual(['admin', 'shop']);
    expect(connect({ env, cwd, context: 'local' }).namespace).toBe('default');
  });

  it('does not trust a server that another authority signed', async () => {
    const authority = join(scratchFolder({ ca: cluster().clientCertificate.certificate }), 'ca');

    await expect(nameOf(clientOf(cluster(), { cluster: { 'certificate-authority': authority } }))).rejects.toThrow(
      /certificate/,
    );
  });

  describe('of a plugin', () => {
    it('are asked for once, however many requests wait', async () => {
      const { user, calls } = plugin({ token: cluster().api.token }, 'console.error("log in at the portal");');
      const said = [];
      const client = clientOf(cluster(), { user }, { onWarning: (text) => said.push(text) });

      expect(await Promise.all(Array.from({ length: 20 }, () => nameOf(client)))).toEqual(Array(20).fill('admin'));
      expect(calls()).toEqual([expect.stringMatching(/"kind":"ExecCredential".*"interactive":false.*west$/)]);
      expect(said).toEqual(['log in at the portal']);
    });

    it('are renewed when they expire, also from a token to a certificate', async () => {
      const { user, give } = plugin({ token: cluster().api.token, expirationTimestamp: new Date().toISOString() });
      const client = clientOf(cluster(), { user });
      expect(await nameOf(client)).toBe('admin');

      give({
        clientCertificateData: cluster().clientCertificate.certificate,
        clientKeyData: cluster().clientCertificate.key,
      });

      await expect.poll(() => nameOf(client), { timeout: 30_000 }).toBe('certified');
    });

    it('are renewed when the server refuses them', async () => {
      const firstCall =
        'if (!fs.existsSync(__dirname + "/calls")) console.log = () => process.stdout.write(\'{"status":{"token":"revoked"}}\');';
      const { user, calls } = plugin({ token: cluster().api.token }, firstCall);

      expect(await nameOf(clientOf(cluster(), { user }))).toBe('admin');
      expect(calls()).toHaveLength(2);
    });

    it.each([
      ['process.exit(3);', /plugin \S+ failed$/],
      ['console.log("hunter2"); process.exit();', /plugin \S+ printed no ExecCredential$/],
    ])('fail clearly with %s', async (script, message) => {
      await expect(nameOf(clientOf(cluster(), { user: plugin({}, script).user }))).rejects.toThrow(message);
    });

    it('come with the hint to install it', async () => {
      const exec = { command: './absent', installHint: 'ask the platform team' };

      await expect(nameOf(clientOf(cluster(), { user: { exec } }))).rejects.toThrow(
        /not installed\nask the platform team/,
      );
    });
  });

  it.each(['proxy-url', 'HTTPS_PROXY'])('goes through the tunnel of %s, and keeps it open', async (setting) => {
    const { hostname, port } = new URL(cluster().api.url);
    const tunnels = [];
    const proxy = createServer().on('connect', ({ url }, socket) => {
      tunnels.push(url);
      const upstream = connectSocket(Number(port), hostname, () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
      for (const [from, to] of [
        [socket, upstream],
        [upstream, socket],
      ])
        from.on('error', () => to.destroy()).pipe(to);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${proxy.address().port}`;
    // Only the tunnel knows this name.
    const entry = { server: 'https://cluster.invalid:6443', 'tls-server-name': 'kubernetes', [setting]: url };
    const client = clientOf(cluster(), { cluster: entry }, { env: { [setting]: url } });
    onTestFinished(() => {
      client.close();
      proxy.close();
    });

    expect([await nameOf(client), await nameOf(client)]).toEqual(['admin', 'admin']);
    expect(tunnels).toEqual(['cluster.invalid:6443']);
  });
});

describe('connect', () => {
  const context = 'current-context: a\ncontexts: [{name: a, context: {cluster: c}}]\n';

  it.each([
    [{}, /no kubeconfig, and this is not a pod/],
    [{ env: { KUBECONFIG: 'gone' } }, /no kubeconfig at gone/],
    [{ kubeconfig: '' }, /shell variable/],
    [{ kubeconfig: '.' }, /cannot be read/],
    [{ kubeconfig: 'empty' }, /no current context/],
    [{ kubeconfig: 'broken' }, /^(?!.*hunter2).*broken:2:\d+: bad kubeconfig/s],
    [{ kubeconfig: 'partial' }, /no cluster "c" in/],
    [{ kubeconfig: 'partial', context: 'b' }, /no context "b"/],
    [{ kubeconfig: 'serverless' }, /the server "" of the kubeconfig/],
  ])('tries no address, given %j', (options, message) => {
    const cwd = scratchFolder({
      empty: '',
      broken: 'users:\n- token: "hunter2',
      partial: context,
      serverless: `${context}clusters: [{name: c}]`,
    });

    expect(() => connect({ cwd, env: { HOME: cwd }, ...options })).toThrow(message);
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
