import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished } from 'vitest';
import { manifest, root } from '../test/support.js';

const hasScript = /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '');
const PROMPT = 'Token: ';
/** It asks for the token if it has a terminal, and is told so. */
const PLUGIN = `
case $KUBERNETES_EXEC_INFO in *'"interactive":true'*) told=yes; esac
if [ -t 0 ]; then has=yes; fi
if [ "$told" != "$has" ]; then exit 9; fi
if [ "$has" ] && [ -t 2 ]; then printf '${PROMPT}' >&2; read -r token; else token=$1; fi
echo "{\\"status\\":{\\"token\\":\\"$token\\"}}"`;

await describeCluster('a credential plugin', (cluster) => {
  /** `script` gives the program a terminal. */
  async function onTerminal(args, exec) {
    const cwd = scratchFolder({ 'plugin.sh': PLUGIN, 'a.yaml': manifest('ConfigMap', 'a') });
    const { token } = cluster().api;
    const plugin = {
      apiVersion: 'client.authentication.k8s.io/v1',
      command: 'sh',
      args: ['plugin.sh', token],
      ...exec,
    };
    const env = {
      PATH: process.env.PATH,
      KUBECONFIG: cluster().kubeconfigWith({ user: { exec: plugin } }),
      NODE: process.execPath,
      PROGRAM: join(root, 'dist/keelguard.js'),
    };
    const child = spawn('script', ['-qec', `"$NODE" "$PROGRAM" ${args}`, '/dev/null'], { cwd, env });
    onTestFinished(() => child.kill('SIGKILL'));
    let screen = '';
    child.stdout.on('data', (text) => {
      screen += text;
      if (screen.endsWith(PROMPT)) child.stdin.write(`${token}\n`);
    });
    const [status] = await once(child, 'close');
    return { status, screen, wasAsked: screen.includes(PROMPT) };
  }

  describe('under a terminal', { skip: !hasScript }, () => {
    it.each([
      [{ interactiveMode: 'Always' }, 'a.yaml', true],
      [{ interactiveMode: 'IfAvailable' }, 'a.yaml', true],
      [{ apiVersion: 'client.authentication.k8s.io/v1beta1' }, 'a.yaml', true],
      [{ interactiveMode: 'Never' }, 'a.yaml', false],
      [{ interactiveMode: 'IfAvailable' }, '- < a.yaml', false],
    ])('with %j, in a check of %s, can ask: %j', async (exec, input, wasAsked) => {
      expect(await onTerminal(`check --cluster ${input}`, exec)).toMatchObject({ status: 0, wasAsked });
    });

    it.each([
      ['Always', 'needs a terminal, and standard input is none'],
      ['always', 'has the interactiveMode "always"'],
    ])('with the mode %s and piped manifests is not run', async (interactiveMode, why) => {
      expect(await onTerminal('check --cluster - < a.yaml', { interactiveMode })).toMatchObject({
        status: 2,
        screen: expect.stringContaining(why),
      });
    });

    it("asks on a line that is clear of a sync's progress", async () => {
      expect(await onTerminal('sync a.yaml --source shop', { interactiveMode: 'Always' })).toMatchObject({
        status: 0,
        screen: expect.stringContaining(`planning\r\x1b[K${PROMPT}`),
      });
    });
  });
});
