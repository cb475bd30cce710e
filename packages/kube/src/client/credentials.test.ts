import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createAccount } from '@keelguard/testkit';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { clientOf } from '../../test/support.js';
import { connect } from './direct.js';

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
    await expect.poll(() => nameOf(client)).toBe(user);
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
      user: {
        token: cluster().api.token,
        as: 'auditor',
        'as-groups': ['a', 'b'],
        'as-uid': '7',
        'as-user-extra': { 'example.com/scope': ['read'] },
      },
    });

    expect(await userOf(client)).toMatchObject({
      username: 'auditor',
      uid: '7',
      extra: { 'example.com/scope': ['read'] },
      groups: ['a', 'b', 'system:authenticated'],
    });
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

  it.each([
    ['the id-token of OIDC', (token) => ({ 'auth-provider': { name: 'oidc', config: { 'id-token': token } } })],
    ['the token beside a token file that is missing', (token) => ({ token, tokenFile: 'gone' })],
  ])('takes %s', async (_, userWith) => {
    expect(await nameOf(clientOf(cluster(), { user: userWith(cluster().api.token) }))).toBe('admin');
  });

  it.each([
    [{ user: { 'auth-provider': { name: 'gcp' } } }, /"gcp" .* exec plugin/],
    [{ user: { exec: { args: ['get-token'] } } }, /credential plugin has no command/],
    [{ user: { exec: { command: `${process.execPath}/login` } } }, /plugin .* failed \(ENOTDIR\)/],
    [{ user: { 'client-key-data': base64('a') } }, /client certificate or its key/],
    [
      { cluster: { 'certificate-authority': undefined, 'certificate-authority-data': base64('a') } },
      /authority holds no certificate/,
    ],
    [{ cluster: { server: 'https://me:hunter2@127.0.0.1:99999' } }, /^the server "https:..127.0.0.1:99999" is not/],
    [{ cluster: { 'proxy-url': 'ftp://me:hunter2@127.0.0.1' } }, /^the proxy "ftp:..127.0.0.1" is not/],
  ])('names what is wrong with %j', async (parts, message) => {
    await expect(async () => nameOf(clientOf(cluster(), parts))).rejects.toThrow(message);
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

      await expect.poll(() => nameOf(client)).toBe('certified');
    });

    it('are renewed when the server refuses them', async () => {
      const firstCall =
        'if (!fs.existsSync(__dirname + "/calls")) console.log = () => process.stdout.write(\'{"status":{"token":"revoked"}}\');';
      const { user, calls } = plugin({ token: cluster().api.token }, firstCall);

      expect(await nameOf(clientOf(cluster(), { user }))).toBe('admin');
      expect(calls()).toHaveLength(2);
    });

    it.each([
      ['process.exit(3);', /plugin \S+ failed \(exit status 3\)$/],
      ['console.log("hunter2"); process.exit();', /plugin \S+ printed no ExecCredential [a-z ]+$/],
      ['', /printed no ExecCredential/],
    ])('fail clearly with %s', async (script, message) => {
      await expect(nameOf(clientOf(cluster(), { user: plugin({}, script).user }))).rejects.toThrow(message);
    });

    it('are not held up by a program that it leaves running', async () => {
      // It ends when its pipe is closed.
      const helper =
        'require("child_process").spawn(process.execPath, ["-e", "setInterval(() => fs.writeSync(2, os.EOL), 100)"], { stdio: "inherit" }).unref();';

      expect(await nameOf(clientOf(cluster(), { user: plugin({ token: cluster().api.token }, helper).user }))).toBe(
        'admin',
      );
    });

    it('come with the hint to install it', async () => {
      const exec = { command: './absent', installHint: 'ask the platform team' };

      await expect(nameOf(clientOf(cluster(), { user: { exec } }))).rejects.toThrow(
        /not installed\nask the platform team/,
      );
    });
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
    [{ kubeconfig: 'serverless' }, /the server "https:.." is not/],
    [{ kubeConfig: 'partial' }, /did you mean "kubeconfig"/],
    [{ concurrency: 0 }, /whole number/],
    [{ timeLimitMs: Infinity }, /whole number/],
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
