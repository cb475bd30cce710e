import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { expect, it, onTestFinished } from 'vitest';
import { manifest, root } from '../test/support.js';

// The SOCKS library is loaded on first use, and each kind of bundle does that in its own way.
it.each(['sync a.yaml --source shop', 'check --cluster a.yaml'])(
  'the built program asks a SOCKS proxy for the server in "%s"',
  async (command) => {
    const asked = [];
    const proxy = createServer(async (socket) => {
      socket.on('error', () => {});
      await new Promise((greeted) => socket.once('data', greeted));
      socket.write(Buffer.from([5, 0]));
      socket.once('data', (request) => {
        asked.push(String(request));
        socket.end(Buffer.from([5, 2, 0, 1, 0, 0, 0, 0, 0, 0]));
      });
    });
    onTestFinished(() => void proxy.close());
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const cluster = { server: 'https://cluster.invalid', 'proxy-url': `socks5://127.0.0.1:${proxy.address().port}` };
    const config = {
      'current-context': 'a',
      contexts: [{ name: 'a', context: { cluster: 'a' } }],
      clusters: [{ name: 'a', cluster }],
    };
    const cwd = scratchFolder({ config: JSON.stringify(config), 'a.yaml': manifest('ConfigMap', 'a') });
    const args = [join(root, 'dist/keelguard.js'), ...command.split(' '), '--kubeconfig', 'config'];

    await expect(promisify(execFile)(process.execPath, args, { cwd, env: {} })).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/the proxy 127.0.0.1:\d+ failed: .*NotAllowed/),
    });
    expect(asked[0]).toContain('cluster.invalid');
  },
);
